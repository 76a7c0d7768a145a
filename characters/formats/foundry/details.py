"""Who it is, what it senses and what it resists."""

import re

from characters.formats import wording
from characters.formats.foundry.levels import creature_type, own_hit_dice
from characters.formats.foundry.text import label, paragraphs
from characters.formats.foundry.words import ENERGIES, SIZES
from characters.formats.foundry.writer import Json, Writer
from characters.rules.book.advancement import xp_for
from characters.rules.sheet import Protections
from inventory.goods.phrases import feet_and_inches

_RANGED_SENSE = re.compile(r"(darkvision|blindsight|tremorsense) (\d+) ft\.")
_BYPASSES = (
    "good", "evil", "chaotic", "lawful", "slashing", "bludgeoning", "piercing",
    "epic", "magic", "silver", "adamantine", "coldiron",
)  # fmt: skip


def _listed(texts: list[str], between: str = "; ") -> str:
    return between.join(map(label, texts))


def add_details(writer: Writer) -> None:
    sheet, build, looks = writer.sheet, writer.sheet.build, writer.sheet.build.appearance
    rows = [
        ("Space/Reach", wording.space_and_reach(sheet)),
        ("Defenses", "; ".join(wording.protections(sheet))),
        *wording.entry_rows(sheet),
        *wording.play_rows(writer.book, sheet),
        ("Companions", "; ".join(map(wording.companion_title, sheet.companions))),
    ]
    facts = (f"{name}: {text}" for name, text in rows if text)
    writer.put(
        "details",
        {
            "level": {"value": sheet.effective_level, "available": max(1, sheet.level)},
            "levelUpProgression": False,  # or D35E rebuilds levels and hit points from a log that we lack
            "xp": {"value": sheet.xp, "max": xp_for(sheet.effective_level + 1)},
            "cr": sheet.challenge_rating,
            "alignment": wording.alignment(build),
            "gender": label(build.gender.capitalize()) if build.gender else "",
            "age": "" if looks.age is None else str(looks.age),
            "height": "" if looks.height_in is None else feet_and_inches(looks.height_in),
            "weight": "" if looks.weight_lb is None else wording.pounds(looks.weight_lb),
            "biography": {"value": paragraphs(build.description, build.personality)},
            "notes": {"value": paragraphs(build.notes, *facts)},
        },
    )
    writer.put("attributes.hd.total", own_hit_dice(sheet))
    writer.put("attributes.creatureType", creature_type(sheet.creature_type))
    found = (_RANGED_SENSE.fullmatch(sense.lower()) for sense in sheet.senses)
    senses: Json = {each[1]: int(each[2]) for each in found if each}
    writer.put("attributes.senses", senses | {"lowLight": any("Low-light" in each for each in sheet.senses)})
    writer.put(
        "traits",
        {
            "size": SIZES[sheet.size],
            "actualSize": SIZES[sheet.size],
            "senses": _listed(sheet.senses, ", "),
            "languages": {"value": [], "custom": _listed(sheet.languages)},
            "ci": {"value": [], "custom": _listed(sheet.immunities)},
            "incorporeal": "incorporeal" in sheet.flags,
            "fastHealing": sheet.protections.fast_healing,
        },
    )


def _damage_reduction(protections: Protections) -> Json:
    types: Json = {}
    for bypass, amount in sorted(protections.reduction.items(), key=lambda each: each[1]):
        for word in re.split("-and-|-or-", bypass):
            if (uid := word.replace("-", "")) in _BYPASSES:
                types[uid] = {"uid": uid, "value": amount, "or": "-or-" in bypass}
    return {"any": protections.reduction.get("none", 0), "types": list(types.values())}


def add_protections(writer: Writer) -> None:
    protections = writer.sheet.protections
    against_spells = protections.spell_resistance
    writer.put("attributes.sr", {"formula": str(against_spells or ""), "total": against_spells})
    writer.put("damageReduction", _damage_reduction(protections))
    energies = [
        {
            "uid": uid,
            "value": protections.resistance.get(energy, 0),
            "immunity": energy in protections.immunities,
            "vulnerable": protections.percent_taken.get(energy, 100) > 100,
            "half": protections.percent_taken.get(energy, 100) < 100,
        }
        for energy, uid in ENERGIES.items()
    ]
    writer.put("energyResistance", [each for each in energies if any(list(each.values())[1:])])
