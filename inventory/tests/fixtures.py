import pytest

from inventory.tests.holders import Holder, make


@pytest.fixture
def catalogue(book):
    return book.catalogue


@pytest.fixture
def holder(owner, owner_client):
    """`holder("dagger", gear("torch", quantity=3), gp=5)` is a Medium wearer who holds those."""

    def with_these(*items, user=owner, **options):
        return Holder(make(user, *items, **options), owner_client)

    return with_these
