"""Someone to carry an inventory in tests, since this app knows no characters."""

from html import unescape

from django.urls import reverse
from django.utils.html import strip_tags

from inventory.goods.crafting import new_gear
from inventory.goods.gear import Coins, Loadout
from inventory.goods.qualities import carried_weight
from inventory.models import Inventory
from inventory.ruletables.cache import current_catalogue
from inventory.services.action import act
from inventory.services.keepers import Bearer, OwnerKeeper, register_keeper
from inventory.services.pack import Pack
from inventory.services.whole import create_inventory, loadout_of


class Wearer(OwnerKeeper):
    size = "medium"

    def bearer(self, loadout):
        capacity = self.inventory.capacity_lb
        limits = capacity and (capacity // 6, capacity // 3, capacity // 2)
        return Bearer(capacity_lb=capacity, load_limits=limits)


class Showcase(Wearer):
    """Anyone may look."""

    def may(self, user, right):
        return right == "view" or super().may(user, right)


register_keeper("wearer", Wearer)
register_keeper("showcase", Showcase)


def gear(type_key, **fields):
    return new_gear(current_catalogue(), type_key, **fields)


def make(user, *items, name="Brunna", kind="wearer", pp=0, gp=0, sp=0, cp=0, **limits):
    items = [gear(item) if isinstance(item, str) else item for item in items]
    return create_inventory(name, user, Loadout(items, Coins(pp, gp, sp, cp)), kind=kind, **limits)


def together(holders, change, **options):
    """Runs one action over several inventories, as the first one's owner."""
    return act(holders[0].inventory.owner, [(each.pk, "manage") for each in holders], change, **options)


class Holder:
    """An inventory as a test sees it: always freshly read, and changed by posting as HTMX does."""

    def __init__(self, inventory, client):
        self.pk, self.client, self.url = inventory.pk, client, inventory.get_absolute_url()

    @property
    def inventory(self):
        return Inventory.objects.get(pk=self.pk)

    @property
    def loadout(self):
        return loadout_of(self.inventory)

    @property
    def purse(self):
        return self.inventory.purse

    @property
    def stacks(self):
        return {item.name: item.quantity for item in self.loadout.items}

    @property
    def slots(self):
        return {item.slot: item.name for item in self.loadout.items if item.slot}

    @property
    def weight(self):
        return carried_weight(self.loadout, current_catalogue())

    def __getitem__(self, name):
        return Pack(self.inventory).named(name)

    def post(self, action, item=None, /, **data):
        args = [self.pk, self[item].id] if item else [self.pk]
        return self.send(reverse(f"inventory:{action}", args=args), data)

    def send(self, url, data=None):
        reply = self.client.post(url, data, headers={"HX-Request": "true"})
        message = reply.text.partition('<div id="messages"')[2].partition(">")[2]
        reply.message = " ".join(unescape(strip_tags(message)).split())
        return reply

    def undo(self):
        deed = self.inventory.ledger.filter(deed__undone=False, deed__is_undo=False).latest("id").deed_id
        return self.send(reverse("inventory:undo", args=[self.pk, deed]))
