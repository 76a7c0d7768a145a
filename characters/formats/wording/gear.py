"""Items, coins and load."""

from characters.formats.wording.basics import pounds
from characters.rules.sheet import (
    Sheet,
)
from inventory.goods.gear import Coins, Gear
from inventory.goods.phrases import counted


def load(sheet: Sheet) -> str:
    limits = "/".join(f"{limit:,}" for limit in sheet.load.limits)
    return f"{pounds(sheet.load.weight_lb)}, {sheet.load.category} (limits {limits} lb.)"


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
