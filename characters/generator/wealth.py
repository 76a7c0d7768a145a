"""How much a new character has to spend."""

from random import Random

from characters.generator.request import WEALTH_TABLES
from characters.rules.book.rulebook import Rulebook, base_classes
from characters.rules.book.tables import CharacterClass
from characters.rules.book.words import MAX_LEVEL
from inventory.goods.dice import Dice, parse_dice


def _class_dice(character_class: CharacterClass, level: int) -> Dice:
    dice, times = parse_dice(character_class.gold_dice), level * (level + 1) // 2
    return Dice(dice.count * times, dice.sides, dice.plus * times)


def _table_cp(book: Rulebook, table: str, level: int) -> int | None:
    """None where the table leaves it to the class's dice."""
    row = book.preferences.wealth.get(min(level, MAX_LEVEL))  # a monster can be past the tables
    gold = {"pc": row.pc_gp, "npc": row.npc_gp}.get(table) if row else None
    return None if gold is None else gold * 100


def roll_budget(
    book: Rulebook, character_class: CharacterClass, level: int, wealth: str | int, rng: Random
) -> int:
    fixed = wealth if isinstance(wealth, int) else _table_cp(book, wealth, level)
    if fixed is not None:
        return fixed
    dice = _class_dice(character_class, min(level, MAX_LEVEL))
    return max(0, dice.roll(rng)) * character_class.gold_multiplier * 100


def budget_estimates(book: Rulebook, character_class: CharacterClass | None, level: int) -> dict[str, int]:
    """About how much copper each wealth table gives. Without a class, the classes are averaged."""
    classes = [character_class] if character_class else base_classes(book)
    gold = sum(_class_dice(row, level).average * row.gold_multiplier for row in classes)
    by_class = max(0, round(gold / max(1, len(classes)))) * 100
    fixed = {table: _table_cp(book, table, level) for table in WEALTH_TABLES}
    return {table: by_class if amount is None else amount for table, amount in fixed.items()}
