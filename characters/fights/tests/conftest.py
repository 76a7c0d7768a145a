import pytest

from characters.fights.tests.table import Table
from inventory.goods.dice import Dice


@pytest.fixture
def table(owner_client, party, ann):
    return Table(owner_client, party)


@pytest.fixture
def dice(monkeypatch):
    """By sides, what a die shows. Any other shows 3."""
    faces = {20: 10}
    monkeypatch.setattr(Dice, "roll", lambda die, rng: die.count * faces.get(die.sides, 3) + die.plus)
    return faces
