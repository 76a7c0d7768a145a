"""Fixtures for every test: the shipped rules, a small cast of users, and a watched browser."""

import os
import random
import re
import shutil

import pytest
from django.conf import settings
from django.db import connections
from django.test import Client, TransactionTestCase
from playwright.sync_api import Locator, expect

from characters.parties import membership
from characters.parties.tests.table import seat_in
from characters.storage.rulebook import current_rulebook
from characters.tests.factories import CharacterFactory
from rpgsite.hosting.memory import loading_for_good
from rpgsite.tests import database
from rpgsite.tests.factories import UserFactory

pytest_plugins = ["inventory.tests.fixtures", "rpgsite.tests.started_site"]

# Playwright keeps an event loop running in the thread that the tests query from.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

# On a busy machine a sheet can take longer to load than the five seconds that `expect` waits.
PATIENCE_MS = 15_000
expect.set_options(timeout=PATIENCE_MS)

DATABASE_FIXTURES = {"db", "transactional_db", "live_server"}
# Chromium logs every 4xx reply, but these two are how the site refuses an action.
REFUSAL = re.compile(r"(status of|Status Error Code) (409|422)\b")
REPORT_VIOLATIONS = """document.addEventListener("securitypolicyviolation",
    event => console.error(`CSP: ${event.violatedDirective} blocked ${event.blockedURI}`))"""


def _uses_database(item):
    return bool(item.get_closest_marker("django_db") or DATABASE_FIXTURES & set(item.fixturenames))


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    with loading_for_good():
        return (yield)


def pytest_collection_modifyitems(items):
    """The crawls go first. Then one worker makes their site once, and the run ends on short tests."""
    items.sort(key=lambda item: "shared_scene" not in item.fixturenames)


def pytest_itemcollected(item):
    if _uses_database(item):
        item.add_marker("database")


@pytest.fixture(scope="session")
def django_db_setup(request, django_test_environment, django_db_modify_db_settings, django_db_blocker):
    """Takes the place of pytest-django's. `--cache-clear` makes it start from nothing."""
    cache = getattr(request.config, "cache", None)
    with django_db_blocker.unblock(), loading_for_good():
        database.create(cache and cache.mkdir("database"))
        current_rulebook()
    with pytest.MonkeyPatch.context() as patch:
        # Django's own would empty every table, the rules included.
        patch.setattr(TransactionTestCase, "_fixture_teardown", lambda case: database.reset())
        yield
    with django_db_blocker.unblock():
        database.destroy()


@pytest.fixture(autouse=True)
def _rulebook_kept(request):
    if _uses_database(request.node):
        request.getfixturevalue("db")
        with database.rulebook_kept():
            yield
    else:
        yield


@pytest.fixture(autouse=True)
def _same_dice(request, monkeypatch):
    """What the site rolls without a seed is the same in every run of a test, so a failure repeats."""
    dice, seed = random.Random(request.node.nodeid), random.Random.seed

    def seeded(self, given=None, version=2):
        seed(self, dice.getrandbits(64) if given is None else given, version)

    monkeypatch.setattr(random.Random, "seed", seeded)


@pytest.fixture(scope="session")
def book(django_db_setup, django_db_blocker):
    """The shipped Rulebook. To query, ask for `db` too; after editing rules, call `current_rulebook()`."""
    with django_db_blocker.unblock():
        return current_rulebook()


@pytest.fixture
def owner(db):
    return UserFactory()


@pytest.fixture
def stranger(db):
    return UserFactory()


@pytest.fixture
def client_for(db):
    def signed_in(user):
        client = Client()
        client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
        return client

    return signed_in


@pytest.fixture
def owner_client(client_for, owner):
    return client_for(owner)


@pytest.fixture
def stranger_client(client_for, stranger):
    return client_for(stranger)


@pytest.fixture
def party(owner):
    """`owner` is its game master; `ann` and `bo` are two players' characters in it."""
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


@pytest.fixture(scope="session")
def chromium_path():
    # The shell draws no window around the page, which takes much less time.
    for name in ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"):
        if path := shutil.which(name):
            return path
    advice = "No Chromium on PATH. The browser tests need one: `sudo apt install chromium` on Debian."
    if os.environ.get("CI"):
        pytest.fail(advice, pytrace=False)
    pytest.skip(advice)


@pytest.fixture(scope="session")
def base_url():
    """Takes the place of pytest-playwright's, which pytest warns of. `new_context` gives the address."""


@pytest.fixture(scope="session")
def playwright(playwright):
    yield playwright
    # Under its event loop Django opens a second connection, which would outlive the test database.
    connections.close_all()


@pytest.fixture(scope="session")
def browser_type_launch_args(chromium_path, browser_type_launch_args):
    # With no graphics card, Chromium would spend a fifth of its time imitating one.
    arguments = ["--disable-background-networking", "--disable-gpu"]
    return browser_type_launch_args | {"executable_path": chromium_path, "args": arguments}


@pytest.fixture
def browser_errors():
    """Console errors and CSP violations. Any left at the end fail the test, so clear those it expects."""
    errors = []
    yield errors
    assert not errors, f"The browser reported: {errors}"


@pytest.fixture
def patient_clicks(monkeypatch):
    """Playwright goes on once a new page starts to load, and could then act before its scripts have run."""
    click = Locator.click

    def click_and_wait(locator, **options):
        click(locator, **options)
        locator.page.wait_for_load_state()

    monkeypatch.setattr(Locator, "click", click_and_wait)


@pytest.fixture
def new_context(live_server, transactional_db, browser_errors, patient_clicks, new_context):
    """Opens another browser on the live server; `page` uses one too. Addresses can be relative."""

    def note(message):
        if message.type == "error" and not REFUSAL.search(message.text):
            browser_errors.append(f"{message.text} ({message.location['url']})")

    def watched(**options):
        context = new_context(base_url=live_server.url, **options)
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(REPORT_VIOLATIONS)
        context.on("console", note)
        context.on("weberror", lambda failure: browser_errors.append(str(failure.error)))
        return context

    return watched


@pytest.fixture
def sign_in(live_server, client_for):
    """`sign_in(page, user)` gives the page's browser that user's session."""

    def give_session(page, user):
        name = settings.SESSION_COOKIE_NAME
        value = client_for(user).cookies[name].value
        page.context.add_cookies([{"name": name, "value": value, "url": live_server.url}])

    return give_session
