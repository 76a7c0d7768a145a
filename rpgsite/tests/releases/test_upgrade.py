"""What users stored with a release opens whole. The tests share one upgraded site for each release."""

import json
from copy import deepcopy
from io import BytesIO

import pytest
from django.utils.html import escape

from rpgsite.tests.releases.database import dump
from rpgsite.tests.releases.stored import holds, lost_keys, lost_work, mixed_into_homebrew
from rpgsite.tests.releases.upgrading import upgrade

# The upgraded site has a database of its own, but of the same kind, so these belong in the PostgreSQL run.
pytestmark = [pytest.mark.django_db, pytest.mark.slow]


@pytest.fixture(scope="module")
def site(stored, tmp_path_factory):
    with upgrade(stored, tmp_path_factory.mktemp("upgraded")) as upgraded:
        yield upgraded


@pytest.fixture(scope="module")
def cookies(stored):
    return {name: person["cookie"] for name, person in stored.visits["people"].items()}


@pytest.fixture(scope="module")
def exports(stored, site, cookies):
    """A test that changes characters asks for these too, so that they are taken first in any order."""
    return {each["id"]: site.get(cookies[each["who"]], each["path"]) for each in stored.visits["exports"]}


def shows(reply, text):
    return reply.status == 200 and escape(text) in reply.text


def changed_fields(old_file, reply):
    """Leaves out what is computed, which a correction may change."""
    old, new = json.loads(old_file), json.loads(reply.text)
    for item, computed in zip(old["items"], old.pop("sheet")["items"], strict=True):
        if item["hp"] == computed["max_hp"]:
            del item["hp"]
    del old["version"]
    return [f"{old['name']}: {field}" for field in old if not holds(new.get(field), old[field])]


def test_every_row_and_edit_of_the_users_is_kept(stored, site, expect_no):
    expect_no(lost_work(stored, site.tables))


def test_homebrew_gains_none_of_our_rows(stored, site, expect_no):
    assert {("characters.race", "orc"), ("characters.characterclass", "warrior")} <= stored.homebrew()
    expect_no(mixed_into_homebrew(stored, site.tables))


def test_the_site_has_the_rules_of_the_release_and_of_today(stored, site, expect_no):
    expect_no(lost_keys(stored.rule_tables(), stored.tables, site.tables))
    expect_no(lost_keys(stored.rule_tables(), dump(), site.tables))


def test_old_cookies_open_the_same_pages_and_no_others(stored, site, cookies, expect_no):
    wrong = []
    for page in stored.visits["pages"]:
        for name, cookie in cookies.items():
            reply = site.get(cookie, page["path"])
            if reply.status >= 500 or shows(reply, page["text"]) != (name in page["readers"]):
                wrong.append(f"{page['path']} is for {page['readers']}, and gave {name} {reply.status}")
    expect_no(wrong)


def test_old_passwords_sign_in(stored, site):
    passwords = {name: each["password"] for name, each in stored.visits["people"].items() if each["password"]}
    assert passwords
    for name, password in passwords.items():
        reply = site.post("", "/accounts/sign-in/", username=name, password=password)
        assert shows(site.get(reply.cookies, "/accounts/"), f"{name}@example.com")


def test_characters_export_as_before_and_their_old_files_import(stored, site, exports, expect_no):
    assert exports
    for character, export in exports.items():
        old_file = stored.files[f"characters/{character}.json"]
        expect_no(changed_fields(old_file, export))
        imported = site.post("", "/characters/import/", file=BytesIO(old_file))
        assert imported.status == 302, imported.text
        expect_no(changed_fields(old_file, site.get(imported.cookies, f"{imported.location}export.json")))


@pytest.mark.usefixtures("exports")
def test_what_was_left_half_done_can_be_finished(stored, site, cookies):
    """Restoring a character, undoing a change, accepting an offer and dropping a hoard."""
    assert stored.visits["next_steps"]
    for step in stored.visits["next_steps"]:
        cookie = cookies[step["who"]]
        assert not shows(site.get(cookie, step["path"]), step["text"]), step
        assert site.post(cookie, step["button"]).status == 302, step
        assert shows(site.get(cookie, step["path"]), step["text"]), step


def test_the_guard_notices_losses(stored):
    tables = deepcopy(stored.tables)
    item, _ = tables["inventory.item"]["rows"].popitem()
    tables["inventory.itemtype"]["rows"]["longsword"]["price_cp"] = 1500
    effects = tables["characters.effect"]["rows"]
    (deleted,) = (key for key in stored.work["characters.effect"]["deleted"] if "alertness" in key)
    effects[deleted] = next(row for row in effects.values() if row["race_id"] == "orc")
    assert list(lost_work(stored, tables)) == [
        f"characters.effect {deleted} was deleted, and is back",
        f"inventory.item {item} is gone",
        "inventory.itemtype longsword: price_cp was 1800, and is 1500",
    ]
    assert list(mixed_into_homebrew(stored, tables)) == [f"characters.effect {deleted} was added to homebrew"]
