from collections.abc import Mapping
from typing import NamedTuple

from characters.formats.wording import bonuses, ordinal
from characters.reference.entry import (
    Entry,
    Fact,
    Filter,
    Section,
    Trait,
    facts,
    links,
    names,
    rows_of,
    trait,
)
from characters.rules.book.describe import describe_effects
from characters.rules.book.names import by_name, plain
from characters.rules.book.rulebook import Rulebook, playable_classes, spell_list
from characters.rules.book.tables import CharacterClass, Effect, Feature
from characters.rules.book.words import ABILITY_NAMES, ADVANCES, ALIGNMENTS, CLASS_KINDS
from characters.rules.levels.advancing import magics_advanced
from characters.rules.levels.prerequisites import describe_prerequisite
from characters.rules.levels.sources import limited, steps

WAYS_OF_CASTING = {
    "prepared": "prepared from the whole list",
    "spellbook": "prepared from a spellbook",
    "spontaneous": "cast from those known",
}


class LevelRow(NamedTuple):
    level: str
    numbers: list[str]
    special: str


class SpellTable(NamedTuple):
    title: str
    columns: list[str]
    rows: list[tuple[str, list[str]]]


def _growth(character_class: CharacterClass, feature: Feature) -> tuple[Effect, ...]:
    """The feature's effects, or the class's where it has a progression of its own."""
    if any(row.target == f"own-steps:{feature.key}" for row in character_class.effects):
        return tuple(row for row in character_class.effects if not row.when)
    return feature.effects


def _own_total(effects: tuple[Effect, ...], target: str, level: int) -> int | None:
    """None if it depends on more than the class level."""
    rows = [row for row in effects if row.target == target and row.operation == "add"]
    if not rows or any(row.ability or row.when or row.per not in ("", "class-level") for row in rows):
        return None
    total = 0
    for row in rows:
        total += limited(row, row.amount * (steps(row, level) if row.per else 1))
    return total


def _title_at(character_class: CharacterClass, feature: Feature, level: int) -> str:
    """Such as "Sneak attack +3d6". A number that rises at every level would only clutter the table."""
    title, effects = feature.name, _growth(character_class, feature)
    for target in ("power", "uses"):
        total, *later = (_own_total(effects, f"{target}:{feature.key}", at) for at in (level, 18, 19, 20))
        if total is None or len(set(later)) == len(later):
            continue
        if target == "uses":
            unit = (
                f" {feature.detail.strip('()')}"
                if feature.detail and "{" not in feature.detail and total > 9
                else ""
            )
            title += f" {total}{unit}/{feature.period}"
        elif "power}" in feature.detail:
            detail = feature.detail.replace("{power}", str(total)).replace("{+power}", f"{total:+}")
            title += f" ({detail})" if detail[0].isalpha() else f" {detail}"
    return title


def _level_rows(book: Rulebook, character_class: CharacterClass) -> list[LevelRow]:
    rows = []
    titles: dict[str, str] = {}
    for at in character_class.levels:
        gained = [each.feature for each in character_class.features if each.level == at.level]
        for key in gained:
            titles[key] = ""
            titles.pop(book.features[key].replaces, None)
        now = {key: _title_at(character_class, book.features[key], at.level) for key in titles}
        news = [title for key, title in now.items() if title != titles[key]]
        gain = "+1 caster level" if character_class.advances_caster_level_only else "+1 level"
        news += [
            f"{gain} of an existing {magic or 'spellcasting'} class"
            for magic in magics_advanced(character_class, at.level)
        ]
        special = ", ".join(news)
        titles = now
        attacks = [at.base_attack, *range(at.base_attack - 5, 0, -5)][:4]
        saves = [f"{save:+}" for save in (at.fort, at.ref, at.will)]
        rows.append(LevelRow(ordinal(at.level), [bonuses(attacks), *saves], special))
    return rows


def _spell_tables(character_class: CharacterClass) -> list[SpellTable]:
    tables = []
    for title, column in (("Spells a day", "slots"), ("Spells known", "known")):
        counts = {at.level: dict(enumerate(getattr(at, column))) for at in character_class.levels}
        used = [tier for tier in range(10) if any(row.get(tier) is not None for row in counts.values())]
        rows = [
            (ordinal(level), ["—" if row.get(tier) is None else str(row[tier]) for tier in used])
            for level, row in counts.items()
        ]
        if used:
            tables.append(SpellTable(title, [ordinal(tier) for tier in used], rows))
    return tables


def _spells(book: Rulebook, character_class: CharacterClass) -> list[Fact]:
    tiers = enumerate(spell_list(book, character_class.key))
    return facts(*((f"Level {tier}", links("spells", by_name(spells))) for tier, spells in tiers))


def _features(book: Rulebook, character_class: CharacterClass) -> list[Trait]:
    levels: dict[str, list[str]] = {}
    for gained in character_class.features:
        levels.setdefault(gained.feature, []).append(str(gained.level))
    return [
        trait(book, book.features[key], f"Level{'s' * (len(at) > 1)} {', '.join(at)}")
        for key, at in levels.items()
    ]


def _skills(book: Rulebook, keys: tuple[str, ...]) -> str:
    """A whole family is named once."""
    partial = {skill.family for skill in by_name(book.skills.values()) if skill.key not in keys} | {""}
    shown = (
        skill.name if skill.family in partial else f"{skill.family.capitalize()} (all)"
        for skill in rows_of(book.skills, keys)
    )
    return ", ".join(dict.fromkeys(shown))


def _casting(character_class: CharacterClass) -> str:
    if not character_class.casting:
        return ""
    way = WAYS_OF_CASTING.get(character_class.casting, character_class.casting)
    line = f"{character_class.magic} spells, {way}".strip().capitalize()
    ability = ABILITY_NAMES.get(character_class.casting_ability)
    half = "; caster level is half the class level" if character_class.half_caster_level else ""
    return f"{line}, by {ability}{half}" if ability else f"{line}{half}"


def _advances(character_class: CharacterClass) -> str:
    line = ADVANCES.get(character_class.advances, "")
    if line and character_class.advances_from:
        line += f" that casts level {character_class.advances_from} spells"
    return f"{line}, in caster level only" if line and character_class.advances_caster_level_only else line


def _cells(book: Rulebook, character_class: CharacterClass) -> list[str]:
    magic = f"{character_class.magic} spells".strip().capitalize() if character_class.casting else ""
    magic = magic or ("Advances spellcasting" if character_class.advances else "")
    return [
        CLASS_KINDS[character_class.kind],
        f"d{character_class.hit_die}",
        f"{character_class.skill_points} skill points",
        magic,
    ]


def _lost_by_ex_members(book: Rulebook, character_class: CharacterClass) -> str:
    if character_class.ex_members_lose_all:
        return "Its spells and features"
    features = (book.features[gained.feature] for gained in character_class.features)
    return ", ".join(dict.fromkeys(feature.name for feature in features if feature.lost_by_ex_members))


def _entry(book: Rulebook, character_class: CharacterClass) -> Entry:
    allowed = [name for key, name in ALIGNMENTS.items() if key in character_class.alignments]
    groups = [
        f"{group} weapons" if group in ("simple", "martial") else plain(group)
        for group in character_class.proficiencies
    ]
    times = f" × {character_class.gold_multiplier}" if character_class.gold_multiplier != 1 else ""
    needs = "; ".join(describe_prerequisite(book, need) for need in character_class.prerequisites)
    can_start = character_class.kind != "prestige"
    return Entry(
        facts=facts(
            ("Kind", CLASS_KINDS[character_class.kind]),
            ("Requirements", needs[:1].upper() + needs[1:]),
            ("Hit die", f"d{character_class.hit_die}"),
            ("Alignment", ", ".join(allowed) or "Any"),
            ("Ex-members lose", _lost_by_ex_members(book, character_class) if allowed else ""),
            (
                "Skill points",
                f"{character_class.skill_points} + Intelligence modifier" + ", ×4 at 1st level" * can_start,
            ),
            ("Class skills", _skills(book, character_class.class_skills)),
            ("Barred skills", _skills(book, character_class.barred_skills)),
            ("Proficient with", ", ".join(groups).capitalize()),
            ("Weapons", links("items", rows_of(book.catalogue.types, character_class.weapons))),
            ("Bonus languages", names(book.languages, character_class.bonus_languages)),
            ("Starting gold", f"{character_class.gold_dice}{times} gp" if can_start else ""),
            ("Magic", _casting(character_class)),
            ("Advances", _advances(character_class)),
        ),
        effects=describe_effects(book, character_class.effects),
        traits=_features(book, character_class),
        extra={
            "levels": _level_rows(book, character_class),
            "spell_tables": _spell_tables(character_class),
            "spells": _spells(book, character_class),
        },
    )


def _filters(book: Rulebook) -> list[Filter]:
    used = {row.kind for row in playable_classes(book).values()}
    return [Filter("kind", "Kind", {kind: name for kind, name in CLASS_KINDS.items() if kind in used})]


def _narrow(book: Rulebook, rows: list[CharacterClass], chosen: Mapping[str, str]) -> list[CharacterClass]:
    """The base classes first."""
    wanted = (row for row in rows if chosen.get("kind", row.kind) == row.kind)
    return sorted(wanted, key=lambda row: list(CLASS_KINDS).index(row.kind))


CLASSES = Section(
    key="classes",
    blurb="Level tables, class features and spell lists.",
    table=playable_classes,
    cells=_cells,
    entry=_entry,
    filters=_filters,
    narrow=_narrow,
    template="reference/class.html",
)
