"""A game master (`owner`), and two players with a character each."""

import pytest

from characters.parties import membership
from characters.tests.factories import CharacterFactory
from characters.tests.parties.table import seat_in


@pytest.fixture
def party(owner):
    return membership.start(owner, "Grey Company")


@pytest.fixture
def ann(party):
    return seat_in(party, CharacterFactory(name="Ann"))


@pytest.fixture
def bo(party, ann):
    return seat_in(party, CharacterFactory(name="Bo"))


@pytest.fixture
def ann_client(client_for, ann):
    return client_for(ann.owner)


@pytest.fixture
def bo_client(client_for, bo):
    return client_for(bo.owner)
