"""Undoing a delete brings back the character's place in its party."""

import pytest

from characters.models import Member
from characters.parties import membership
from characters.parties.tests.table import npc_in, post


def press(client, character, button):
    return client.post(f"{character.get_absolute_url()}{button}/", follow=True).text


def test_a_player_is_back_in_the_party_after_double_clicks(party, ann, ann_client):
    for _ in range(2):
        press(ann_client, ann, "delete")
    assert not Member.objects.exists()
    assert "Ann is back, and in Grey Company." in press(ann_client, ann, "restore")
    press(ann_client, ann, "restore")
    assert list(party.members.values_list("character", "npc")) == [(ann.pk, False)]


def test_an_npc_comes_back_hidden_from_the_players(party, owner_client):
    npc = npc_in(party)
    press(owner_client, npc, "delete")
    post(owner_client, party, "invitation/")
    press(owner_client, npc, "restore")
    assert list(party.members.values_list("character", "npc")) == [(npc.pk, True)]
    assert not party.stash.ledger.filter(text__contains="Grask")


@pytest.mark.parametrize(
    ("meanwhile", "said"),
    [
        ("invitation/", "Ann is back, but not in the party. The invitation to Grey Company has changed."),
        ("close/", "Ann is back."),
    ],
)
def test_the_game_master_can_keep_a_deleted_character_out(
    party, owner_client, ann, ann_client, meanwhile, said
):
    press(ann_client, ann, "delete")
    post(owner_client, party, meanwhile)
    assert said in press(ann_client, ann, "restore")
    assert not Member.objects.exists()


def test_a_party_that_has_filled_up_says_so(ann, bo, ann_client, monkeypatch):
    press(ann_client, ann, "delete")
    monkeypatch.setattr(membership, "MOST_PLAYERS", 1)
    assert "Grey Company is full" in press(ann_client, ann, "restore")
    assert Member.objects.get().character == bo
