"""Starting, joining, leaving and closing a party."""

import re

import pytest
from django.test import Client

from characters.models import Character, Member, Party
from characters.parties import membership
from characters.parties.tests.table import (
    everything,
    npc_in,
    offer_to_buy,
    post,
    seat_in,
    stock,
)
from characters.tests.factories import CharacterFactory
from inventory.goods.gear import Gear
from inventory.models import Inventory, Offer

NEWCOMER = {"name": "Cyd", "gender": "male", "race": "elf", "character_class": "rogue", "level": 2}


def test_a_guest_starts_a_party_and_sees_its_invitation(db):
    page = Client().post("/parties/", {"name": "  Grey  Company "}, follow=True)
    party = Party.objects.get()
    assert (party.name, party.game_master.is_guest) == ("Grey Company", True)
    assert page.redirect_chain == [(party.get_absolute_url(), 302)]
    assert re.search(r'<a [^>]*href="[^"]*/join/[\w-]{20,}/"', page.text)


@pytest.mark.parametrize("name", ["", "   ", "a\0b", "x" * 61])
def test_a_bad_name_starts_nothing(db, django_user_model, name):
    page = Client().post("/parties/", {"name": name})
    assert "errorlist" in page.text
    assert not Party.objects.exists() and not django_user_model.objects.exists()


def test_a_name_stays_text(owner_client):
    page = owner_client.post("/parties/", {"name": "<img src=x>"}, follow=True)
    assert "<img src=x>" not in page.text + owner_client.get("/parties/").text
    assert "&lt;img src=x&gt;" in page.text


def test_one_owner_can_keep_only_so_many_parties(owner_client, party, settings):
    settings.MOST_OWNED = 1
    assert owner_client.post("/parties/", {"name": "Another"}).status_code == 429


def test_the_invitation_has_the_newest_character_chosen(party, stranger, stranger_client):
    CharacterFactory(owner=stranger, name="Old")
    newest = CharacterFactory(owner=stranger, name="New")
    assert re.findall(r'value="([\w-]+)" selected', stranger_client.get(party.invitation_url).text) == [
        str(newest.pk)
    ]
    for _ in range(2):
        assert (
            stranger_client.post(party.invitation_url, {"character": newest.pk}).url
            == party.get_absolute_url()
        )
    assert [member.character for member in party.members.all()] == [newest]
    assert party.name in stranger_client.get("/parties/").text
    assert party.get_absolute_url() in stranger_client.get(newest.get_absolute_url()).text


def test_a_visitor_without_a_character_makes_one_and_comes_back(party):
    visitor = Client()
    link = re.search(r'href="([^"]+)">Create a character', visitor.get(party.invitation_url).text)[1]
    page = visitor.post(link.replace("&amp;", "&"), NEWCOMER, follow=True)
    assert page.redirect_chain == [(party.invitation_url, 302)]
    assert "Cyd, Rogue 2" in page.text and ">Join</button>" in page.text


@pytest.mark.parametrize("onward", ["//example.invalid/", "https://example.invalid/", "/\\example.invalid/"])
def test_creating_a_character_never_leads_off_the_site(owner_client, onward):
    assert owner_client.post("/", NEWCOMER, query_params={"next": onward}).url.startswith("/characters/")


def test_nobody_joins_with_a_character_of_someone_elses(party, stranger_client):
    for sent in (CharacterFactory().pk, "", "\0"):
        assert (
            "Choose one of your characters"
            in stranger_client.post(party.invitation_url, {"character": sent}).text
        )
    assert not Member.objects.exists()


def test_a_replaced_invitation_stops_working(party, owner_client, stranger, stranger_client):
    old, character = party.invitation_url, CharacterFactory(owner=stranger)
    reply = post(owner_client, party, "invitation/")
    party.refresh_from_db()
    assert party.invitation_url in reply.text
    assert stranger_client.post(old, {"character": character.pk}).status_code == 404
    assert stranger_client.post(party.invitation_url, {"character": character.pk}).status_code == 302


def test_joining_another_party_says_so_and_leaves_the_first(party, ann, ann_client, stranger):
    other = membership.start(stranger, "Others")
    assert "would leave Grey Company" in ann_client.get(other.invitation_url).text
    ann_client.post(other.invitation_url, {"character": ann.pk})
    assert Member.objects.get().party == other


def test_a_full_party_refuses_and_the_character_stays_where_it_was(ann, ann_client, stranger, monkeypatch):
    other = membership.start(stranger, "Others")
    seat_in(other, CharacterFactory())
    monkeypatch.setattr(membership, "MOST_PLAYERS", 1)
    assert "is full" in ann_client.post(other.invitation_url, {"character": ann.pk}).text
    assert Member.objects.get(character=ann).party.name == "Grey Company"


def test_renaming_renames_the_stash_too(party, owner_client):
    assert "Red Wolves’ stash" in post(owner_client, party, "rename/", name="Red Wolves").text
    assert Party.objects.get().name == "Red Wolves"


@pytest.mark.parametrize("how", ["leaves", "is removed", "is deleted", "closes"])
def test_going_loses_nothing_and_withdraws_offers(party, ann, bo, ann_client, owner_client, how):
    stock(party, Gear(type="torch", name="Torch"), gp=7)
    offer_to_buy(bo, ann, "Breastplate", 50)
    before, leave = everything(), f"{party.get_absolute_url()}members/{ann.pk}/leave/"
    client, address = {
        "leaves": (ann_client, leave),
        "is removed": (owner_client, leave),
        "is deleted": (ann_client, f"{ann.get_absolute_url()}delete/"),
        "closes": (owner_client, f"{party.get_absolute_url()}close/"),
    }[how]
    assert client.post(address, follow=True).status_code == 200
    assert everything() == before and not Offer.objects.exists()
    assert Character.objects.get(pk=ann.pk).owner == ann.owner
    assert not Member.objects.filter(character=ann).exists()
    assert ann_client.get(party.get_absolute_url()).status_code == 404
    assert owner_client.get(ann.get_absolute_url()).status_code == 404


def test_a_closed_partys_stash_is_its_game_masters_alone(party, ann_client, owner_client):
    stock(party, Gear(type="torch", name="Torch"), gp=7)
    address, npc = party.stash.get_absolute_url(), npc_in(party)
    assert address in owner_client.post(f"{party.get_absolute_url()}close/", follow=True).text
    assert Inventory.objects.get(pk=party.stash_id).kind == "stash"
    assert "Torch" in owner_client.get(address).text
    assert owner_client.get(npc.get_absolute_url()).status_code == 200
    assert ann_client.get(address).status_code == 404
    assert ann_client.post(f"/parties/stashes/{party.stash_id}/delete/").status_code == 404
    owner_client.post(f"/parties/stashes/{party.stash_id}/delete/")
    assert not Inventory.objects.filter(pk=party.stash_id).exists()
