import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.models import Character
from characters.roster.views.my_characters import PAGE_SIZE
from characters.storage import database
from characters.tests.factories import CharacterFactory
from inventory.models import Inventory
from inventory.services import action, offers
from inventory.services.keepers import keeper_of

pytestmark = pytest.mark.django_db


def listed(client, **query):
    return [character.name for character in client.get("/characters/", query).context["page"]]


def act(client, character, verb):
    return client.post(f"{character.get_absolute_url()}{verb}/", follow=True)


@pytest.fixture
def three(owner, stranger):
    CharacterFactory(owner=stranger, name="Hidden")
    CharacterFactory(owner=owner, name="Zoë", race="elf", classes=["wizard"] * 3)
    CharacterFactory(owner=owner, name="ann", classes=["rogue"] * 10)
    CharacterFactory(owner=owner, name="Brunna", race="dwarf")


def test_the_list_holds_only_ones_own_characters_newest_first(three, owner_client, client):
    assert listed(owner_client) == ["Brunna", "ann", "Zoë"]
    assert listed(client) == []


@pytest.mark.parametrize(
    ("search", "names"),
    [
        ("ZOË", ["Zoë"]),
        ("dwarf fighter", ["Brunna"]),
        ("nn", ["Brunna", "ann"]),
        ("%", []),
        ("\0<b>" * 999, []),
    ],
    ids=["accents", "race and class", "part of a name", "wildcard", "junk"],
)
def test_search(three, owner_client, search, names):
    assert listed(owner_client, q=search) == names


def test_sorting_ignores_letter_case_and_bad_parameters(three, owner_client):
    assert listed(owner_client, sort="name") == ["ann", "Brunna", "Zoë"]
    assert listed(owner_client, sort="level") == ["ann", "Zoë", "Brunna"]
    assert listed(owner_client, sort="build", page="9" * 30) == ["Brunna", "ann", "Zoë"]


def test_a_long_list_comes_in_pages_at_no_more_queries(three, owner, owner_client):
    with CaptureQueriesContext(connection) as queries:
        listed(owner_client)
    few = len(queries)
    CharacterFactory.create_batch(PAGE_SIZE, owner=owner, items=[])
    with CaptureQueriesContext(connection) as queries:
        assert len(listed(owner_client)) == PAGE_SIZE
    assert len(queries) <= few
    assert listed(owner_client, page=2) == ["Brunna", "ann", "Zoë"]


def test_a_duplicate_has_gear_of_its_own_and_no_share_link(owner, owner_client):
    original = CharacterFactory(owner=owner)
    act(owner_client, original, "share")
    act(owner_client, original, "duplicate")
    copy = Character.objects.exclude(pk=original.pk).get()
    assert (copy.build, copy.share_token) == (original.build, None)
    assert [gear.name for gear in database.data_of(copy).loadout.items] == [
        "Longsword",
        "Scale mail",
        "Breastplate",
    ]
    assert original.inventory.items.count() == 3


def test_a_deleted_character_is_out_of_reach_until_it_is_restored(owner, owner_client):
    character = CharacterFactory(owner=owner)
    assert "Undo" in act(owner_client, character, "delete").text
    assert (listed(owner_client), listed(owner_client, deleted=1)) == ([], ["Brunna"])
    assert owner_client.get(character.get_absolute_url()).status_code == 404
    assert not keeper_of(Inventory.objects.get()).may(owner, "view")
    act(owner_client, character, "restore")
    assert "Scale mail" in owner_client.get(character.get_absolute_url()).text


def test_deleting_a_character_calls_off_its_open_trades(owner, owner_client):
    character, partner = CharacterFactory.create_batch(2, owner=owner)
    offered = (character.inventory.items.get(name="Breastplate").pk, None)
    partner.inventory.items.update(slot="")

    def ask(mine, theirs):
        offers.ask_for_match(mine, theirs, offered)

    action.act(owner, [(character.inventory_id, "manage"), (partner.inventory_id, "trade")], ask)
    assert partner.inventory.items.exclude(hold=None).exists()
    act(owner_client, character, "delete")
    assert not partner.inventory.items.exclude(hold=None).exists()


def test_only_a_deleted_character_can_be_erased(owner, owner_client):
    character = CharacterFactory(owner=owner)
    assert "nothing was erased" in act(owner_client, character, "erase").text
    act(owner_client, character, "delete")
    act(owner_client, character, "erase")
    assert not Character.objects.exists() and not Inventory.objects.exists()


@pytest.mark.parametrize("search", ["zoe", "ZOË", "fighter zoe human"])
def test_a_search_needs_no_accents(client_for, stranger, search):
    for name in ("Zoë", "Brunna"):
        CharacterFactory(owner=stranger, name=name)
    found = client_for(stranger).get("/characters/", {"q": search}).context["page"]
    assert [character.name for character in found] == ["Zoë"]


def test_a_visitor_without_a_session_is_offered_a_way_back(client, db):
    page = client.get("/characters/").text
    assert "Sign in</a> to see your characters" in page and "Nobody here yet" not in page
    assert "sign-in/?next=/characters/" in page
