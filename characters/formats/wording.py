"""Phrases that the text sheet, the stat block and the printed sheet share."""

import re
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction

from characters.rules.book import creature_notation
from characters.rules.book.layering import treasure_of
from characters.rules.book.names import name_in, plain
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.shaping import shaping_of
from characters.rules.book.tables import Spell
from characters.rules.book.words import ALIGNMENTS
from characters.rules.build import Build, CharacterData
from characters.rules.sheet import (
    Attack,
    Casting,
    CompanionBlock,
    Power,
    Sheet,
    SkillLine,
    SpellLine,
    SpellTier,
    Stat,
)
from inventory.goods.gear import Coins, Gear
from inventory.goods.phrases import counted

NOTHING = "—"
SOURCE_OF_NOTE = re.compile(r" \((?:[^()]|\([^()]*\))*\)$")
_INCLUDED_ACTIONS = {
    "act": ("attack", "full-attack", "cast", "move", "run", "charge"),
    "attack": ("full-attack", "charge"),
    "move": ("run", "charge"),
}
COMPANION_KINDS = {
    "familiar": "familiar",
    "animal": "animal companion",
    "mount": "special mount",
    "servant": "fiendish servant",
    "undead": "undead companion",
    "shadow": "shadow companion",
    "cohort": "planar cohort",
    "summoned": "summoned creature",
}


def one_line(text: str) -> str:
    """A user's text without line breaks, or control codes that a terminal would obey."""
    return " ".join("".join(" " if _is_control(letter) else letter for letter in text).split())


def _is_control(letter: str) -> bool:
    return letter < " " or "\x7f" <= letter <= "\x9f"


def ordinal(level: int) -> str:
    if level == 0:
        return "0"
    suffix = "th" if 11 <= level % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(level % 10, "th")
    return f"{level}{suffix}"


def pounds(weight_lb: float) -> str:
    return f"{weight_lb:,.2f}".rstrip("0").rstrip(".") + " lb."


def identity(sheet: Sheet) -> str:
    """Such as "Female dwarf cleric 5", or "Troll, 6 HD"."""
    if sheet.hit_dice > sheet.level:
        who = f"{sheet.build.gender} {sheet.race.name}" if sheet.level else sheet.race.name
        return f"{who.capitalize()}, {sheet.class_line}"
    return f"{sheet.build.gender} {sheet.race.name} {sheet.class_line}".capitalize()


def size_and_type(sheet: Sheet) -> str:
    """Such as "Medium undead (incorporeal)". An ordinary race has only its size."""
    nature = sheet.race.nature
    subtypes = f" ({', '.join(map(plain, nature.subtypes))})" if nature.subtypes else ""
    return sheet.size.capitalize() + (
        f" {plain(sheet.creature_type)}{subtypes}" if nature.creature or nature.layers else ""
    )


def score(stat: Stat) -> str:
    return NOTHING if stat.absent else str(stat.total)


def space_and_reach(sheet: Sheet) -> str:
    space = {0.5: "1/2", 2.5: "2-1/2"}.get(sheet.space_ft, f"{sheet.space_ft:g}")
    return f"{space} ft./{sheet.reach_ft} ft."


def grapple(sheet: Sheet) -> str:
    return NOTHING if "no-grapple" in sheet.flags else f"{sheet.grapple.total:+}"


def challenge_rating(sheet: Sheet) -> str:
    return str(Fraction(sheet.challenge_rating).limit_denominator())


def entry_rows(sheet: Sheet) -> list[tuple[str, str]]:
    """What the bestiary says of its kind. None for an ordinary race."""
    nature = sheet.race.nature
    row = nature.entry if nature.entry and nature.entry.environment else nature.creature
    played = not nature.remade_by and (row is None or row.level_adjustment is not None)
    adjustment = [("Level Adjustment", f"{nature.level_adjustment:+}")] if played else []
    met = {"Environment": nature.environment, "Organization": nature.organization}
    treasure = ("Treasure", has.words if (has := treasure_of(nature)) else "")
    if row is None or (nature.remade_by and row is nature.creature):
        return [each for each in (*met.items(), treasure, *adjustment) if each[1]] if nature.layers else []
    own = {"Environment": row.environment, "Organization": row.organization}
    # A row with templates of its own has had its say after them.
    met = {label: own[label] if row.templates else met[label] or own[label] for label in met}
    ranges = [
        f"{each.least}{'+' if each.most is None else f'–{each.most}' * (each.most > each.least)} HD"
        f" ({each.size.capitalize()})"
        for each in creature_notation.growth(row.advancement)
    ]
    rows = [
        ("Special", "" if any(power.special for power in sheet.features) else row.specials),
        *met.items(),
        treasure,
        ("Advancement", "; ".join(ranges + ["By character class"] * (len(ranges) < len(row.advancement)))),
        *adjustment,
    ]
    return [each for each in rows if each[1]]


def personal_rows(data: CharacterData) -> list[tuple[str, str]]:
    """Names what a reader will not find in the site's rules."""
    own = {rule.key: f"{rule.values['name']} ({rule.table})" for rule in data.build.personal}
    own |= {
        gear.type: f"{gear.name} (item)" for gear in data.loadout.items if gear.rule and gear.type not in own
    }
    return [("Personal rules", ", ".join(own.values()))] if own else []


def alignment(build: Build) -> str:
    return ALIGNMENTS.get(build.alignment, "")


def looks(build: Build) -> list[str]:
    seen = build.appearance
    phrases = [
        seen.age is not None and f"{seen.age} years old",
        seen.height_in is not None and f"{seen.height_in // 12} ft. {seen.height_in % 12} in.",
        seen.weight_lb is not None and pounds(seen.weight_lb),
        seen.eyes and f"{seen.eyes.lower()} eyes",
        seen.hair and f"{seen.hair.lower()} hair",
    ]
    return [phrase for phrase in phrases if phrase]


def parts(stat: Stat) -> str:
    """Such as "+7 armor, +3 Dexterity": a typed bonus goes by its type, as in the SRD."""
    counted = (part for part in stat.parts if part.applies and part.value and part.source != "Base")
    return ", ".join(
        f"{part.value:+} {part.source if part.type == 'untyped' else plain(part.type)}" for part in counted
    )


def armor_class(sheet: Sheet) -> str:
    shares = parts(sheet.ac)
    total = f"{sheet.ac.total} ({shares})" if shares else str(sheet.ac.total)
    line = f"{total}, touch {sheet.touch_ac.total}, flat-footed {sheet.flat_footed_ac.total}"
    return "; ".join([line, *notes(sheet.ac)])


def saves(sheet: Sheet) -> str:
    stats = {"Fort": sheet.fort, "Ref": sheet.ref, "Will": sheet.will}
    shared = [note for note in notes(sheet.fort) if all(note in notes(stat) for stat in stats.values())]
    totals = []
    for label, stat in stats.items():
        own = "; ".join(note for note in notes(stat) if note not in shared)
        totals.append(f"{label} {stat.total:+}{f' ({own})' if own else ''}")
    return "; ".join([", ".join(totals), *shared])


def armor_burden(sheet: Sheet) -> str:
    return f"check penalty {sheet.check_penalty.total}, spell failure {sheet.spell_failure.total}%"


def wounds(sheet: Sheet) -> list[str]:
    health = sheet.health
    phrases = [
        f"{health.current} now" if health.current != sheet.hp.total else "",
        f"{health.temporary} temporary" if health.temporary else "",
        f"{health.nonlethal} nonlethal" if health.nonlethal else "",
        *sheet.states,
    ]
    return [phrase for phrase in phrases if phrase]


def _switch(book: Rulebook, key: str, amount: int, suspended: str) -> str:
    """Such as "Barkskin (caster level 6)" or "Haste (cancelled by Slow)"."""
    label = book.conditions[key].amount_label if key in book.conditions else ""
    remark = suspended or (f"{label.lower()} {amount}" if label and amount else "")
    return name_in(book.conditions, key) + (f" ({remark})" if remark else "")


def restrictions(sheet: Sheet) -> list[str]:
    """What is forbidden and why, leaving out what goes without saying."""
    reasons = dict(sheet.forbidden)
    for action, included in _INCLUDED_ACTIONS.items():
        if action in reasons:
            reasons = {each: reason for each, reason in reasons.items() if each not in included}
    return list(reasons.values())


def play_rows(book: Rulebook, sheet: Sheet) -> list[tuple[str, str]]:
    """Labelled lines that say why the numbers are not the usual ones. None for a character at rest."""
    rows = [
        ("State", ", ".join(sheet.states).capitalize()),
        ("In effect", ", ".join(in_effect(book, sheet))),
        ("Forbidden", "; ".join(restrictions(sheet))),
        ("Setbacks", " ".join(sheet.setbacks)),
    ]
    return [row for row in rows if row[1]]


def in_effect(book: Rulebook, sheet: Sheet) -> list[str]:
    """What the numbers include just now, and will not always."""
    play = sheet.play
    return [
        *(_switch(book, key, amount, sheet.suspended.get(key, "")) for key, amount in play.active.items()),
        *(own.name for own in play.modifiers),
        *(f"{points} {key.title()} damage" for key, points in play.ability_damage.items() if points),
        *(
            [f"{shaping_of(book, play.shape_by).name}: {name_in(book.creatures, play.shape).lower()}"]
            if play.shape
            else []
        ),
    ]


def load(sheet: Sheet) -> str:
    limits = "/".join(f"{limit:,}" for limit in sheet.load.limits)
    return f"{pounds(sheet.load.weight_lb)}, {sheet.load.category} (limits {limits} lb.)"


def companion_title(companion: CompanionBlock) -> str:
    return f"{companion.name} ({COMPANION_KINDS[companion.kind]})"


def bonuses(values: Iterable[int]) -> str:
    return "/".join(f"{value:+}" for value in values)


def to_hit(attack: Attack) -> str:
    """Its full attack, such as "+9/+4", or "+6 ×5" for five heads."""
    if attack.automatic:
        return "always hits"
    many = len(attack.bonuses) > (2 if attack.natural else 4) and len(set(attack.bonuses)) == 1
    return f"{attack.bonuses[0]:+} ×{len(attack.bonuses)}" if many else bonuses(attack.bonuses)


def attack_name(attack: Attack) -> str:
    return f"{attack.item} ({attack.mode.replace('-', ' ')})" if attack.mode else attack.item


def attack_cells(attack: Attack) -> list[str]:
    """Weapon, attack, damage, critical, range and type."""
    return [
        attack_name(attack),
        to_hit(attack) + " touch" * attack.touch,
        " plus ".join([attack.damage, *attack.extra_damage, *attack.riders]),
        attack.critical,
        f"{attack.range_ft} ft." if attack.range_ft else "",
        attack.damage_type,
    ]


def attack_notes(sheet: Sheet) -> list[tuple[str, str]]:
    """The situational bonuses on attacks and damage, each once, as labelled lines."""
    lines = []
    for label, field in (("To hit", "attack"), ("To damage", "damage_bonus")):
        # With their sources, since one may hold for only some of the weapons.
        found = dict.fromkeys(note for attack in sheet.attacks for note in getattr(attack, field).notes)
        if found:
            lines.append((label, "; ".join(found)))
    if limits := [f"{attack_name(attack)}: {attack.limit}" for attack in sheet.attacks if attack.limit]:
        lines.append(("Fewer shots", "; ".join(limits)))
    return lines


def protections(sheet: Sheet) -> list[str]:
    immunities = [each.lower() for each in sheet.immunities]
    return [
        *(f"Immunity to {each}" for each in ([", ".join(immunities)] if len(immunities) > 3 else immunities)),
        *(each if "resistance" in each else f"Resistance to {each.lower()}" for each in sheet.resistances),
        *(f"Damage reduction {reduction}" for reduction in sheet.damage_reduction),
        *(f"Vulnerability to {each}" for each in sheet.protections.vulnerabilities),
    ]


def notes(stat: Stat) -> list[str]:
    """The situational bonuses without their sources, for where room is short."""
    return [SOURCE_OF_NOTE.sub("", note) for note in stat.notes]


def usable_skills(sheet: Sheet) -> list[SkillLine]:
    """Untrained skills of one family with the same numbers become one line, such as "Craft (any)"."""
    groups: dict[object, list[SkillLine]] = {}
    for key, line in sheet.skills.items():
        if line.usable:
            alike = line.skill.family and not line.ranks
            groups.setdefault(
                (line.skill.family, line.stat.total, *line.stat.notes) if alike else key, []
            ).append(line)
    lines = []
    for first, *rest in groups.values():
        members = [group for group in groups.values() if group[0].skill.family == first.skill.family]
        if rest and max(members, key=len)[0] is first:
            name = f"{first.skill.family.capitalize()} ({'others' if len(members) > 1 else 'any'})"
            lines.append(replace(first, skill=replace(first.skill, name=name)))
        else:
            lines += [first, *rest]
    return sorted(lines, key=lambda line: line.skill.name.casefold())


def skill_line(line: SkillLine) -> str:
    """Such as "Search +4 (+2 racial on stonework)"."""
    situational = f" ({'; '.join(notes(line.stat))})" if line.stat.notes else ""
    return f"{line.skill.name} {line.stat.total:+}{situational}"


def power_numbers(power: Power) -> list[str]:
    numbers = [
        power.uses and f"{power.uses.total}/{power.period}",
        power.dc and f"DC {power.dc.total}",
        power.times > 1 and not power.detail and f"×{power.times}",
    ]
    return [phrase for phrase in numbers if phrase]


def power_line(power: Power) -> str:
    """Such as "Stunning Fist (5/day, DC 15)"."""
    numbers = ", ".join(power_numbers(power))
    if numbers and power.title.endswith(")"):
        return f"{power.title[:-1]}; {numbers})"
    return f"{power.title} ({numbers})" if numbers else power.title


def allows_a_save(spell: Spell) -> bool:
    return spell.saving_throw.lower() not in ("", "none", "no")


def spell_line(line: SpellLine, casting: Casting, tier: SpellTier) -> str:
    """Such as "Web (Silent Spell, ×2, DC 16)". The DC shows only where it is not the level's own."""
    marks = list(line.metamagic)
    if len(line.indexes) > 1:
        marks.append(f"×{len(line.indexes)}")
    if spent := len(line.indexes) - line.left if line.indexes else 0:
        marks.append(f"{spent} cast" if line.left else "cast")
    if line.extra:
        marks.append(casting.extra_label)
    if line.dc.total != tier.dc.total and allows_a_save(line.spell):
        marks.append(f"DC {line.dc.total}")
    return f"{line.spell.name} ({', '.join(marks)})" if marks else line.spell.name


def known_label(casting: Casting) -> str:
    return "Known" if casting.character_class.casting == "spontaneous" else "Spellbook"


def slots(tier: SpellTier) -> str:
    """Such as "4+1", where the 1 is a domain or school slot."""
    return f"{tier.slots.total}+{tier.extra_slots}" if tier.extra_slots else str(tier.slots.total)


def casting_facts(casting: Casting) -> list[str]:
    situational = ", ".join(notes(casting.caster_level))
    facts = [
        f"caster level {casting.caster_level.total}{f' ({situational})' if situational else ''}",
        casting.specialty and f"specialty {casting.specialty}",
        ", ".join(f"no {school}" for school in casting.prohibited),
        f"spell failure {casting.spell_failure}%" if casting.spell_failure else "",
        casting.blocked,
    ]
    return [fact for fact in facts if fact]


def coins(purse: Coins) -> str:
    counts = {"pp": purse.pp, "gp": purse.gp, "sp": purse.sp, "cp": purse.cp}
    return ", ".join(f"{count:,} {coin}" for coin, count in counts.items() if count) or "no coins"


def item_line(gear: Gear) -> str:
    """Such as "Arrows (20)" or "Wand of light (12 charges)"."""
    marks = [
        f"{gear.quantity:,}" if gear.quantity > 1 else "",
        gear.charges is not None and counted(gear.charges, "charge"),
        gear.broken and "broken",
    ]
    shown = ", ".join(mark for mark in marks if mark)
    return f"{gear.name} ({shown})" if shown else gear.name


def item_place(gear: Gear, items: list[Gear]) -> str:
    if gear.slot:
        return gear.slot.replace("-", " ")
    return "pack" if gear.inside is None else f"in {items[gear.inside].name}"
