import pytest
from django.db import transaction

from rpgsite.tests.sitewide.crawl import crawl, crawl_admin
from rpgsite.tests.sitewide.scene import Scene


@pytest.fixture(scope="package")
def shared_scene(django_db_setup, django_db_blocker):
    """Made once, inside a transaction that lasts for all the tests here."""
    with django_db_blocker.unblock(), transaction.atomic():
        yield Scene()
        transaction.set_rollback(True)


@pytest.fixture
def scene(shared_scene, db):
    return shared_scene


@pytest.fixture(scope="package")
def site(shared_scene):
    return crawl(shared_scene)


@pytest.fixture(scope="package")
def admin_site(shared_scene):
    return crawl_admin(shared_scene)
