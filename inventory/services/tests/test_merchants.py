"""Rolling, restocking and deleting merchants."""

from random import Random

import pytest

from inventory.goods import crafting, pricing
from inventory.models import Hold, Merchant, MerchantKind, SettlementSize
from inventory.services.stocking import roll_purse_cp, roll_stock
from inventory.tests.holders import Holder, gear
from inventory.tests.traders import ask_for_match, look_at, merchant_for, sell, words_of

TOWN_SMITH = {"kind": "weaponsmith", "settlement": "town"}


def test_every_kind_stocks_legal_goods_of_its_own_that_the_settlement_can_afford(db, catalogue):
    dice, worn, improved = Random(1), 0, 0
    for kind in MerchantKind.objects.all():
        for settlement in SettlementSize.objects.all():
            stock = roll_stock(kind, settlement, catalogue, dice)
            assert 0 < len(stock) <= settlement.stock, (kind, settlement)
            assert len({item.name for item in stock}) == len(stock)
            usual_cp = settlement.purse_cp * kind.purse_percent / 100
            assert usual_cp / 2 - 100 < roll_purse_cp(kind, settlement, dice) <= usual_cp * 1.5
            for item in stock:
                row, price = catalogue.types[item.type], pricing.price_cp(item, catalogue)
                assert row.kind in kind.sells and (kind.sells_magic or not row.magic)
                assert 0 < price <= settlement.price_limit_cp
                assert not item.broken and not crafting.crafting_problems(item, catalogue)
                worn += pricing.value_cp(item, catalogue) < price
                improved += bool(item.enhancement)
    assert worn and improved


def test_one_click_rolls_one_merchant_for_a_new_visitor(client, db):
    replies = [client.post("/merchants/roll/", TOWN_SMITH | {"token": "page-1"}) for _ in range(2)]
    merchant = Merchant.objects.get()
    assert {reply.url for reply in replies} == {merchant.get_absolute_url()}
    assert merchant.inventory.items.count() == 24
    assert str(merchant) in words_of(client.get("/merchants/"))


@pytest.mark.parametrize("kind", ["", "nonesuch", "\0", "x" * 5000])
def test_an_unknown_kind_rolls_nothing(client, db, kind):
    assert "Kind:" in client.post("/merchants/roll/", TOWN_SMITH | {"kind": kind}, follow=True).text
    assert not Merchant.objects.exists()


def test_an_owner_can_keep_only_so_many(owner_client, settings):
    settings.MOST_OWNED = 1
    assert [owner_client.post("/merchants/roll/", TOWN_SMITH).status_code for _ in range(2)] == [302, 429]


def test_a_merchant_is_its_makers_alone(holder, stranger, stranger_client):
    merchant = merchant_for(holder(), "dagger")
    page = f"/merchants/{merchant.pk}/"
    assert stranger_client.get(page).status_code == 404
    assert {stranger_client.post(page + action).status_code for action in ("restock/", "delete/")} == {404}
    assert "The Anvil" not in stranger_client.get("/merchants/").text
    osk = Holder(holder(user=stranger).inventory, stranger_client)
    assert "The Anvil" not in look_at(osk, "merchants").text + look_at(osk, "trade").text


def test_restocking_replaces_what_was_rolled_keeps_what_was_sold_and_clears_the_table(holder):
    brunna = holder("longsword", "backpack")
    merchant = merchant_for(brunna, gear("torch", generated=True), gp=1)
    sell(brunna, "Backpack", to=merchant)
    ask_for_match(brunna, merchant, "Longsword")
    before = merchant.loadout
    assert brunna.post("restock-shop", **{"with": merchant.pk}).message.startswith(
        "Restocked The Anvil: 24 new"
    )
    assert ("Torch" in merchant.stacks, merchant["Backpack"].hold, Hold.objects.count()) == (False, None, 0)
    assert merchant.purse.total_cp >= 1250_00
    merchant.undo()
    assert merchant.loadout == before


def test_deleting_a_merchant_closes_its_offers_and_takes_nothing_of_the_customers(holder):
    brunna = holder("longsword")
    merchant = merchant_for(brunna, "dagger")
    ask_for_match(brunna, merchant, "Longsword")
    assert "Deleted The Anvil." in brunna.client.post(f"/merchants/{merchant.pk}/delete/", follow=True).text
    assert (brunna.stacks, Hold.objects.count()) == ({"Longsword": 1}, 0)
    assert "no longer there" in words_of(look_at(brunna, "shop", **{"with": merchant.pk}))


def test_only_a_merchant_is_restocked_or_deleted_as_one(holder):
    brunna = holder("dagger")
    assert brunna.send(f"/merchants/{brunna.pk}/restock/").message == "Brunna is not a merchant."
    assert brunna.send(f"/merchants/{brunna.pk}/delete/").status_code == 404
