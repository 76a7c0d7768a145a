"""The game master's secret rolls, time and rest for the whole party, and the party's notes."""

from django.http import QueryDict

from characters.models import PartyNote, PlayLine
from characters.parties import notes
from characters.parties.tests.table import post
from characters.sheet.play_log import take_step
from characters.sheet.steps import STEPS


def hurt(character, amount):
    take_step(character.owner, character, STEPS["health"], QueryDict(f"change=damage&amount={amount}"))


def damage_of(character):
    character.refresh_from_db()
    return character.play["damage"]


def test_a_secret_roll_reaches_no_player(party, owner_client, ann, bo, ann_client):
    reply = post(owner_client, party, "roll/", roll="skill:spot")
    assert reply.text.count("Spot: d20") == 2
    party.refresh_from_db()
    totals = [result["total"] for result in party.secret_roll["results"]]
    assert totals == sorted(totals, reverse=True)
    for address in (party.get_absolute_url(), f"{party.get_absolute_url()}poll/", ann.get_absolute_url()):
        assert "Spot: d20" not in ann_client.get(address).text
    assert not PlayLine.objects.exists()


def test_nobody_rolls_a_trained_skill_without_ranks(party, owner_client, ann):
    assert "Untrained." in post(owner_client, party, "roll/", roll="skill:spellcraft").text
    assert post(owner_client, party, "roll/", roll="skill:none").status_code == 422


def test_a_secret_roll_goes_by_the_sheet_as_it_is_now(party, owner_client, ann):
    assert "Cannot" not in post(owner_client, party, "roll/", roll="skill:spot").text
    hurt(ann, 100)
    assert "Cannot: dead." in post(owner_client, party, "roll/", roll="skill:spot").text


def test_everyone_rests_once_and_the_game_master_can_undo_it(party, owner_client, ann, bo):
    hurt(ann, 3)
    hurt(bo, 100)
    for _ in range(2):
        post(owner_client, party, "time/", rest="1", token="one")
    assert (damage_of(ann), damage_of(bo)) == (2, 100)  # a hit point a level, and none for the dead
    line = party.stash.ledger.latest("pk")
    assert "The dead do not recover" in line.text
    owner_client.post(f"{party.stash.get_absolute_url()}undo/{line.deed_id}/")
    assert damage_of(ann) == 3


def test_time_passes_on_every_sheet(party, owner_client, ann, bo):
    assert post(owner_client, party, "time/", unit="minute").status_code == 422
    post(owner_client, party, "time/", time="10", unit="minute")
    assert [line.text for line in PlayLine.objects.all()] == ["Time passes: 10 minutes."] * 2


def test_the_invitation_is_a_qr_code_that_follows_the_link(party, owner_client):
    def code():
        return owner_client.get(party.get_absolute_url()).text.split('<img src="data:image/svg')[1][:2000]

    first = code()
    post(owner_client, party, "invitation/")
    assert code() != first


def test_players_read_all_notes_but_the_secret_ones(party, owner_client, ann_client):
    post(owner_client, party, "notes/", text="The duke is a doppelganger", secret="on")
    post(owner_client, party, "notes/", text="Meet at <dawn>")
    post(ann_client, party, "notes/", text="We owe 5 gp", secret="on")
    page = ann_client.get(party.get_absolute_url()).text
    assert "Meet at &lt;dawn&gt;" in page and "We owe 5 gp" in page
    assert "doppelganger" not in page
    assert "doppelganger" in owner_client.get(party.get_absolute_url()).text


def test_only_its_writer_or_the_game_master_changes_a_note(party, owner_client, ann_client, bo_client):
    for _ in range(2):
        post(ann_client, party, "notes/", text="We owe 5 gp", token="one")
    address = f"notes/{PartyNote.objects.get().pk}/"
    assert post(bo_client, party, address, remove="1").status_code == 409
    assert post(ann_client, party, address, text=" ").status_code == 422
    post(ann_client, party, address, text="We owe 6 gp")
    assert PartyNote.objects.get().text == "We owe 6 gp"
    post(owner_client, party, address, remove="1")
    assert not PartyNote.objects.exists()


def test_notes_have_a_limit(party, ann_client, monkeypatch):
    monkeypatch.setattr(notes, "MOST_NOTES", 1)
    assert [post(ann_client, party, "notes/", text=text).status_code for text in "ab"] == [200, 409]
