"""What a magic item takes to make, in gold, XP and days."""

from dataclasses import dataclass

from characters.rules.book.advancement import xp_for
from characters.rules.book.rulebook import Rulebook
from characters.rules.sheet import Sheet
from characters.rules.spell_items import CP_AN_XP
from inventory.goods.catalogue import ItemType
from inventory.goods.gear import Gear
from inventory.goods.money import format_cp
from inventory.goods.phrases import counted, listed
from inventory.goods.pricing import price_cp

BASE_CP_AN_XP = 25_00
BASE_CP_A_DAY = 1000_00


@dataclass(frozen=True, slots=True)
class Cost:
    cp: int
    xp: int
    days: int

    def __str__(self) -> str:
        return listed([format_cp(self.cp), f"{self.xp:,} XP", counted(self.days, "day")])

    def times(self, count: int) -> "Cost":
        return Cost(self.cp * count, self.xp * count, self.days * count)


def magic_cost(base_cp: int, materials_cp: int = 0, component_xp: int = 0) -> Cost:
    """Half the base price in gold and 1/25 in XP, rounded as in print. Part of a day counts as one."""
    xp = max(1, (base_cp + BASE_CP_AN_XP // 2) // BASE_CP_AN_XP)
    days = max(1, -(-base_cp // BASE_CP_A_DAY))
    return Cost(-(-base_cp // 2) + materials_cp, xp + component_xp, days)


def cost_to_create(row: ItemType) -> Cost:
    """Of one bundle."""
    base_cp = max(0, row.price_cp - row.materials_cp - row.component_xp * CP_AN_XP)
    return magic_cost(base_cp, row.materials_cp, row.component_xp)


def spell_item_cost(book: Rulebook, gear: Gear) -> Cost:
    """Of one potion, scroll or wand. A wand takes the spell's components once for each charge."""
    row, spell = book.catalogue.type_of(gear), book.spells[gear.spell or ""]
    castings = row.charges or 1
    base_cp = price_cp(gear, book.catalogue) - gear.component_cost_cp * castings
    cost = magic_cost(base_cp, spell.material_cost_cp * castings, spell.xp_cost * castings)
    return Cost(cost.cp, cost.xp, 1) if row.kind == "potion" else cost


def spare_xp(sheet: Sheet) -> int:
    """What it can spend and keep its level. Below 0 if it has less than its level takes."""
    return sheet.xp - xp_for(sheet.effective_level)
