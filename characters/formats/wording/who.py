"""Who a character is, and what the bestiary says of its kind."""

from fractions import Fraction

from characters.formats.wording.basics import pounds
from characters.rules.book import creature_notation
from characters.rules.book.layering import treasure_of
from characters.rules.book.names import plain
from characters.rules.book.words import ALIGNMENTS
from characters.rules.build import Build, CharacterData
from characters.rules.sheet import (
    CompanionBlock,
    Sheet,
)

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


def space_and_reach(sheet: Sheet) -> str:
    space = {0.5: "1/2", 2.5: "2-1/2"}.get(sheet.space_ft, f"{sheet.space_ft:g}")
    return f"{space} ft./{sheet.reach_ft} ft."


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


def companion_title(companion: CompanionBlock) -> str:
    return f"{companion.name} ({COMPANION_KINDS[companion.kind]})"
