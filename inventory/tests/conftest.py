import pytest

from inventory.rule_cache import current_catalogue
from inventory.tests.cast import Holder, make


@pytest.fixture
def catalogue(book):
    return book.catalogue


@pytest.fixture
def holder(owner, owner_client):
    """`holder("dagger", gear("torch", quantity=3), gp=5)` is a Medium wearer of the owner's, holding those."""
    current_catalogue()

    def with_these(*items, user=owner, **options):
        return Holder(make(user, *items, **options), owner_client)

    return with_these
