import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inventory.goods import money
from inventory.goods.gear import Coins

counts = st.integers(0, 300)
purses = st.builds(Coins, counts, counts, counts, counts)


@pytest.mark.parametrize(
    ("purse", "price_cp", "left"),
    [
        pytest.param(Coins(gp=1), 2, Coins(sp=9, cp=8), id="IN-1"),
        pytest.param(Coins(sp=1), 1, Coins(cp=9), id="IN-2 with change"),
        pytest.param(Coins(cp=1), 1, Coins(), id="IN-2 exactly"),
        pytest.param(Coins(gp=50), 1500, Coins(gp=35), id="IN-2 longsword"),
        (Coins(pp=1, sp=5), 200, Coins(gp=8, sp=5)),
        (Coins(pp=2), 1, Coins(pp=1, gp=9, sp=9, cp=9)),
    ],
)
def test_paying_makes_change(purse, price_cp, left):
    assert money.pay(purse, price_cp) == left


def test_in_2_nine_copper_cannot_pay_a_silver():
    with pytest.raises(ValueError, match="9 cp cannot pay 1 sp"):
        money.pay(Coins(cp=9), 10)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(purses, purses)
def test_paying_takes_exactly_the_amount_and_leaves_no_negative_coin(one, other):
    price, purse = sorted([one, other], key=lambda coins: coins.total_cp)
    for left in (money.pay(purse, price.total_cp), money.remove(purse, price)):
        assert left.total_cp == purse.total_cp - price.total_cp
        assert min(money.counts(left).values()) >= 0


def test_removing_named_coins_takes_those_coins():
    assert money.remove(Coins(gp=5, sp=30), Coins(sp=20)) == Coins(gp=5, sp=10)


@pytest.mark.parametrize(
    ("text", "coins"),
    [
        ("12 gp 5 sp", Coins(gp=12, sp=5)),
        ("1,250", Coins(gp=1250)),
        ("12.5gp", Coins(gp=12, sp=5)),
        ("3PP,4cp", Coins(pp=3, cp=4)),
        ("2gp5sp", Coins(gp=2, sp=5)),
        (" 7 gold and 2 silver ", Coins(gp=7, sp=2)),
        (".07", Coins(cp=7)),
    ],
)
def test_amounts_are_read_as_players_write_them(text, coins):
    assert money.parse_coins(text) == coins


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("-5", "negative"),
        ("1.5 cp", "finer than a copper"),
        ("0.001", "finer than a copper"),
        ("9" * 30, "at most"),
        *[
            (text, "Write an amount")
            for text in ("", "lots", "12,5", "1e9", "5 sp 3", "5 xp", "1 2", "²", "9" * 9000)
        ],
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_amount_names_its_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        money.parse_amount(text)


def test_prices_read_in_gold_silver_and_copper():
    assert [money.format_cp(cp) for cp in (0, 37, 750, 125_001)] == [
        "0 gp",
        "3 sp 7 cp",
        "7 gp 5 sp",
        "1,250 gp 1 cp",
    ]
