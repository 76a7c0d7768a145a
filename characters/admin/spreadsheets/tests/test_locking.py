"""A long import does not hold up players."""

import pytest
from django.db import connection, connections, transaction

from characters.admin.spreadsheets.importing import check_file, save_checked
from characters.admin.spreadsheets.tests.sheets import load
from characters.models import Race
from characters.storage.rulebook import current_rulebook
from inventory.ruletables.rehearsal import rehearse
from inventory.ruletables.spreadsheets.names import find_table
from inventory.ruletables.spreadsheets.refusals import Refused

pytestmark = pytest.mark.django_db

FILE = b"key,name,speed,effects\nelf,Elf,35,\nogre,Ogre,40,hp +1\n"


def test_sqlite_is_only_read_while_a_file_is_checked():
    if connection.vendor != "sqlite":
        pytest.skip("Only SQLite has one lock for all writers.")
    statements, site = [], connections["default"].connection
    site.set_trace_callback(statements.append)
    try:
        assert load("races", FILE, dry_run=True).added == 1
    finally:
        site.set_trace_callback(None)
    assert {sql.split()[0] for sql in statements} == {"SELECT"}


def test_a_table_is_copied_again_when_a_rollback_takes_the_copy_away():
    with rehearse():
        with transaction.atomic():
            Race.objects.filter(pk="elf").update(speed=50)
            transaction.set_rollback(True)
        assert Race.objects.get(pk="elf").speed == 30


def test_the_rules_of_the_site_stay_cached_while_a_file_is_checked():
    book = current_rulebook()
    load("races", FILE, dry_run=True)
    assert current_rulebook() is book


def test_a_file_is_not_saved_over_an_edit_made_while_it_was_checked():
    _, rehearsal = check_file(find_table("races"), FILE)
    Race.objects.filter(pk="elf").update(speed=50)
    with pytest.raises(Refused, match="Someone edited the rules"):
        save_checked(rehearsal)
    assert dict(Race.objects.filter(speed__gt=30).values_list("key", "speed")) == {"elf": 50}
