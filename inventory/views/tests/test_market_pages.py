"""The screens of the Buy and trade panel, and what holds for all of its requests."""

import re
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from inventory import urls
from inventory.models import ItemType
from inventory.services import store
from inventory.tests.holders import gear
from inventory.tests.traders import ask_for_match, compared, look_at, merchant_for, words_of

SCREENS = {"store", "good-for-you", "basket", "order", "selling", "nearby-merchants", "shop", "look", "trade"}
ROUTES = [pattern.name for pattern in urls.market_patterns]
BAD_VALUES = ["-1", "1.5", "0", "9" * 5000, str(2**70), "lots", "²", "\0", "<b>x"]


def address(holder, route):
    return reverse(f"inventory:{route}", args=[holder.pk, *[1] * (route in ("accept", "decline"))])


def found(holder, **query):
    return [
        unescape(name)
        for name in re.findall(r'id="ware-\d+"[^>]*>([^<]+)', look_at(holder, "store", **query).text)
    ]


def test_the_store_has_everything_for_sale_and_every_spell_that_fits(db, book):
    wares = store.wares()
    assert {ware.type.key for ware in wares} == {
        *ItemType.objects.filter(for_sale=True).values_list("pk", flat=True),
        *("potion", "scroll", "wand"),
    }
    assert {ware.gear.spell for ware in wares if ware.type.key == "scroll"} == set(book.spells)


def test_search_puts_the_closest_name_first(holder):
    brunna = holder()
    assert found(brunna, q="DAGGER")[0] == "Dagger"
    assert found(brunna, q="cure potion light") == ["Potion of cure light wounds"]
    assert found(brunna, q="wand bulls") == ["Wand of bull's strength"]


def test_filters_narrow_the_store(holder):
    brunna = holder("gem-10")
    assert found(brunna, kind="armor", affordable="on") == ["Leather armor", "Padded armor"]
    assert (
        found(brunna, kind="armor", least="600", most="1,500 gp", q="plate", order="dear")[0] == "Full plate"
    )
    assert "Lowest price: An amount cannot be negative." in words_of(look_at(brunna, "store", least="-1"))
    assert not set(found(brunna)) & set(found(brunna, page=2))


def test_house_rules_are_marked(holder):
    brunna = holder()
    assert look_at(brunna, "store", kind="helmet").text.count("House rule") == 3
    assert "House rule" not in look_at(brunna, "store", kind="shield").text


def test_an_edited_price_reaches_the_store(holder):
    brunna = holder()
    assert found(brunna, q="torch", most="1 cp") == ["Torch"]
    ItemType.objects.filter(pk="torch").update(price_cp=2)
    assert found(brunna, q="torch", most="1 cp") == []


def test_an_order_that_breaks_a_rule_says_which_and_has_no_buy_button(holder):
    page = look_at(holder(), "store/order", type="longsword", abilities="flaming")
    assert "Flaming needs an enhancement bonus of at least +1." in page.text
    assert "Buy for" not in page.text


def test_no_screen_takes_more_queries_for_more_rows(holder):
    brunna = holder("longsword", "dagger")
    merchant = merchant_for(brunna, "dagger", "greatsword")
    ask_for_match(brunna, merchant, "Longsword")

    def queries(search):
        with CaptureQueriesContext(connection) as captured:
            for path in ("store", "sell", "merchants", "shop", "trade"):
                assert look_at(brunna, path, q=search, **{"with": merchant.pk}).status_code == 200
            look_at(brunna, "trade")
            brunna.client.get("/merchants/")
        return len(captured)

    queries("")
    few = queries("dagger")
    for key in ("torch", "flail", "sack"):
        merchant.post("add-loot", type=key)
        brunna.post("add-loot", type=key)
        ask_for_match(brunna, merchant_for(brunna, "dagger"), "Longsword")
    assert queries("") == few


def test_a_stranger_gets_404_and_no_action_answers_a_get(holder, stranger_client, client):
    brunna = holder("dagger")
    for route in ROUTES:
        for visitor in (stranger_client, client):
            send = visitor.get if route in SCREENS else visitor.post
            assert send(address(brunna, route)).status_code == 404, route
        assert route in SCREENS or brunna.client.get(address(brunna, route)).status_code == 405


@pytest.mark.parametrize("kind", ["merchant", "wearer"])
def test_someone_elses_inventory_is_neither_shown_nor_touched(holder, stranger, kind):
    brunna, theirs = holder("longsword", gp=50), holder("flail", user=stranger, kind=kind, name="Osk", gp=50)
    data = {"with": theirs.pk, "item": theirs["Flail"].id, "give": brunna["Longsword"].id}
    for route in ("selling", "shop", "look", "trade"):
        page = brunna.client.get(address(brunna, route), data)
        assert page.status_code == 404 and "Osk" not in page.text
    for route in ("sell", "buy-from", "restock-shop", "propose", "match"):
        assert brunna.post(route, **data).status_code == 409
    assert brunna.post("sell", item=theirs["Flail"].id).status_code == 409
    assert brunna.inventory.version == theirs.inventory.version == 0


@pytest.mark.parametrize("bad", BAD_VALUES, ids=range(len(BAD_VALUES)))
def test_bad_amounts_and_ids_change_nothing(holder, bad):
    brunna = holder(gear("torch", quantity=5), gp=50)
    merchant = merchant_for(brunna, gear("dagger", quantity=5), gp=50)
    swap = compared(brunna, merchant, give=["Torch"], get=["Dagger"])
    requests = {
        "buy": ({"type": "longsword"}, ["type", "quantity", "size", "material", "enhancement", "abilities"]),
        "buy-from": ({"with": merchant.pk, "item": merchant["Dagger"].id}, ["with", "item", "quantity"]),
        "sell": ({"with": merchant.pk, "item": brunna["Torch"].id}, ["with", "item", "quantity"]),
        "propose": (swap, ["with", "give", "get", "give_count", "get_count", "seen"]),
        "match": (swap, ["with", "give", "give_count"]),
    }
    for route, (good, fields) in requests.items():
        for field in fields:
            assert brunna.post(route, **good | {field: bad}).status_code in (409, 422), (route, field)
    assert brunna.inventory.version == merchant.inventory.version == 0


@pytest.mark.parametrize("bad", BAD_VALUES, ids=range(len(BAD_VALUES)))
def test_every_screen_survives_any_query(holder, bad):
    brunna = holder("torch")
    names = (
        "q page kind least most order quantity size spell item give give_count give_coins get more replaces"
    )
    query = dict.fromkeys(names.split(), bad) | {"with": merchant_for(brunna, "dagger").pk, "type": "wand"}
    for route in SCREENS:
        page = brunna.client.get(address(brunna, route), query)
        assert page.status_code == 200 and "<b>x" not in page.text, route
