"""What the printed sheet shows, worded and ready for its template. Boxes are ticked with a pencil."""

from itertools import groupby
from operator import itemgetter
from typing import Any

from characters.formats import wording
from characters.formats.stat_block import companion_rows
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.words import ABILITY_NAMES
from characters.rules.build import CharacterData
from characters.rules.personal.overlay import book_for
from characters.rules.sheet import Casting, Power, Sheet, SpellLine, SpellTier
from inventory.goods.money import format_cp
from inventory.goods.qualities import hp_left, max_hp, weight_lb

MOST_BOXES = 20

Context = dict[str, Any]


def _boxes(total: int, left: int) -> str:
    if not 0 < total <= MOST_BOXES:
        return ""
    left = max(0, min(left, total))
    return "☒" * (total - left) + "☐" * left


def _power(power: Power) -> Context:
    return {
        "title": wording.power_line(power),
        "summary": power.summary,
        "inactive": power.inactive,
        "boxes": _boxes(power.uses.total, power.uses_left) if power.uses else "",
    }


def _powers(powers: list[Power]) -> list[Context]:
    """A feat taken for several weapons or schools is explained once."""
    merged = []
    for _, group in groupby(map(_power, powers), key=itemgetter("summary", "inactive", "boxes")):
        alike = list(group)
        merged.append(alike[0] | {"title": ", ".join(each["title"] for each in alike)})
    return merged


def _spell(line: SpellLine, casting: Casting, tier: SpellTier) -> Context:
    spell = line.spell
    facts = [
        spell.components,
        spell.casting_time,
        spell.range.partition(" (")[0],
        spell.duration,
        wording.allows_a_save(spell) and f"save: {spell.saving_throw}",
        spell.spell_resistance not in ("", "No") and f"SR: {spell.spell_resistance}",
    ]
    return {
        "title": wording.spell_line(line, casting, tier),
        "boxes": _boxes(len(line.indexes), line.left),
        "summary": spell.summary,
        "facts": [fact for fact in facts if fact],
    }


def _tier(casting: Casting, tier: SpellTier) -> Context:
    spontaneous = casting.character_class.casting == "spontaneous"
    ready = tier.known if spontaneous else tier.prepared
    spells, described = [], set()
    for line in ready:
        again = {"summary": "As above.", "facts": []} if line.spell.key in described else {}
        spells.append(_spell(line, casting, tier) | again)
        described.add(line.spell.key)
    return {
        "tier": tier,
        "slots": wording.slots(tier),
        "boxes": _boxes(tier.slots.total + tier.extra_slots, tier.left) if spontaneous else "",
        "spells": spells,
        "book": [] if spontaneous else [line.spell.name for line in tier.known],
    }


def _items(book: Rulebook, data: CharacterData) -> list[Context]:
    catalogue, items = book.catalogue, data.loadout.items
    return [
        {
            "title": wording.item_line(gear),
            "place": wording.item_place(gear, items),
            "equipped": bool(gear.slot),
            "hp": f"{hp_left(gear, catalogue)}/{max_hp(gear, catalogue)} hp" if gear.hp is not None else "",
            "weight": wording.pounds(weight) if (weight := weight_lb(gear, catalogue)) else "",
            "notes": gear.notes,
        }
        for gear in sorted(items, key=lambda gear: gear.slot is None)
    ]


def _facts(book: Rulebook, sheet: Sheet) -> list[tuple[str, str]]:
    facts = [
        *wording.play_rows(book, sheet),
        ("Armor Class", wording.armor_class(sheet)),
        ("Saves", wording.saves(sheet) if sheet.fort.notes or sheet.ref.notes or sheet.will.notes else ""),
        ("Armor", wording.armor_burden(sheet)),
        ("Movement", ", ".join([f"run {sheet.run.total} ft.", *sheet.movement])),
        ("Space and reach", wording.space_and_reach(sheet) if sheet.race.nature.creature else ""),
        ("Protections", ", ".join(wording.protections(sheet))),
        ("Senses", ", ".join(sheet.senses)),
        ("Languages", ", ".join(sheet.languages)),
    ]
    return [fact for fact in facts if fact[1]]


def paper_sheet(book: Rulebook, data: CharacterData, sheet: Sheet) -> Context:
    book = book_for(book, data)
    build, purse = data.build, data.loadout.purse
    return {
        "sheet": sheet,
        "identity": wording.identity(sheet),
        "particulars": list(
            filter(None, [wording.size_and_type(sheet), wording.alignment(build), *wording.looks(build)])
        ),
        "experience": f"{sheet.xp:,}",
        "wounds": ", ".join(wording.wounds(sheet)),
        "scores": [
            (ABILITY_NAMES[key], wording.NOTHING if score.absent else score.total, f"{score.modifier:+}")
            for key, score in sheet.scores.items()
        ],
        "numbers": [
            ("AC", sheet.ac.total),
            ("Touch", sheet.touch_ac.total),
            ("Flat-footed", sheet.flat_footed_ac.total),
            ("Fortitude", f"{sheet.fort.total:+}"),
            ("Reflex", f"{sheet.ref.total:+}"),
            ("Will", f"{sheet.will.total:+}"),
            ("Initiative", f"{sheet.initiative.total:+}"),
            ("Speed", sheet.speed.total),
            ("Base attack", f"{sheet.base_attack.total:+}"),
            ("Grapple", wording.grapple(sheet)),
        ],
        "facts": [*_facts(book, sheet), *wording.personal_rows(data)],
        "attacks": [(attack.wielded, wording.attack_cells(attack)) for attack in sheet.attacks],
        "attack_notes": wording.attack_notes(sheet),
        "skills": [
            (
                line.skill.name,
                f"{line.ranks:g}" if line.ranks else "",
                f"{line.stat.total:+}",
                wording.notes(line.stat),
            )
            for line in wording.usable_skills(sheet)
        ],
        "powers": [
            ("Feats", _powers(sheet.feats)),
            ("Special abilities", [_power(feature) for feature in sheet.features]),
        ],
        "companions": [(wording.companion_title(each), companion_rows(each)) for each in sheet.companions],
        "items": _items(book, data),
        "purse": f"{wording.coins(purse)} ({format_cp(purse.total_cp)} in all)",
        "load": wording.load(sheet),
        "casting": [
            (casting, wording.casting_facts(casting), [_tier(casting, tier) for tier in casting.tiers])
            for casting in sheet.casting
            if casting.tiers
        ],
    }
