"""A user can take everything away, and delete it."""

import io
import json
import zipfile

import pytest
from django.contrib.auth import get_user
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.formats.character_file import read_character
from characters.models import Character
from characters.storage.database import data_of
from characters.tests.factories import CharacterFactory
from inventory.goods.crafting import new_gear
from inventory.goods.gear import Coins, Loadout
from inventory.models import Inventory
from inventory.services.whole import create_inventory
from rpgsite.accounts.models import User
from rpgsite.tests.factories import PASSWORD, UserFactory

pytestmark = pytest.mark.django_db


def download(client):
    with zipfile.ZipFile(io.BytesIO(client.get("/accounts/download/").content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def in_folder(files, folder):
    return [content for name, content in files.items() if name.startswith(f"{folder}/")]


def test_the_download_holds_all_that_is_mine_and_nothing_else(book, owner, owner_client, stranger):
    mine = CharacterFactory(owner=owner, name="Zoë")
    CharacterFactory(owner=owner, name="Zoë")
    CharacterFactory(owner=stranger, name="Theirs")
    create_inventory("../Stash", owner, Loadout([new_gear(book.catalogue, "dagger")], Coins(gp=7)))

    files = download(owner_client)

    characters = [read_character(book, content) for content in in_folder(files, "characters")]
    assert [data.build for data in characters] == [data_of(mine).build] * 2
    assert [(gear.type, gear.slot) for gear in characters[0].loadout.items] == [
        ("longsword", "main-hand"),
        ("scale-mail", "chestpiece"),
        ("breastplate", None),
    ]
    (stash,) = map(json.loads, in_folder(files, "inventories"))
    assert (stash["name"], stash["purse"]["gp"], stash["items"][0]["type"]) == ("../Stash", 7, "dagger")
    assert sorted(json.loads(lines)[0]["balance_cp"] for lines in in_folder(files, "ledgers")) == [
        700,
        10_000,
        10_000,
    ]
    assert json.loads(files["account.json"])["email"] == owner.email
    assert not any(".." in name or b"Theirs" in content for name, content in files.items())


def test_the_download_takes_no_more_queries_for_more_characters(
    owner, owner_client, django_assert_max_num_queries
):
    CharacterFactory(owner=owner, name="First")
    download(owner_client)
    with CaptureQueriesContext(connection) as for_one:
        download(owner_client)
    count = len(for_one)
    for _ in range(5):
        CharacterFactory(owner=owner, name="More")
    with django_assert_max_num_queries(count):
        download(owner_client)


def test_a_guests_characters_follow_them_into_an_account(owner, client_for):
    guest = UserFactory(guest=True)
    CharacterFactory(owner=guest, name="Brunna")
    client_for(guest).post("/accounts/sign-in/", {"username": owner.username, "password": PASSWORD})
    assert Character.objects.get().owner == Character.objects.get().inventory.owner == owner


def test_deleting_an_account_takes_its_password_and_leaves_nothing(owner, owner_client, stranger):
    CharacterFactory(owner=owner, name="Mine")
    CharacterFactory(owner=stranger, name="Theirs")
    assert "not your password" in owner_client.post("/accounts/delete/", {"password": "wrong"}).text
    assert Character.objects.count() == 2
    owner_client.post("/accounts/delete/", {"password": PASSWORD})
    assert Character.objects.get().name == Inventory.objects.get().name == "Theirs"
    assert User.objects.get() == stranger and get_user(owner_client).is_anonymous


def test_a_guest_deletes_everything_without_a_password(client_for):
    guest = UserFactory(guest=True)
    CharacterFactory(owner=guest, name="Mine")
    client = client_for(guest)
    assert client.get("/accounts/delete/").status_code == 200 and Character.objects.exists()
    client.post("/accounts/delete/")
    assert not Character.objects.exists() and not User.objects.exists()


def test_the_only_admin_cannot_delete_their_account(client_for):
    client = client_for(UserFactory(admin=True))
    assert "only admin" in client.post("/accounts/delete/", {"password": PASSWORD}).text
    assert User.objects.exists()
