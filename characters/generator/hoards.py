"""Rolling a hoard on the treasure tables."""

from collections import defaultdict
from dataclasses import replace
from random import Random

from characters.rules.book.rulebook import Rulebook, per_rulebook
from characters.rules.book.treasure import TreasureResult, TreasureTable
from characters.rules.spell_items import HIGHEST_SPELL_LEVEL, spell_item, spells_that_fit
from inventory.goods import crafting, money, pricing, words
from inventory.goods.catalogue import ItemAbility
from inventory.goods.dice import parse_dice
from inventory.goods.gear import Coins, Gear, Loadout
from inventory.goods.naming import LONGEST_NAME, fold, free_name
from inventory.goods.stacks import LARGEST_STACK, alike, size_matters
from inventory.goods.wares import Ware, stock_shelves

# Edited tables may lead to each other without end. The shipped ones stay far below both.
MOST_ROLLS = 3000
DEEPEST = 60


@per_rulebook
def _wares(book: Rulebook) -> list[Ware]:
    spell_items = (
        spell_item(book, kind, key) for kind in HIGHEST_SPELL_LEVEL for key, _ in spells_that_fit(book, kind)
    )
    return stock_shelves(book.catalogue, spell_items)("medium")


@per_rulebook
def _results(book: Rulebook, table: str) -> list[TreasureResult]:
    """Those that can come up."""
    row, types = book.treasure[table], book.catalogue.types
    results = (each for each in row.results if each.weight and not (each.retired or row.retired))
    return [each for each in results if not (each.item and types[each.item].retired)]


class HoardRoller:
    """Raises ValueError, with a message to show, if edited tables lead to too many rolls."""

    def __init__(self, book: Rulebook, dice: Random) -> None:
        self.book, self.dice, self.catalogue = book, dice, book.catalogue
        self.coins, self.rolls = Coins(), 0
        self.named: set[str] = set()

    def tables_for(self, level: int) -> list[TreasureTable]:
        return [table for table in self.book.treasure.values() if table.serves(level) and not table.retired]

    def hoard(self, level: int) -> Loadout:
        self.coins, self.named = Coins(), set()
        found = [gear for table in self.tables_for(level) for gear in self.roll_on(table.key)]
        return Loadout(self.stacked(found), self.coins)

    def roll_on(self, table: str, depth: int = 0) -> list[Gear]:
        """Returns the items; coins go to `self.coins`."""
        if not depth:
            self.rolls = 0
        if not (results := _results(self.book, table)):
            return []
        result = self.dice.choices(results, [each.weight for each in results])[0]
        count = max(0, parse_dice(result.amount).roll(self.dice)) * result.multiplier
        self.rolls += count if result.roll_on or result.kinds else 0
        if self.rolls > MOST_ROLLS or depth > DEEPEST:
            raise ValueError(
                f"The treasure result “{result.name}” leads to too many rolls. An admin can edit it."
            )
        found: list[Gear] = []
        if result.coin:
            self.coins = money.add(self.coins, Coins(**{result.coin: count}))
        elif result.roll_on:
            found = [gear for _ in range(count) for gear in self.roll_on(result.roll_on, depth + 1)]
        elif result.item and count:
            found = [crafting.new_gear(self.catalogue, result.item, quantity=min(count, LARGEST_STACK))]
        elif result.kinds and (shelf := [ware for ware in _wares(self.book) if _fits(ware, result)]):
            found = [self._as_found(self.dice.choice(shelf)) for _ in range(count)]
        return [self._shaped(gear, result) for gear in found]

    def _as_found(self, ware: Ware) -> Gear:
        """A charged item has been used: it has from one to all of its charges."""
        full = ware.type.charges
        left = self.dice.randint(1, full) if full else 0
        return replace(ware.gear, charges=left if left < full else None)

    def _shaped(self, gear: Gear, result: TreasureResult) -> Gear:
        if result.enhancement:
            gear = self._remade(gear, enhancement=result.enhancement) or gear
        elif result.masterwork:
            gear = self._remade(gear, masterwork=True) or gear
        if result.strength_rating:
            gear = self._remade(gear, strength_rating=result.strength_rating) or gear
        if result.special_ability:
            gear = self._with_ability(gear, result.most_cp)
        if size_matters(gear, self.catalogue) and self.dice.randrange(100) < result.small_percent:
            gear.size = "small"
        if result.worth:
            gold = max(0, parse_dice(result.worth).roll(self.dice)) * result.worth_multiplier
            gear.price_cp = min(gold * 100, money.LARGEST_AMOUNT_CP)
        if result.names:
            # So that a hoard has no "Jade seal 2" while another name is left.
            unused = [name for name in result.names if name not in self.named]
            gear.name = self.dice.choice(unused or result.names)
            self.named.add(gear.name)
        return gear

    def _remade(self, gear: Gear, **make: object) -> Gear | None:
        """None if the rules do not allow it."""
        remade = replace(gear, **make)  # type: ignore[arg-type]
        if crafting.crafting_problems(remade, self.catalogue):
            return None
        return replace(remade, name=crafting.name_for(remade, self.catalogue))

    def _with_ability(self, gear: Gear, most_cp: int | None) -> Gear:
        # By family first, so that an ability with thirty variants is no likelier than any other.
        families: dict[str, list[Gear]] = defaultdict(list)
        for ability in self.catalogue.abilities.values():
            remade = (
                self._remade(gear, abilities=(*gear.abilities, ability.key)) if _is_magic(ability) else None
            )
            if remade and (most_cp is None or pricing.price_cp(remade, self.catalogue) <= most_cp):
                families[ability.family or ability.key].append(remade)
        return self.dice.choice(self.dice.choice(list(families.values()))) if families else gear

    def stacked(self, found: list[Gear]) -> list[Gear]:
        """As the stash will list them: like with like, each under a name of its own, dearest first."""
        stacks: list[Gear] = []
        for gear in found:
            gear.name = gear.name[:LONGEST_NAME].strip()
            stack = next((each for each in stacks if alike(each, gear, self.catalogue)), None)
            if stack and stack.quantity + gear.quantity <= LARGEST_STACK:
                stack.quantity += gear.quantity
            else:
                stacks.append(replace(gear, name=free_name(gear.name, {fold(each.name) for each in stacks})))
        return sorted(stacks, key=lambda gear: -pricing.value_cp(gear, self.catalogue))


def _is_magic(ability: ItemAbility) -> bool:
    return not (ability.mundane or ability.retired)


def _fits(ware: Ware, result: TreasureResult) -> bool:
    row = ware.type
    if row.kind not in result.kinds or ware.price_cp < result.least_cp:
        return False
    # The SRD lists a few unenchanted arms, such as a mithral shirt, among its specific magic items.
    is_special = row.magic or (row.kind in words.ARMS and bool(row.material or row.masterwork))
    return is_special and (result.most_cp is None or ware.price_cp <= result.most_cp)
