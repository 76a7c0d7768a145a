"""Keeps the generator from buying two items that do one job.

A claim is something that only one item can usefully have: a slot, or a bonus of one type to one number.
A cloak of resistance claims the shoulders, and the resistance bonus to each save. Each claim is one bit of
an integer, so two items clash when `a & b` is not 0.
"""

from collections.abc import Iterable

from characters.rules.book.rulebook import Rulebook, per_rulebook
from characters.rules.book.tables import Effect
from characters.rules.book.vocabulary import STACKING_TYPES, THIS_ITEM
from characters.rules.book.words import SAVES
from characters.rules.levels.standing import Standing

BEST_ONLY = ("spell-resistance", "damage-reduction", "resistance", "sense", "movement")


@per_rulebook
def _bits(book: Rulebook) -> dict[str, int]:
    return {}


def claim(book: Rulebook, name: str) -> int:
    bits = _bits(book)
    # Two threads may race to the same bit, so the number comes from the name's place in the table.
    if not bits.get(name):
        bits[name] = 0
        bits[name] = 1 << list(bits).index(name)
    return bits[name]


def _touched(book: Rulebook, target: str) -> list[str]:
    """The single numbers that a target adds to."""
    name, _, qualifier = target.partition(":")
    if name == "saves":
        return list(SAVES)
    if name == "skills":
        return [f"skill:{key}" for key, skill in book.skills.items() if qualifier in ("", skill.ability)]
    if name == "skill":
        return [f"skill:{key}" for key, skill in book.skills.items() if qualifier in (key, skill.family)]
    if name in ("attack", "damage", "extra-attack"):
        return [] if target.endswith(THIS_ITEM) else [name]
    return [target]


def effect_claims(book: Rulebook, effects: Iterable[Effect]) -> int:
    claims = 0
    for effect in effects:
        if effect.operation != "add" or effect.amount <= 0:
            continue
        if effect.target.partition(":")[0] in BEST_ONLY:
            claims |= claim(book, effect.target)
        elif effect.bonus_type not in STACKING_TYPES:
            for number in _touched(book, effect.target):
                claims |= claim(book, f"{number}/{effect.bonus_type}")
    return claims


@per_rulebook
def row_claims(book: Rulebook, table: str, key: str) -> int:
    """`table` names one of the Rulebook's tables, either of rules or of effects."""
    found = getattr(book, table).get(key, ())
    effects: tuple[Effect, ...] = getattr(found, "effects", found)
    # A bonus that only a switch brings, such as rage's, is no reason to go without an item.
    return effect_claims(
        book, (row for row in effects if not any(tag.startswith("active:") for tag in row.when))
    )


def innate_claims(has: Standing) -> int:
    """The bonuses that a character has without items, which an item would only repeat."""
    claims = row_claims(has.book, "races", has.race.key)
    for table, keys in (("classes", has.class_levels), ("features", has.features), ("feats", has.feats)):
        for key in keys:
            claims |= row_claims(has.book, table, key)
    return claims
