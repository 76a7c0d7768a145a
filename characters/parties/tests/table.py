"""Setting a table up, and looking at it."""

from collections import Counter

from characters.models import Member
from characters.parties import membership
from characters.tests.factories import CharacterFactory
from inventory.goods.gear import Coins
from inventory.models import Inventory, Item
from inventory.services import moving, offers, purse, swapping
from inventory.services.action import act

HTMX = {"HX-Request": "true"}


def seat_in(party, character):
    membership.join(character.owner, party, character)
    return character


def npc_in(party, name="Grask"):
    character = CharacterFactory(owner=party.game_master, name=name)
    Member.objects.create(party=party, character=character, npc=True)
    return character


def stock(party, *gear, **coins):
    def fill(stash):
        purse.receive_coins(stash, Coins(**coins))
        for each in gear:
            moving.add(stash, each)

    act(party.game_master, [(party.stash_id, "manage")], fill)


def post(client, party, path, **data):
    return client.post(f"{party.get_absolute_url()}{path}", data, headers=HTMX)


def item_id(inventory_id, name):
    return Item.objects.get(inventory=inventory_id, name=name).pk


def names_in(inventory_id):
    return set(Item.objects.filter(inventory=inventory_id).values_list("name", flat=True))


def purse_of(inventory_id):
    return Inventory.objects.get(pk=inventory_id).purse


def everything():
    """All the copper in the world, and how many there are of each type of item."""
    items = Counter()
    for kind, quantity in Item.objects.values_list("type", "quantity"):
        items[kind] += quantity
    return sum(each.purse.total_cp for each in Inventory.objects.all()), items


def offer_to_buy(buyer, seller, name, gp):
    """Returns the offer's id."""

    def propose(mine, theirs):
        gives = swapping.side_of(mine, [], Coins(gp=gp))
        gets = swapping.side_of(theirs, [(theirs.named(name).id, None)], Coins())
        offers.propose(buyer.owner, mine, theirs, swapping.draw_up(theirs, gives, gets))

    act(buyer.owner, [(buyer.inventory_id, "manage"), (seller.inventory_id, "trade")], propose)
    return offers.offers_of(buyer.inventory_id).first().pk
