"""Potions, scrolls and wands, made from the spell table."""

from contextlib import suppress
from typing import NamedTuple

from characters.rules.book.rulebook import Rulebook, per_rulebook
from characters.rules.book.tables import CharacterClass, Spell
from characters.rules.book.words import MAX_LEVEL
from characters.rules.levels import spell_rules
from inventory.goods.gear import Gear
from inventory.goods.phrases import uncapitalized

HIGHEST_SPELL_LEVEL = {"potion": 3, "scroll": 9, "wand": 4}
CP_AN_XP = 500


class Version(NamedTuple):
    """A spell as one class casts it."""

    spell_level: int
    caster_level: int  # the least that can cast it
    usual: bool  # from a full caster who prepares spells, whom the printed prices assume


def spell_item(
    book: Rulebook, kind: str, spell_key: str, caster_level: int | None = None, class_key: str | None = None
) -> Gear:
    """The usual market item, unless a caster level or the maker's class is given.

    Raises ValueError, with a message for the user, if there can be no such item.
    """
    if kind not in HIGHEST_SPELL_LEVEL:
        raise ValueError(f"A spell can go in a potion, a scroll or a wand, but not in “{kind}”.")
    spell = book.spells.get(spell_key)
    if spell is None:
        raise ValueError(f"There is no spell “{spell_key}”.")
    version = _best_version(book, kind, spell, class_key)
    if kind == "potion" and not spell.potion:
        raise ValueError(f"{spell.name} cannot be made into a potion or an oil.")
    if caster_level is None:
        caster_level = version.caster_level
    if not version.caster_level <= caster_level <= MAX_LEVEL:
        raise ValueError(
            f"A {kind} of {uncapitalized(spell.name)} takes a caster level "
            f"from {version.caster_level} to {MAX_LEVEL}."
        )
    form = "oil" if kind == "potion" and spell.oil else kind
    name = f"{form.capitalize()} of {uncapitalized(spell.name)}"
    return Gear(
        type=kind,
        name=name if caster_level == version.caster_level else f"{name} (CL {caster_level})",
        spell=spell.key,
        spell_level=version.spell_level,
        caster_level=caster_level,
        component_cost_cp=spell.material_cost_cp + spell.xp_cost * CP_AN_XP,
    )


@per_rulebook
def spells_that_fit(book: Rulebook, kind: str) -> list[tuple[str, str]]:
    fitting = []
    for spell in sorted(book.spells.values(), key=lambda spell: spell.name.casefold()):
        with suppress(ValueError):
            if not spell.retired and spell_item(book, kind, spell.key):
                fitting.append((spell.key, spell.name))
    return fitting


def usual_spell_level(book: Rulebook, spell: Spell) -> int:
    """Its level in an item that does not say who made it."""
    try:
        return _best_version(book, "scroll", spell, None).spell_level
    except ValueError:  # no class can cast it
        return 0


def usual_pages(book: Rulebook, spell_key: str) -> int:
    """In a spellbook that does not say who wrote it: a page for each level, and at least one."""
    levels = book.spells[spell_key].levels if spell_key in book.spells else {}
    lists = (row.spell_list for row in book.classes.values() if row.casting == "spellbook")
    return max(1, min((levels[key] for key in lists if key in levels), default=1))


def _best_version(book: Rulebook, kind: str, spell: Spell, class_key: str | None) -> Version:
    if class_key and class_key not in book.classes:
        raise ValueError(f"There is no class “{class_key}”.")
    makers = [book.classes[class_key]] if class_key else book.classes.values()
    made = [(maker.kind, version) for maker in makers for version in _versions(book, spell, maker)]
    # The printed prices assume a base class, wherever one can cast the spell.
    versions = [version for kind, version in made if kind == "base"] or [version for _, version in made]
    if not versions:
        who = f"No {book.classes[class_key].name.lower()}" if class_key else "No class"
        raise ValueError(f"{who} can cast {uncapitalized(spell.name)}.")
    fitting = [version for version in versions if version.spell_level <= HIGHEST_SPELL_LEVEL[kind]]
    if not fitting:
        raise ValueError(
            f"A {kind} holds spells up to level {HIGHEST_SPELL_LEVEL[kind]},"
            f" and {uncapitalized(spell.name)} is level {min(versions).spell_level}."
        )
    return min(fitting, key=lambda one: (not one.usual, one.spell_level * one.caster_level, one))


def _versions(book: Rulebook, spell: Spell, maker: CharacterClass) -> list[Version]:
    least = _least_caster_levels(book, maker.key)
    usual = maker.casting != "spontaneous" and not maker.half_caster_level
    if maker.spell_list in spell.levels:
        levels = [spell.levels[maker.spell_list]]
    elif spell.domains and _has_domains(book, maker.key):
        # Few makers have the domain, so the printed prices do not assume it.
        levels, usual = list(spell.domains.values()), False
    else:
        return []
    return [Version(level, least[level], usual) for level in levels if level in least]


@per_rulebook
def _least_caster_levels(book: Rulebook, class_key: str) -> dict[int, int]:
    """By spell level. A 0 in the class table counts, as a bonus spell can fill it."""
    maker = book.classes[class_key]
    least: dict[int, int] = {}
    for level in range(1, MAX_LEVEL + 1):
        for spell_level, slots in enumerate(spell_rules.table_slots(maker, level)):
            if slots is not None:
                least.setdefault(spell_level, max(1, spell_rules.caster_level(maker, level)))
    return least


@per_rulebook
def _has_domains(book: Rulebook, class_key: str) -> bool:
    maker = book.classes[class_key]
    sources = [maker.effects, *(book.features[gained.feature].effects for gained in maker.features)]
    return any(effect.target == "flag:domain-slots" for effects in sources for effect in effects)
