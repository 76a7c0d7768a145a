"""Buying and selling, at the store and at a merchant's."""

import pytest

from inventory.goods.gear import Coins
from inventory.models import ItemType
from inventory.services.keepers import spell_source
from inventory.tests.holders import gear
from inventory.tests.traders import buy_from, merchant_for, sell


def test_change_for_a_whetstone_comes_out_of_the_sellers_gain(holder):
    brunna = holder(gp=1)
    merchant = merchant_for(brunna, "whetstone", gp=5)
    assert buy_from(brunna, merchant, "Whetstone").message == "Bought Whetstone from The Anvil for 2 cp."
    assert (brunna.purse, merchant.purse.total_cp) == (Coins(sp=9, cp=8), 502)


@pytest.mark.parametrize(
    ("purse", "key", "left_cp"),
    [({"sp": 1}, "candle", 9), ({"cp": 1}, "candle", 0), ({"gp": 50}, "longsword", 3500)],
)
def test_paying_makes_change(holder, purse, key, left_cp):
    brunna = holder(**purse)
    brunna.post("buy", type=key)
    assert (brunna.purse.total_cp, list(brunna.stacks.values())) == (left_cp, [1])


def test_nine_copper_cannot_buy_a_bedroll(holder):
    brunna = holder(cp=9)
    assert "1 cp is missing" in brunna.post("buy", type="bedroll").message
    assert (brunna.purse, brunna.stacks) == (Coins(cp=9), {})


def test_a_purchase_sent_twice_is_one_dagger_and_it_sells_back_for_half(holder):
    brunna = holder(gp=10)
    merchant = merchant_for(brunna, gear("dagger", quantity=10))
    for _ in range(2):
        buy_from(brunna, merchant, "Dagger", token="page-1")
    assert (brunna.stacks, brunna.purse.total_cp, merchant.stacks) == ({"Dagger": 1}, 800, {"Dagger": 9})
    sell(brunna, "Dagger", to=merchant)
    assert (brunna.stacks, brunna.purse.total_cp, merchant.stacks) == ({}, 900, {"Dagger": 10})
    assert merchant.purse.total_cp == 100


def test_things_sell_at_half_their_current_value_and_trade_goods_at_all_of_it(holder):
    wand = spell_source().item("wand", "cure-light-wounds")
    wand.charges = 20
    brunna = holder("longsword", gear("saffron", name="Saffron"), wand, gear("gem-50", name="Gem"))
    assert [sell(brunna, name).message for name in list(brunna.stacks)] == [
        "Sold Longsword for 7 gp 5 sp.",
        "Sold Saffron for 15 gp.",
        "Sold Wand of cure light wounds for 150 gp.",
        "Sold Gem for 50 gp.",
    ]
    assert brunna.purse.total_cp == 222_50


def test_worn_stock_costs_its_current_value(holder):
    brunna = holder(gp=900)
    buy_from(brunna, merchant_for(brunna, gear("full-plate", hp=24)), "Full plate")
    assert (brunna.purse.total_cp, brunna["Full plate"].hp) == (0, 24)


@pytest.mark.parametrize(
    ("order", "name", "price_gp"),
    [
        ({"type": "longsword", "enhancement": 1, "abilities": ["flaming"]}, "+1 flaming longsword", 8315),
        ({"type": "chain-shirt", "material": "mithral"}, "Mithral chain shirt", 1100),
        ({"type": "longbow-composite", "strength_rating": 2}, "Composite longbow (+2 Str)", 300),
        ({"type": "potion", "spell": "cure-light-wounds", "quantity": 3}, "Potion of cure light wounds", 150),
        ({"type": "wand", "spell": "magic-missile", "charges": 1}, "Wand of magic missile", 750),
        ({"type": "quarterstaff", "enhancement": 1, "other_end": "same"}, "+1/+1 quarterstaff", 4600),
        ({"type": "quarterstaff", "enhancement": 2, "other_end": "1"}, "+2/+1 quarterstaff", 10600),
        ({"type": "arrows", "quantity": 40}, "Arrows", 2),
    ],
)
def test_an_order_costs_what_the_rules_say(holder, order, name, price_gp):
    brunna = holder(gp=price_gp)
    brunna.post("buy", **order)
    assert (list(brunna.stacks), brunna.purse.total_cp) == ([name], 0)


def test_the_store_sells_nothing_illegal_retired_or_not_for_sale(holder):
    brunna = holder(gp=10**6)
    ItemType.objects.filter(pk="torch").update(retired=True)
    orders = [{"type": key} for key in ("torch", "custom", "unarmed-strike", "wand", "nonesuch")]
    for order in [*orders, {"type": "longsword", "abilities": ["flaming"]}]:
        assert brunna.post("buy", **order).status_code == 422, order
    assert brunna.inventory.version == 0


def test_a_short_purse_offers_to_cash_gems_and_then_a_taken_name_offers_a_free_one(holder):
    brunna = holder(gear("gem-50", name="Gem"), gear("longsword", hp=1))
    assert brunna.post("buy", type="longsword").message.endswith("Cash gems to cover it")
    assert brunna.post("buy", type="longsword", accept="cash-gems").message.endswith(
        "Use the name Longsword 2"
    )
    assert brunna.inventory.version == 0
    brunna.post("buy", type="longsword", accept=["cash-gems", "rename"])
    assert (list(brunna.stacks), brunna.purse.total_cp) == (["Longsword", "Longsword 2"], 35_00)


def test_what_cannot_be_carried_is_not_paid_for(holder):
    brunna = holder(gp=200, capacity_lb=20)
    assert "can carry at most 20 lb" in brunna.post("buy", type="scale-mail").message
    assert (brunna.purse.gp, brunna.stacks) == (200, {})


def test_a_merchants_purse_and_stock_run_out(holder):
    brunna = holder("longsword", gp=50)
    merchant = merchant_for(brunna, gear("dagger", quantity=2), "gem-50", gp=7)
    refusal = sell(brunna, "Longsword", to=merchant, accept="cash-gems").message
    assert refusal == "That takes 7 gp 5 sp, and The Anvil has only 7 gp in coin."
    assert buy_from(brunna, merchant, "Dagger", quantity=3).message == "The Anvil has only 2 of Dagger."
    assert brunna.inventory.version == merchant.inventory.version == 0


def test_broken_things_and_full_containers_are_not_sold(holder):
    brunna = holder("backpack", gear("torch", inside=0), gear("dagger", hp=0))
    assert sell(brunna, "Backpack").message == "Empty Backpack before selling it."
    assert sell(brunna, "Dagger").message.startswith("Dagger is broken")


def test_a_merchant_shelves_a_second_worn_sword_under_a_free_name_and_says_so(holder):
    brunna = holder(gear("longsword", hp=1))
    merchant = merchant_for(brunna, "longsword", gp=50)
    assert sell(brunna, "Longsword", to=merchant).message.endswith("is called Longsword 2.")


def test_nobody_pays_more_or_gets_less_than_they_were_shown(holder):
    brunna = holder("longsword", gp=50)
    merchant = merchant_for(brunna, "dagger")
    assert "now costs 2 gp" in buy_from(brunna, merchant, "Dagger", quoted_cp=100).message
    assert "now costs 2 gp" in brunna.post("buy", type="dagger", quoted_cp=100).message
    assert "now sells for 7 gp 5 sp" in sell(brunna, "Longsword", quoted_cp=800).message
    assert brunna.inventory.version == 0


def test_a_purchase_is_undone_on_both_sides(holder):
    brunna = holder(gp=5)
    merchant = merchant_for(brunna, gear("dagger", quantity=2))
    before = brunna.loadout, merchant.loadout
    buy_from(brunna, merchant, "Dagger")
    assert merchant.inventory.ledger.latest("id").text == "Sold Dagger to Brunna for 2 gp."
    brunna.undo()
    assert (brunna.loadout, merchant.loadout) == before


def test_a_fellow_players_pack_is_no_shop(holder, stranger):
    brunna, osk = holder("torch", gp=5), holder("dagger", user=stranger, kind="fellow", name="Osk", gp=5)
    assert "Osk is not a merchant" in buy_from(brunna, osk, "Dagger").message
    assert "Osk is not a merchant" in sell(brunna, "Torch", to=osk).message


def test_gems_of_one_stack_are_cashed_together(holder):
    brunna = holder(gear("gem-10", name="Gem", quantity=3))
    assert brunna.post("buy", type="longsword", accept="cash-gems").message.endswith(
        "gp. Cashed Gem ×2 for 20 gp."
    )
