from collections.abc import Mapping

from characters.reference.entry import Entry, Filter, Link, Section, facts, links
from characters.rules.book.names import by_name, name_in
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.spell_numbers import AFFECTS, ATTACKS, SpellCondition
from characters.rules.book.spell_wording import duration_in_words, roll_in_words, roll_name, time_in_words
from characters.rules.book.tables import CharacterClass, Spell
from characters.rules.book.words import SCHOOLS
from inventory.goods.money import format_cp


def _casters(book: Rulebook) -> list[CharacterClass]:
    return by_name(row for row in book.classes.values() if row.casting)


def _class_levels(book: Rulebook, spell: Spell) -> list[tuple[CharacterClass, int]]:
    """A class that borrows a list has its spells too."""
    return [(row, spell.levels[row.spell_list]) for row in _casters(book) if row.spell_list in spell.levels]


def _domain_levels(book: Rulebook, spell: Spell) -> list[str]:
    return [f"{name_in(book.features, key)} {level}" for key, level in spell.domains.items()]


def _cells(book: Rulebook, spell: Spell) -> list[str]:
    levels = [f"{row.name} {level}" for row, level in _class_levels(book, spell)]
    return [spell.school.capitalize(), ", ".join(levels or _domain_levels(book, spell))]


def _condition(book: Rulebook, row: SpellCondition) -> str:
    time = time_in_words(row)
    notes = [note for note in (row.case, "on the caster" * row.on_caster, time and f"for {time}") if note]
    return name_in(book.conditions, row.condition) + (f" ({', '.join(notes)})" if notes else "")


def _conditions(book: Rulebook, spell: Spell, *, ends: bool) -> str:
    return "; ".join(_condition(book, row) for row in spell.conditions if row.ends == ends)


def _counted_as(spell: Spell) -> str:
    """What the clock counts, where the spell's own wording says something else."""
    counted = duration_in_words(spell)
    return "" if spell.duration.startswith(counted.removesuffix(" (D)")) else counted


def _entry(book: Rulebook, spell: Spell) -> Entry:
    subschool = f" ({spell.subschool})" if spell.subschool else ""
    descriptors = f" [{', '.join(spell.descriptors)}]" if spell.descriptors else ""
    levels = [
        Link(f"{row.name} {level}", links("classes", [row])[0].url)
        for row, level in _class_levels(book, spell)
    ]
    return Entry(
        facts=facts(
            ("School", f"{spell.school.capitalize()}{subschool}{descriptors}"),
            ("Level", levels),
            ("Domains", ", ".join(_domain_levels(book, spell))),
            ("Components", spell.components),
            ("Casting time", spell.casting_time),
            ("Range", spell.range),
            ("Target, area or effect", spell.target),
            ("Affects", AFFECTS.get(spell.affects, "")),
            ("Attack", ATTACKS.get(spell.attack, "")),
            *((roll_name(roll), roll_in_words(roll)) for roll in spell.rolls),
            ("Switches on", _conditions(book, spell, ends=False)),
            ("Switches off", _conditions(book, spell, ends=True)),
            ("Duration", spell.duration),
            ("Counted as", _counted_as(spell)),
            ("Saving throw", spell.saving_throw),
            ("Spell resistance", spell.spell_resistance),
            ("Material cost", format_cp(spell.material_cost_cp) if spell.material_cost_cp else ""),
            ("XP cost", f"{spell.xp_cost:,} XP" if spell.xp_cost else ""),
            ("Potion", "Can be a potion or an oil" if spell.potion else ""),
        )
    )


def _filters(book: Rulebook) -> list[Filter]:
    return [
        Filter("class", "Class", {row.key: row.name for row in _casters(book)}),
        Filter("level", "Level", {str(level): str(level) for level in range(10)}),
        Filter("school", "School", {school: school.capitalize() for school in (*SCHOOLS, "universal")}),
    ]


def _narrow(book: Rulebook, spells: list[Spell], chosen: Mapping[str, str]) -> list[Spell]:
    if "school" in chosen:
        spells = [spell for spell in spells if spell.school == chosen["school"]]
    level = int(chosen["level"]) if "level" in chosen else None
    if "class" in chosen:
        source = book.classes[chosen["class"]].spell_list
        spells = [
            spell for spell in spells if source in spell.levels and level in (None, spell.levels[source])
        ]
        return sorted(spells, key=lambda spell: spell.levels[source])
    return [spell for spell in spells if level in (None, *spell.levels.values(), *spell.domains.values())]


SPELLS = Section(
    key="spells",
    blurb="Every spell, by class, level and school.",
    table=lambda book: book.spells,
    cells=_cells,
    entry=_entry,
    filters=_filters,
    narrow=_narrow,
)
