"""Browsing the store: its shelves, its advice, the basket, and what a game master allows of it."""

import pytest

from characters.generator.generate import generate
from characters.generator.monsters import make_monster
from characters.generator.request import Request
from characters.generator.shopping.advice import good_buys
from characters.models import Character
from characters.parties.tests.table import HTMX, item_id, names_in, post, purse_of
from characters.storage import database
from inventory.forms.trade import SOLD_KINDS
from inventory.goods.gear import Coins, Gear, Loadout
from inventory.goods.pricing import price_cp
from inventory.goods.qualities import weight_lb
from inventory.services.keepers import Difference
from inventory.services.preview import Preview
from inventory.views.store import SHELVES


def at(character, path):
    return f"{character.inventory.get_absolute_url()}{path}"


def send(client, character, path, **data):
    return client.post(at(character, path), data, headers=HTMX)


def test_the_store_opens_on_a_shelf_for_every_kind(ann, ann_client):
    assert list(SHELVES) == SOLD_KINDS
    assert "store/?kind=wondrous" in ann_client.get(at(ann, "store/")).text
    assert "Buckler" in ann_client.get(at(ann, "store/?kind=shield")).text


def test_a_basket_buys_all_at_once_and_is_undone_at_once(ann, ann_client):
    had = names_in(ann.inventory_id)
    for key, count in (("torch", 10), ("rope-silk", 1)):
        for _ in range(2):
            send(ann_client, ann, "store/basket/add/", type=key, quantity=count, token="one")
    assert "Buy all for 10 gp 1 sp" in ann_client.get(at(ann, "store/basket/")).text
    assert send(ann_client, ann, "store/basket/buy/", quoted_cp=1000).status_code == 409
    send(ann_client, ann, "store/basket/buy/", quoted_cp=1010)
    assert len(names_in(ann.inventory_id) - had) == 2
    assert purse_of(ann.inventory_id).total_cp == 100_00 - 10_10
    assert not ann.inventory.basket.exists()
    send(ann_client, ann, f"undo/{ann.inventory.ledger.latest('pk').deed_id}/")
    assert (names_in(ann.inventory_id), purse_of(ann.inventory_id).total_cp) == (had, 100_00)


@pytest.mark.parametrize("too_much", [{"type": "full-plate"}, {"type": "barrel", "quantity": 40}])
def test_a_basket_that_is_too_dear_or_heavy_buys_nothing(ann, ann_client, too_much):
    had = names_in(ann.inventory_id)
    send(ann_client, ann, "store/basket/add/", type="torch")
    send(ann_client, ann, "store/basket/add/", **too_much)
    assert send(ann_client, ann, "store/basket/buy/").status_code == 409
    assert (names_in(ann.inventory_id), ann.inventory.basket.count()) == (had, 2)


def test_a_hamlet_sells_nothing_over_its_limit(party, owner_client, ann, ann_client):
    send(ann_client, ann, "store/basket/add/", type="longbow-composite")  # 100 gp
    post(owner_client, party, "store/", store="size:hamlet")  # 75 gp
    assert "Longbow, composite" not in ann_client.get(at(ann, "store/?q=longbow")).text
    for path in ("store/buy/", "store/basket/buy/"):
        assert "nothing dearer than 75 gp" in send(ann_client, ann, path, type="longbow-composite").text
    assert send(ann_client, ann, "store/buy/", type="dagger", quantity=45).status_code == 200


def test_a_closed_store_neither_sells_nor_buys_until_it_opens(party, owner_client, ann, ann_client):
    def try_both():
        armor = item_id(ann.inventory_id, "Breastplate")
        asked = [("store/buy/", {"type": "torch"}), ("sell/item/", {"item": armor})]
        return [send(ann_client, ann, path, **data).status_code for path, data in asked]

    post(owner_client, party, "store/", store="closed")
    assert try_both() == [409, 409]
    post(owner_client, party, "store/", store="open")
    assert try_both() == [200, 200]


def test_advice_is_affordable_and_repeats_no_bonus_that_is_worn(book):
    data = generate(book, Request(race="human", character_class="wizard", level=8, seed=1, wealth=100_00))
    advised = [gear for gear, _ in good_buys(book, data, 17_000_00, 17_000_00)]
    assert advised[0].type == "headband-of-intellect-4"
    assert all(price_cp(gear, book.catalogue) <= 17_000_00 for gear in advised)
    assert not [gear for gear in advised if book.catalogue.type_of(gear).kind == "armor"]
    data.loadout.items.append(Gear(type="headband-of-intellect-4", name="Band", slot="helmet"))
    assert not [gear for gear, _ in good_buys(book, data, 17_000_00, 17_000_00) if "intellect" in gear.type]


def test_advice_says_what_would_change(party, owner_client, ann, ann_client):
    post(owner_client, party, "award/coins/", to=ann.pk, amount="300 pp")
    page = ann_client.get(at(ann, "store/good/")).text
    assert "Cloak of resistance +1" in page
    assert "→" in page


@pytest.mark.parametrize(
    ("creature", "order", "gp", "pounds"),
    [
        ("ogre", {"type": "chain-shirt"}, 200, 50),
        ("centaur", {"type": "chain-shirt"}, 400, 50),
        ("centaur", {"type": "chain-shirt", "enhancement": 1}, 1_550, 50),
        ("centaur", {"type": "chain-shirt", "size": "medium"}, 100, 25),
        ("centaur", {"type": "buckler"}, 60, 10),
        ("wolf", {"type": "chain-shirt"}, 200, 25),
    ],
)
def test_armor_is_priced_for_its_buyers_size_and_shape(
    book, owner, owner_client, creature, order, gp, pounds
):
    data = make_monster(book, creature, seed=1)
    data.loadout = Loadout([], Coins(gp=2_000))
    buyer = database.save_new(owner, data)
    if len(order) == 1:
        assert (
            f">{gp} gp<" in owner_client.get(at(buyer, "store/"), {"q": order["type"].replace("-", " ")}).text
        )
    assert send(owner_client, buyer, "store/buy/", **order).status_code == 200
    loadout = database.data_of(Character.objects.get(pk=buyer.pk)).loadout
    assert (2_000_00 - loadout.purse.total_cp, weight_lb(loadout.items[0], book.catalogue)) == (
        gp * 100,
        pounds,
    )


def test_advice_on_a_rod_does_not_give_a_lost_attack_as_its_gain():
    lost, gained = Difference("Attack with Quarterstaff", "+3, 1d6", ""), Difference("AC", "16", "17")
    assert Preview([lost, gained], ["Quarterstaff"], "").changes == [gained]
