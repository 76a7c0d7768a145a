import pytest
from hypothesis.stateful import run_state_machine_as_test

from inventory.services.tests.economy import SETTINGS, Economy
from inventory.services.tests.loot_economy import LootEconomy
from inventory.services.tests.market_economy import MarketEconomy


@pytest.mark.slow
def test_random_operations_conserve_coins_and_items_and_the_ledger_explains_every_balance(db):
    run_state_machine_as_test(Economy, settings=SETTINGS)


@pytest.mark.slow
def test_so_do_buying_selling_and_trading_among_them(db):
    run_state_machine_as_test(MarketEconomy, settings=SETTINGS)


@pytest.mark.slow
def test_so_do_actions_on_many_items_wishes_and_unidentified_items(db):
    run_state_machine_as_test(LootEconomy, settings=SETTINGS)
