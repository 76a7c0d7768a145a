from inventory.goods.gear import Coins
from inventory.tests.holders import gear


def test_coins_are_added_by_typed_amount_or_by_coin(holder):
    brunna = holder()
    assert brunna.post("coins", amount="12 gp 5 sp").message == "Added 12 gp 5 sp."
    brunna.post("coins", amount="37", coin="cp")
    assert brunna.purse == Coins(gp=12, sp=5, cp=37)


def test_the_purse_shows_each_coin_and_the_total(holder):
    brunna = holder(cp=37)
    page = brunna.client.get(brunna.url).text
    assert "<b>37</b> cp" in page
    assert "3 sp 7 cp in all" in page


def test_removing_more_than_there_is_says_how_much_is_missing(holder):
    brunna = holder(gp=5)
    assert "2 gp is missing" in brunna.post("coins", amount="7", direction="remove").message
    brunna.post("coins", amount="3 cp", direction="remove")
    assert brunna.purse == Coins(gp=4, sp=9, cp=7)


def test_in_9_fifty_coins_weigh_a_pound_unless_that_is_turned_off(holder):
    brunna = holder(pp=10, gp=240, sp=150, cp=100)
    assert (brunna.purse.total_cp, brunna.weight) == (356_00, 10)
    brunna.post("coin-weight", weigh="off")
    assert brunna.weight == 0


def test_small_coins_change_up(holder):
    brunna = holder(pp=1, gp=9, sp=25, cp=13)
    brunna.post("change-up", coin="gp")
    assert brunna.purse == Coins(1, 11, 6, 3)
    brunna.post("change-up", coin="pp")
    assert brunna.purse == Coins(2, 1, 6, 3)


def test_gems_are_bought_and_cashed_at_full_value(holder):
    brunna = holder(gp=120)
    assert "30 gp is missing" in brunna.post("buy-gems", gem="gem-50", quantity=3).message
    assert "and 100 gp in gems" in brunna.post("buy-gems", gem="gem-50", quantity=2).text
    brunna.post("cash", "Gem (50 gp)", quantity=1)
    assert (brunna.purse, brunna.stacks) == (Coins(gp=70), {"Gem (50 gp)": 1})


def test_only_gems_are_exchanged_at_full_value(holder):
    brunna = holder("longsword", gp=100)
    assert brunna.post("cash", "Longsword").status_code == 409
    assert brunna.post("buy-gems", gem="dagger", quantity=1).status_code == 422


def test_when_coins_run_short_one_click_cashes_no_more_gems_than_it_takes(holder):
    brunna = holder(gear("gem-10", quantity=2), gear("gem-100", quantity=3), "gem-5000", gp=5)
    assert "Cash gems" in brunna.post("coins", amount="60", direction="remove").message
    assert brunna.purse == Coins(gp=5)
    brunna.post("coins", amount="60", direction="remove", accept="cash-gems")
    assert (brunna.purse, list(brunna.stacks.values())) == (Coins(gp=45), [2, 2, 1])


def test_gems_that_would_not_cover_it_are_not_offered(holder):
    assert "Cash gems" not in holder("gem-10").post("coins", amount="11", direction="remove").message
