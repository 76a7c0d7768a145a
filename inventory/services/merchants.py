"""Rolling, restocking and deleting merchants."""

from random import Random
from uuid import UUID

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.urls import reverse

from inventory.goods.gear import Loadout
from inventory.goods.money import coins_for, format_cp
from inventory.goods.naming import fold, free_name
from inventory.goods.phrases import counted
from inventory.models import Inventory, Merchant, MerchantKind, SettlementSize
from inventory.ruletables.cache import current_catalogue
from inventory.services import moving, offers, purse
from inventory.services.keepers import OwnerKeeper, Visitor
from inventory.services.pack import Pack
from inventory.services.refusals import Refusal
from inventory.services.stocking import roll_purse_cp, roll_stock
from inventory.services.whole import create_inventory

MERCHANT = "merchant"
LONGEST_SIGN = 90  # leaves room for the number of a free name


class MerchantKeeper(OwnerKeeper):
    """A subclass can let others shop, by giving them the right to "trade"."""

    is_merchant = True

    def url(self) -> str:
        return reverse("inventory:merchant", args=[self.inventory.pk])


def all_merchants() -> QuerySet[Merchant]:
    return Merchant.objects.select_related("inventory", "kind", "settlement").order_by("-created_at", "pk")


def merchants_of(user: Visitor) -> QuerySet[Merchant]:
    return all_merchants().filter(inventory__owner=user.pk)


def roll_merchant(
    owner: Visitor, kind: MerchantKind, settlement: SettlementSize, dice: Random, token: str | None = None
) -> Merchant:
    """With a token that was used before, the merchant that it rolled then."""
    taken = {fold(name) for name in merchants_of(owner).values_list("inventory__name", flat=True)}
    signs = [sign[:LONGEST_SIGN] for sign in kind.signs or [kind.name]]
    name = free_name(dice.choice([sign for sign in signs if fold(sign) not in taken] or signs), taken)
    stock = roll_stock(kind, settlement, current_catalogue(), dice)
    loadout = Loadout(stock, coins_for(roll_purse_cp(kind, settlement, dice)), coins_weigh=False)
    try:
        with transaction.atomic():
            inventory = create_inventory(name, owner, loadout, kind=MERCHANT)
            return Merchant.objects.create(inventory=inventory, kind=kind, settlement=settlement, token=token)
    except IntegrityError:
        if token and (rolled := all_merchants().filter(token=token).first()):
            return rolled
        raise


def restock(pack: Pack, dice: Random) -> None:
    """Replaces what was rolled and tops up the purse. What was sold to the merchant, or added, stays."""
    merchant = all_merchants().filter(pk=pack.inventory.pk).first()
    if merchant is None:
        raise Refusal(f"{pack.name} is not a merchant.")
    # Only the merchant's own items can be on the table, so its lock is enough.
    withdrawn = [offers.close(offer, pack) for offer in offers.offers_of(pack.inventory.pk)]
    pack.items = [item for item in pack.items if not item.generated or item.container or pack.contents(item)]
    stock = roll_stock(merchant.kind, merchant.settlement, pack.catalogue, dice)
    stock = [gear for gear in stock if not pack.named(gear.name)]
    stock = stock[: max(0, pack.inventory.max_items - len(pack.items))]
    for gear in stock:
        moving.add(pack, gear, rename=True)
    purse.earn(pack, max(0, roll_purse_cp(merchant.kind, merchant.settlement, dice) - pack.purse.total_cp))
    new = counted(len(stock), "new item")
    pack.say(f"Restocked {pack.name}: {new}, and {format_cp(pack.purse.total_cp)} in the purse.")
    if withdrawn:
        pack.say("Its open offers were withdrawn.")


@transaction.atomic
def delete_merchant(pk: UUID) -> None:
    """Waits for any sale that is under way. Its offers go with it."""
    for inventory in Inventory.objects.select_for_update().filter(pk=pk, kind=MERCHANT):
        inventory.delete()
