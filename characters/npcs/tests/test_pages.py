from concurrent.futures import ThreadPoolExecutor

import pytest
from django.contrib.auth import get_user_model
from django.db import connection

from characters.models import Character, Member, Race
from characters.npcs import drawing, saving
from characters.parties import membership
from characters.parties.tests.table import HTMX

pytestmark = pytest.mark.django_db

GROUP = "/cast/?count=4&race=dwarf&race=human&character_class=fighter&lowest=3&highest=5&seed=9"


def names(response):
    return [card.block.name for card in response.context["cards"]]


def kept_names():
    return sorted(Character.objects.values_list("name", flat=True))


def test_a_preview_saves_nothing_and_its_address_repeats_it(client):
    response = client.get("/cast/", {"sentence": "3 gnome bards, level 2"}, follow=True)
    blocks = [card.block for card in response.context["cards"]]
    assert [block.subtitle.split(" ", 1)[1] for block in blocks] == ["gnome bard 2, Small"] * 3
    assert [card.block for card in client.get(response.redirect_chain[-1][0]).context["cards"]] == blocks
    assert not Character.objects.exists()
    assert not get_user_model().objects.exists()
    assert "sessionid" not in client.cookies


def test_a_hundred_take_no_more_queries_than_one(owner_client, django_assert_max_num_queries):
    owner_client.get(GROUP)
    with django_assert_max_num_queries(6):
        assert len(names(owner_client.get("/cast/?count=100&seed=1"))) == 100


def test_wrong_input_is_named_and_stays(client):
    assert "“wizzards” is not a race" in client.get("/cast/", {"sentence": "2 wizzards"}).text
    page = client.get("/cast/?count=101&race=elf").text
    assert "The count must be a whole number from 1 to 100." in page
    assert 'value="101"' in page
    assert 'value="elf" checked' in page


@pytest.mark.parametrize("junk", ["<b>x</b>", "\x00", "9" * 5000, "-1", "²", "5.5", ""])
def test_no_input_breaks_a_page(client, junk):
    fields = "count lowest highest gender race character_class wealth wealth_gp seed rerolled pick"
    for field in (*fields.split(), "party", "sentence", "who"):
        for path in ("/cast/", "/cast/stat-blocks/"):
            response = client.get(path, {"count": 1, "seed": 1, field: junk})
            assert response.status_code in (200, 302)
            assert "<b>x</b>" not in response.text
    for field in ("reroll", "rerolled", "keep", "pick", "party"):
        assert client.post("/cast/?count=1&seed=1", {field: junk}, follow=True).status_code == 200


def test_a_reroll_replaces_one_with_or_without_javascript(client):
    before = names(client.get(GROUP))
    page = client.post(GROUP, {"reroll": 2, "pick": [1, 2]}, follow=True)
    after = names(page)
    assert [a == b for a, b in zip(before, after, strict=True)] == [True, False, True, True]
    assert page.context["ticked"] == [1]
    swap = client.post(GROUP, {"reroll": 2}, headers=HTMX)
    assert swap.context["card"].block.name == after[1]
    assert names(client.get(swap["HX-Replace-Url"])) == after


def test_a_guest_keeps_what_was_shown_once(client):
    shown = client.get(f"{GROUP}&rerolled=2").context["cards"]
    for _ in range(2):
        assert client.post(GROUP, {"keep": "ticked", "pick": [2, 4], "rerolled": "2"}).url == "/characters/"
    assert kept_names() == sorted(card.block.name for card in (shown[1], shown[3]))
    cards = client.get(f"{GROUP}&rerolled=2").context["cards"]
    assert [bool(card.kept) for card in cards] == [False, True, False, True]
    assert client.get(f"{cards[1].kept.get_absolute_url()}stat-block/").context["blocks"] == [shown[1].block]


@pytest.mark.django_db(transaction=True)
def test_two_clicks_at_once_keep_once(owner, client_for):
    def click(client):
        try:
            return client.post(GROUP, {"keep": "all"}).url
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(click, [client_for(owner), client_for(owner)])) == ["/characters/"] * 2
    assert Character.objects.count() == 4


@pytest.mark.parametrize("limit", ["MOST_OWNED", "MOST_NEW_AN_HOUR"])
def test_a_limit_keeps_all_or_none(owner_client, settings, limit):
    setattr(settings, limit, 3)
    assert "Nobody was kept." in owner_client.post(GROUP, {"keep": "all"}, follow=True).text
    assert not kept_names()
    owner_client.post(GROUP, {"keep": "ticked", "pick": [1, 2, 3]})
    assert len(kept_names()) == 3


def test_only_its_game_master_adds_npcs_to_a_party(owner, owner_client, stranger_client):
    party = membership.start(owner, "Grey Company")
    sent = {"keep": "all", "party": party.pk}
    assert "you do not run it" in stranger_client.post(GROUP, sent, follow=True).text
    assert not kept_names()
    owner_client.post(GROUP, {"keep": "ticked", "pick": 1})
    for _ in range(2):
        owner_client.post(GROUP, sent)
    assert Member.objects.filter(party=party, npc=True).count() == len(kept_names()) == 4


def test_a_race_retired_since_the_preview_is_named(client):
    race = Race.objects.get(pk="dwarf")
    race.retired = True
    race.save()
    assert "The race Dwarf is retired." in client.post(GROUP, {"keep": "all"}, follow=True).text
    assert not kept_names()


def test_stat_blocks_are_of_the_ticked_or_else_of_all(client):
    shown = names(client.get(GROUP))
    for ticked, expected in (([], shown), ([1, 3], shown[::2])):
        page = client.post(GROUP, {"blocks": 1, "pick": ticked}, follow=True)
        assert [block.name for block in page.context["blocks"]] == expected


def test_one_who_has_joined_the_party_is_not_called_hidden(owner, owner_client, party):
    owner_client.post(GROUP, {"keep": "ticked", "pick": 1})
    player = Character.objects.get()
    membership.join(owner, party, player)
    page = owner_client.post(GROUP, {"keep": "all", "party": party.pk}, follow=True)
    said = [str(message) for message in page.context["messages"]]
    assert said[-2] == "Kept 3 NPCs, hidden from the players."
    assert said[-1].startswith(f"{player.name} plays in the party, in sight of the players.")
    assert party.members.players().get().character == player


def test_a_full_party_refuses_before_anyone_is_saved(owner_client, party, monkeypatch):
    monkeypatch.setattr(saving, "MOST_NPCS", 3)
    assert (
        "Nobody was kept." in owner_client.post(GROUP, {"keep": "all", "party": party.pk}, follow=True).text
    )
    assert not kept_names()


def test_each_is_generated_and_saved_with_no_lock_held_over_the_group(owner_client, monkeypatch):
    depth, steps, generate = len(connection.atomic_blocks), [], saving.make_npc

    def watched(*args):
        steps.append((len(connection.atomic_blocks) - depth, Character.objects.count()))
        return generate(*args)

    monkeypatch.setattr(saving, "make_npc", watched)
    owner_client.post(GROUP, {"keep": "all"})
    assert steps == [(0, 0), (0, 1), (0, 2), (0, 3)]


def test_several_groups_are_said_back_rerolled_and_kept(client):
    page = client.get("/cast/", {"sentence": "an evil cleric 3 and two dwarf monks"}, follow=True)
    parts = [(words, len(cards)) for words, cards in page.context["parts"]]
    assert parts == [("1 evil cleric, level 3", 1), ("2 dwarf monks, level 1", 2)]
    assert page.context["cards"][0].rows["Alignment"].endswith("evil")
    address = page.redirect_chain[-1][0]
    after = client.post(address, {"reroll": 3}, follow=True)
    assert "dwarf monk 1" in after.context["cards"][2].block.subtitle
    client.post(address, {"keep": "all", "rerolled": "3"})
    assert kept_names() == sorted(names(after))


def test_the_form_of_ranges_has_the_sentences_limit_on_pairings(client, monkeypatch):
    """Only a site that adds prestige classes has enough of them to pass the real one."""
    monkeypatch.setattr(drawing, "MAX_SEARCHES", 1)
    asked = {"count": 2, "race": ["elf", "human"], "lowest": 15}
    assert client.get("/cast/", asked | {"character_class": ["assassin", "rogue"]}).status_code == 302
    refused = client.get("/cast/", asked | {"character_class": ["assassin", "archmage"]})
    assert "in 2 ways, and 1 is the most" in refused.text
