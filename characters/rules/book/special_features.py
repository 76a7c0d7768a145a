"""Turns an owner's special abilities into features, the first time that a character has them."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from characters.rules.book.rulebook import Rulebook, per_rulebook, spell_list
from characters.rules.book.special_terms import SpellLike, read_harm, read_spells
from characters.rules.book.specials import MECHANISMS, ROCK, SpecialAbility, filled
from characters.rules.book.spell_numbers import SpellCondition, SpellRoll
from characters.rules.book.tables import Effect, Feature, Spell
from inventory.goods.lookup import folded

Harm = SpellRoll | SpellCondition
# Sets these keys apart from those of the features table: a wolverine barbarian has two kinds of rage.
PREFIX = "special:"
_LONGEST_SLUG = 60  # a character file takes keys of 80


@dataclass(frozen=True, slots=True)
class Special:
    """One line on the sheet. A row of spell-like abilities gives one for each spell."""

    feature: Feature
    row: SpecialAbility  # with nothing left to its mechanism
    slug: str  # what Ability Focus calls it
    inflicts: tuple[Harm, ...] = ()
    later: tuple[Harm, ...] = ()
    spell_like: SpellLike | None = None


def _harms(book: Rulebook, terms: tuple[str, ...]) -> tuple[Harm, ...]:
    """A condition may have been deleted since the row was checked."""
    found = []
    for term in terms:
        with suppress(ValueError):
            found.append(read_harm(term))
    return tuple(each for each in found if isinstance(each, SpellRoll) or each.condition in book.conditions)


def _effects(row: SpecialAbility, key: str) -> Iterator[Effect]:
    when = (f"active:{row.switch}",) if row.switch else ()
    if row.uses:
        yield Effect(target=f"uses:{key}", amount=row.uses)
    if row.kind == "fast-healing":
        yield Effect(target="fast-healing", amount=row.amount or 0, when=when)
    elif row.kind == "regeneration":
        bypass = folded(row.overcome_by) or "none"
        yield Effect(target=f"regeneration:{bypass}", amount=row.amount or 0, when=when)
    elif row.kind == "rock-throwing":
        yield Effect(target=f"attack:{ROCK}", amount=1, bonus_type="racial")
    elif row.kind == "incorporeal":
        yield Effect(target="immunity:nonmagical-attacks", operation="grant", when=when)


def _feature(row: SpecialAbility, name: str, slug: str) -> Feature:
    key = PREFIX + slug[:_LONGEST_SLUG]
    return Feature(key=key, name=name, kind=row.nature, period=row.period, effects=tuple(_effects(row, key)))


def _spell_likes(book: Rulebook, row: SpecialAbility) -> Iterator[Special]:
    entries: list[SpellLike] = []
    with suppress(ValueError):
        entries = read_spells(row.spells)
    for entry in entries:
        if spell := book.spells.get(entry.spell):
            hourly = entry.period == "hour"
            own = replace(
                row,
                uses=entry.uses,
                period="day" if hourly else entry.period,
                recharge="1 hour" if hourly else "",
                caster_level=entry.caster_level or row.caster_level,
                from_hit_dice=max(entry.from_hit_dice, row.from_hit_dice),
            )
            # How often is in the key, since a creature and its template may both give a spell.
            slug = f"{spell.key}:{entry.uses}-{entry.period}" if entry.uses else spell.key
            yield Special(_feature(own, spell.name, slug), own, spell.key, spell_like=entry)


def _rows(book: Rulebook, table: str, key: str) -> list[SpecialAbility]:
    """Its own, and then what its family's lesser members share. Of one name, the nearest holds."""
    owned = book.specials.get(table, {})
    own = [filled(row) for row in owned.get(key, ())]
    creature = book.creatures.get(key) if table == "creature" else None
    if not creature or not creature.family:
        return own
    family = (each for each in book.creatures.values() if each.family == creature.family)
    lesser = sorted((each.hit_dice, each.key) for each in family if each.hit_dice < creature.hit_dice)
    rows = (filled(row) for _, member in lesser for row in owned.get(member, ()) if row.shared_with_family)
    shared, replaced = {row.name: row for row in rows}, {row.name for row in own}
    return own + [row for name, row in shared.items() if name not in replaced]


@per_rulebook
def specials_of(book: Rulebook, table: str, key: str) -> tuple[Special, ...]:
    """`table` is one of the model's `OWNERS`."""
    found: list[Special] = []
    for row in _rows(book, table, key):
        if row.kind == "spell-like":
            found += _spell_likes(book, row)
            continue
        inflicts, usual = _harms(book, row.inflicts), MECHANISMS[row.kind].damage_type
        if usual and inflicts and isinstance(first := inflicts[0], SpellRoll) and not first.types:
            inflicts = (replace(first, types=(usual,)), *inflicts[1:])
        slug = folded(row.name)
        found.append(Special(_feature(row, row.name, slug), row, slug, inflicts, _harms(book, row.later)))
    return tuple(found)


@per_rulebook
def _lists_in_order(book: Rulebook) -> list[str]:
    """Those that reach the highest spells come first, arcane before divine, and then the longer."""

    def rank(key: str) -> tuple[int, bool, int]:
        tiers = spell_list(book, key)
        highest = max((level for level, spells in enumerate(tiers) if spells), default=0)
        return -highest, book.classes[key].magic != "arcane", -sum(map(len, tiers))

    owners = (key for key, row in book.classes.items() if row.spell_list == key and row.kind == "base")
    return sorted(owners, key=rank)


def spell_like_level(book: Rulebook, spell: Spell) -> int:
    """A spell-like ability is the wizard's version of its spell, or else the cleric's, and so on."""
    listed = (spell.levels[key] for key in _lists_in_order(book) if key in spell.levels)
    return next(listed, min([*spell.domains.values(), *spell.levels.values()], default=1))


@per_rulebook
def draining_condition(book: Rulebook) -> str:
    """The switch that counts negative levels."""
    rows = (row for row in book.conditions.values() if row.amount_label and not row.retired)
    return next(
        (row.key for row in rows if any(each.target == "negative-levels" for each in row.effects)), ""
    )
