"""A clean audit only means something if a damaged database fails it."""

from types import SimpleNamespace

import pytest

from benchmarks import audit
from characters.tests.factories import CharacterFactory
from inventory.models import Deed, Inventory, Item, LedgerLine


@pytest.fixture
def player(owner, owner_client):
    character = CharacterFactory(owner=owner)
    pack = character.inventory.get_absolute_url()
    owner_client.post(f"{pack}store/buy/", {"type": "dagger", "quantity": 1, "token": "once"})
    return SimpleNamespace(sheets=[character.get_absolute_url()], actions=1)


def test_an_untouched_database_has_no_faults(player):
    assert list(audit.faults([player])) == []


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        (lambda: Inventory.objects.update(gp=100), "holds 10000 cp, and its ledger says 9800"),
        (lambda: LedgerLine.objects.filter(change_cp=-200).update(balance_cp=1), "changes sum to 9800"),
        (lambda: Item.objects.filter(type="longsword").delete(), "holds 3 items, and its ledger says 4"),
        (lambda: Item.objects.filter(type="dagger").update(quantity=2), "holds item"),
        (lambda: Deed.objects.update(inventory_count=2), "has 1 of its 2 ledger lines"),
        (lambda: Deed.objects.update(token=None), "told of 1 actions, and the ledger has 0"),
        (lambda: Inventory.objects.all().delete(), "given 1 characters, and 0 of them are stored"),
    ],
)
def test_damage_is_found(player, damage, fault):
    damage()
    assert fault in " ".join(audit.faults([player]))
