"""Trades that are settled at once: between one's own inventories, and with a merchant."""

from inventory.goods.gear import Coins
from inventory.models import Hold
from inventory.services.keepers import spell_source
from inventory.tests.holders import gear
from inventory.tests.traders import (
    answer,
    ask_for_match,
    buy_from,
    compared,
    look_at,
    merchant_for,
    picks,
    trade,
    words_of,
)


def test_a_backpack_goes_with_its_contents_and_naming_them_too_makes_no_more(holder):
    brunna = holder("backpack", gear("dagger", inside=0), gear("torch", quantity=3, inside=0))
    osk = holder(name="Osk")
    assert (
        trade(brunna, osk, give=["Dagger", "Backpack"]).message == "Handed Backpack and its contents to Osk."
    )
    assert (brunna.stacks, osk.stacks, osk.weight) == ({}, {"Backpack": 1, "Dagger": 1, "Torch": 3}, 6)


def test_part_of_a_stack_is_traded_but_never_more_than_there_is(holder):
    brunna, osk = holder(gear("torch", quantity=15)), holder(name="Osk")
    assert trade(brunna, osk, give=[("Torch", 10), ("Torch", 10)]).message == "Brunna has only 15 of Torch."
    trade(brunna, osk, give=[("Torch", 3)])
    assert (brunna.stacks, osk.stacks) == ({"Torch": 12}, {"Torch": 3})


def test_only_things_alike_share_a_stack_and_the_receiver_is_shown_the_free_name(holder):
    wand, used = (spell_source().item("wand", "light") for _ in range(2))
    used.charges = 12
    brunna, osk = holder("greatsword", wand), holder(gear("greatsword", enhancement=1), used, name="Osk")
    both = ["+1 greatsword", "Wand of light"]
    assert trade(brunna, osk, get=both).message.endswith("Use the name Wand of light 2")
    assert "is called Wand of light 2." in trade(brunna, osk, get=both, accept="rename").message
    assert list(brunna.stacks) == ["Greatsword", "Wand of light", "+1 greatsword", "Wand of light 2"]


def test_things_of_one_name_swap_without_a_rename_and_coins_go_as_typed(holder):
    brunna, osk = holder(gear("dagger", hp=1), pp=2), holder("dagger", name="Osk")
    trade(brunna, osk, give=["Dagger"], get=["Dagger"], give_coins="1 pp 5 sp")
    assert (brunna["Dagger"].hp, osk["Dagger"].hp) == (None, 1)
    assert (brunna.purse.total_cp, osk.purse) == (950, Coins(pp=1, sp=5))


def test_comparing_shows_their_current_value_less_mine(holder):
    brunna, osk = holder("longsword"), holder(gear("full-plate", hp=24), name="Osk")
    page = look_at(brunna, "trade", **picks(brunna, osk, give=["Longsword"], get=["Full plate"]))
    assert "Brunna would be 885 gp ahead." in words_of(page)
    page = look_at(osk, "trade", **picks(osk, brunna, get=["Longsword"], give=["Full plate"]))
    assert "Osk would be 885 gp behind." in words_of(page)


def test_a_merchant_takes_a_swap_in_its_favor_and_otherwise_asks_the_difference(holder):
    brunna = holder("longsword", gp=50)
    merchant = merchant_for(brunna, "dagger", "greatsword")
    trade(brunna, merchant, give=["Longsword"], get=["Dagger"])
    assert (brunna.stacks, brunna.purse.gp) == ({"Dagger": 1}, 50)
    reply = trade(brunna, merchant, give=["Dagger"], get=["Greatsword"])
    assert reply.message == "Traded Dagger and 48 gp to The Anvil for Greatsword."
    assert (brunna.purse.gp, merchant.purse.gp) == (2, 48)


def test_a_swap_is_no_way_to_sell_at_full_value(holder):
    brunna = holder("longsword")
    merchant = merchant_for(brunna, gp=50)
    assert "Sell to it instead" in trade(brunna, merchant, give=["Longsword"], get_coins="15").message


def test_a_trade_that_fails_anywhere_moves_nothing(holder):
    brunna = holder("full-plate", "backpack", gear("dagger", hp=0, inside=1), gp=1)
    osk = holder("torch", name="Osk", capacity_lb=30)
    assert "can carry at most" in trade(brunna, osk, give=["Full plate"], get=["Torch"]).message
    assert "1 gp is missing" in trade(brunna, osk, get=["Torch"], give_coins="2").message
    assert "has only 0 gp" in trade(brunna, osk, get_coins="2").message
    assert "Take it out of Backpack first" in trade(brunna, osk, give=["Backpack"]).message
    assert brunna.inventory.version == osk.inventory.version == 0


def test_goods_that_changed_after_they_were_compared_are_not_traded(holder):
    brunna, osk = holder("dagger"), holder("longsword", name="Osk")
    shown = compared(brunna, osk, give=["Dagger"], get=["Longsword"])
    osk.post("damage", "Longsword", points=1)
    assert "changed since you compared" in brunna.post("propose", **shown).message


def test_the_closest_match_is_the_best_current_value_strictly_under_the_new_price(holder):
    brunna = holder(gear("longsword", hp=1))  # 15 gp new
    stock = ["scimitar", "battleaxe", gear("rapier", hp=0), gear("mace-heavy", quantity=3), "greatsword"]
    osk = holder(*stock, name="Osk")
    assert ask_for_match(brunna, osk, "Longsword").message == "For Longsword, Osk pulled out Heavy mace."
    answer(brunna, "accept")
    assert (brunna.stacks, osk.stacks["Heavy mace"], osk["Longsword"].hp) == ({"Heavy mace": 1}, 2, 1)


def test_there_may_be_no_match(holder):
    brunna, osk = holder("dagger"), holder("dagger", name="Osk")
    assert ask_for_match(brunna, osk, "Dagger").message.startswith("Osk has nothing worth less than 2 gp")


def test_a_pulled_out_item_waits_on_the_table_until_it_is_declined(holder):
    brunna = holder("longsword", gp=50)
    merchant = merchant_for(brunna, gear("dagger", quantity=3))
    before = merchant.loadout
    ask_for_match(brunna, merchant, "Longsword")
    assert "on the table" in buy_from(brunna, merchant, "Dagger").message
    assert "on the table" in merchant.post("damage", "Dagger", points=1).message
    for side in (brunna, merchant):
        assert "Decline" in side.client.get(side.url, follow=True).text
    assert answer(brunna, "decline").message.endswith("Dagger went back.")
    assert (merchant.loadout, merchant["Dagger"].hold) == (before, None)
    assert answer(brunna, "accept", 1).message == "That offer is no longer open."


def test_a_merchant_asks_the_difference_for_a_match_that_is_worth_more_than_the_worn_offer(holder):
    brunna = holder(gear("longsword", hp=1), gp=7)  # worth 3 gp
    merchant = merchant_for(brunna, "battleaxe")
    ask_for_match(brunna, merchant, "Longsword")
    assert answer(brunna, "accept").message == "Traded Longsword and 7 gp to The Anvil for Battleaxe."


def test_asking_again_puts_the_first_match_back(holder):
    brunna, osk = holder("longsword", "flail"), holder("dagger", "battleaxe", name="Osk")
    ask_for_match(brunna, osk, "Longsword")
    ask_for_match(brunna, osk, "Flail")
    assert (osk["Battleaxe"].hold, osk["Dagger"].hold) == (None, Hold.objects.get().pk)


def test_an_accepted_match_is_undone_with_nothing_back_on_the_table(holder):
    brunna, osk = holder("longsword"), holder("dagger", name="Osk")
    before = brunna.loadout, osk.loadout
    ask_for_match(brunna, osk, "Longsword")
    answer(brunna, "accept")
    brunna.undo()
    assert ((brunna.loadout, osk.loadout), osk["Dagger"].hold) == (before, None)


def test_deleting_whoever_asked_frees_the_match(holder):
    brunna, osk = holder("longsword"), holder("dagger", name="Osk")
    ask_for_match(brunna, osk, "Longsword")
    brunna.inventory.delete()
    assert (osk["Dagger"].hold, Hold.objects.count()) == (None, 0)
