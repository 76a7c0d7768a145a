"""Deleting, downloading and pruning go a little at a time."""

import io
import zipfile
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.utils import timezone

from characters.parties import membership
from characters.tests.factories import CharacterFactory
from inventory.models import Deed, Inventory
from rpgsite.accounts import belongings, download
from rpgsite.accounts.models import User
from rpgsite.tests.factories import PASSWORD, UserFactory

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("by_the_admin", [False, True])
def test_deleting_an_account_lets_go_of_the_lock_between_turns(owner, client_for, monkeypatch, by_the_admin):
    Inventory.objects.bulk_create(Inventory(name="Sack", owner=owner) for _ in range(45))
    pauses, outside = [], len(connection.atomic_blocks)
    monkeypatch.setattr(belongings, "TURN_SECONDS", -1)
    monkeypatch.setattr(
        belongings.time,
        "sleep",
        lambda _: pauses.append((Inventory.objects.count(), len(connection.atomic_blocks) - outside)),
    )
    if by_the_admin:
        client_for(UserFactory(admin=True)).post(f"/admin/accounts/user/{owner.pk}/delete/", {"post": "yes"})
    else:
        client_for(owner).post("/accounts/delete/", {"password": PASSWORD})
    assert pauses == [(45, 0), (25, 0), (5, 0)]
    assert not Inventory.objects.exists() and not User.objects.filter(pk=owner.pk).exists()


def test_a_large_download_is_sent_as_it_is_made_and_holds_the_same(owner, owner_client, monkeypatch):
    def files(content):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return {name: archive.read(name) for name in archive.namelist()}

    CharacterFactory.create_batch(3, owner=owner)
    whole = files(owner_client.get("/accounts/download/").content)
    monkeypatch.setattr(download, "INVENTORIES_AT_A_TIME", 2)
    response = owner_client.get("/accounts/download/")
    assert response.streaming and response["Content-Type"] == "application/zip"
    assert files(response.getvalue()) == whole and len(whole) == 1 + 3 + 3


def last_seen(days, **traits):
    then = timezone.now() - timedelta(days=days)
    return UserFactory(
        **{"guest": True, "date_joined": then - timedelta(days=99), "last_login": then} | traits
    )


def prune(*arguments):
    return call_command("prune_guests", *arguments, stdout=(out := io.StringIO())) or out.getvalue()


def test_pruning_takes_only_guests_who_own_nothing_and_stay_away():
    kept = [last_seen(29), last_seen(31, guest=False), last_seen(31), last_seen(31), last_seen(31)]
    CharacterFactory(owner=kept[2])
    CharacterFactory(owner=kept[3])
    kept[3].characters.update(deleted_at=timezone.now())
    membership.start(kept[4], "Grey Company")
    Deed.objects.create(user=last_seen(31))
    last_seen(31, last_login=None)
    assert prune("--dry-run") == "Would delete 2 abandoned guests.\n"
    assert prune() == "Deleted 2 abandoned guests.\n"
    assert set(User.objects.all()) == set(kept)
    assert prune("--days", "7") == "Deleted 1 abandoned guest.\n"


def test_a_guest_who_saves_during_the_pruning_stays(monkeypatch):
    guest = last_seen(31)
    monkeypatch.setattr(belongings, "TURN_SECONDS", -1)
    monkeypatch.setattr(
        belongings.time, "sleep", lambda _: Inventory.objects.create(name="Sack", owner=guest)
    )
    assert prune() == "Deleted 0 abandoned guests.\n" and Inventory.objects.exists()


@pytest.mark.parametrize("days", ["-1", "9" * 20])
def test_pruning_refuses_an_impossible_number_of_days(days):
    with pytest.raises(CommandError, match="from 0 to 36,500"):
        prune("--days", days)
