"""Upgrading an item where it is."""

from dataclasses import replace

from inventory.goods import upgrades
from inventory.goods.crafting import crafting_problems, name_for
from inventory.goods.gear import Gear
from inventory.goods.money import format_cp
from inventory.goods.naming import stem
from inventory.goods.owned import Owned, as_gear
from inventory.goods.stacks import label
from inventory.services import moving, purse
from inventory.services.identifying import check_known
from inventory.services.pack import Pack
from inventory.services.pack_care import check_usable
from inventory.services.refusals import BadInput, Refusal, Stale
from inventory.services.shopping import check_stocked

IMPROVED = ("type", "hp", "masterwork", "enhancement", "abilities", "other_end", "strength_rating")


def upgradable(pack: Pack) -> list[Owned]:
    """What is equipped comes first."""
    items = [item for item in pack.items if upgrades.can_upgrade(item, pack.catalogue)]
    at_hand = [item for item in items if pack.is_free(item) and not pack.left_in(item)]
    return sorted(at_hand, key=lambda item: not item.slot)


def to_upgrade(pack: Pack, item: Owned) -> Gear:
    """A copy of as much of the stack as one upgrade takes."""
    pack.check_free(item)
    check_known([item], "upgraded")
    check_usable(pack, item)
    if not upgrades.can_upgrade(item, pack.catalogue):
        raise Refusal(f"{item.name} cannot be upgraded.")
    return replace(as_gear([item])[0], quantity=upgrades.upgraded_count(item, pack.catalogue))


def price_cp(pack: Pack, item: Owned, better: Gear) -> int:
    """Refuses what the rules do not allow. A rule that the item broke before is its table's business."""
    old, catalogue = to_upgrade(pack, item), pack.catalogue
    known = crafting_problems(old, catalogue)
    if problems := [each for each in crafting_problems(better, catalogue) if each not in known]:
        raise BadInput(" ".join(problems))
    price = upgrades.upgrade_cp(old, better, catalogue)
    if price <= 0:
        raise BadInput(f"Choose something that {item.name} does not have yet.")
    return price


def check_on_offer(pack: Pack, better: Gear) -> None:
    """A game master's say over the store holds for paid upgrades too."""
    check_stocked(pack, replace(better, hp=None))


def improve(pack: Pack, item: Owned, better: Gear) -> str:
    """A step within an action, which pays for it. Returns words such as "Longsword to +1 longsword"."""
    old = to_upgrade(pack, item)
    better = upgrades.carried_over(old, better, pack.catalogue)
    told = len(pack.said)
    item = moving.split_off(pack, item, old.quantity)
    del pack.said[told:]  # the name that it was split off under may last only until the next line
    for name in IMPROVED:
        setattr(item, name, getattr(better, name))
    if better.name != old.name:
        item.name = pack.free_name(better.name)
    item.generated, pack.gained = False, True
    what = name_for(item, pack.catalogue)
    now = moving.rejoin(pack, item).name
    return f"{label(old)} to {what}" + ("" if what in (now, stem(now), old.name) else f", called {now}")


def upgrade(pack: Pack, item: Owned, better: Gear, quoted_cp: int | None = None) -> None:
    """For the difference in price, as the user was shown it."""
    price = price_cp(pack, item, better)
    check_on_offer(pack, better)
    if quoted_cp is not None and price != quoted_cp:
        raise Stale(f"That upgrade now costs {format_cp(price)}. Nothing was changed.")
    purse.pay(pack, price)
    pack.said.insert(0, f"Paid {format_cp(price)} to upgrade {improve(pack, item, better)}.")
