"""Merchants and fellow players for tests, and the requests that the Buy and trade panel sends."""

import re
from html import unescape

from django.utils.html import strip_tags

from inventory.models import Merchant, Offer
from inventory.services.keepers import register_keeper
from inventory.tests.holders import Holder, Wearer, make


class Fellow(Wearer):
    """Anyone may make it offers, as in a party."""

    def may(self, user, right):
        return right == "trade" or super().may(user, right)


register_keeper("fellow", Fellow)


def make_merchant(user, *items, kind="weaponsmith", settlement="town", **purse):
    inventory = make(user, *items, name="The Anvil", kind="merchant", **purse)
    Merchant.objects.create(inventory=inventory, kind_id=kind, settlement_id=settlement)
    return inventory


def merchant_for(holder, *items, **options):
    return Holder(make_merchant(holder.inventory.owner, *items, **options), holder.client)


def words_of(reply):
    return " ".join(unescape(strip_tags(reply.text.replace("<td", " <td"))).split())


def look_at(holder, path, **query):
    return holder.client.get(f"{holder.url}{path}/", query, headers={"HX-Request": "true"})


def buy_from(buyer, merchant, name, **data):
    return buyer.post("buy-from", **{"with": merchant.pk, "item": merchant[name].id, **data})


def sell(seller, name, to=None, **data):
    return seller.post("sell", **{"with": to.pk if to else "", "item": seller[name].id, **data})


def picks(mine, theirs, give=(), get=(), **data):
    """Each pick is a name, or a name and a count."""
    data["with"] = theirs.pk
    for side, holder, picked in (("give", mine, give), ("get", theirs, get)):
        picked = [(pick, "") if isinstance(pick, str) else pick for pick in picked]
        data[side] = [holder[name].id for name, _ in picked]
        data[f"{side}_count"] = [count for _, count in picked]
    return data


def compared(mine, theirs, **chosen):
    return as_shown(mine, picks(mine, theirs, **chosen))


def as_shown(mine, data):
    """What the Trade button would send, once the two sides have been compared."""
    seen = re.search(r'name="seen" value="(\w+)"', look_at(mine, "trade", **data).text)
    return data | {"seen": seen[1] if seen else ""}


def trade(mine, theirs, **chosen):
    return mine.post("propose", **compared(mine, theirs, **chosen))


def ask_for_match(mine, theirs, pick):
    return mine.post("match", **picks(mine, theirs, give=[pick]))


def answer(holder, verb, offer_id=None, **data):
    return holder.send(f"{holder.url}offers/{offer_id or Offer.objects.latest('pk').pk}/{verb}/", data)
