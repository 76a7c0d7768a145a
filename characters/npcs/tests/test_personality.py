import json
from dataclasses import replace
from itertools import islice
from random import Random

import pytest
from django.urls import reverse

from characters.formats.build_json import build_from_json
from characters.models import Character
from characters.npcs.personality import personalities
from characters.parties.tests.table import HTMX
from characters.rules.book.people import People

GROUP = "/cast/?count=3&character_class=fighter&seed=9"
SECRET = "Spies for the <duke>."


def lines(response):
    return [card.personality for card in response.context["cards"]]


@pytest.fixture
def npc(owner_client):
    owner_client.post(GROUP, {"keep": "ticked", "pick": 1, "line1": SECRET})
    return Character.objects.get()


def test_forty_people_share_no_look_manner_or_want(book):
    drawn = [line.rstrip(".").split(". ") for line in islice(personalities(book, Random(1)), 40)]
    assert len({phrase for line in drawn for phrase in line}) == 120
    assert all(want.startswith("Wants ") for _, _, want in drawn)


def test_empty_tables_give_an_empty_line(book):
    assert next(personalities(replace(book, people=People()), Random(1))) == ""


def test_what_was_shown_is_kept(client, db):
    shown = lines(client.get(GROUP))
    client.post(GROUP, {"keep": "all"})
    assert {build_from_json(each.build).personality for each in Character.objects.all()} == set(shown)


def test_another_changes_one_line_and_typing_outlasts_it(client, db):
    before = client.get(GROUP)
    after = client.post(GROUP, {"another": 1, "line2": SECRET, "line3": ""}, follow=True)
    assert lines(after)[0] != lines(before)[0]
    assert lines(after)[1:] == [SECRET, ""]
    assert after.context["cards"][0].block.name == before.context["cards"][0].block.name
    swap = client.post(GROUP, {"another": 1, "line2": SECRET}, headers=HTMX)
    assert lines(client.get(swap["HX-Replace-Url"]))[:2] == [swap.context["card"].personality, SECRET]


def test_a_rerolled_npc_is_a_new_person(client, db):
    before = lines(client.get(GROUP))
    after = lines(client.post(GROUP, {"reroll": 1, "line1": SECRET, "line2": SECRET}, follow=True))
    assert after[0] not in (*before, SECRET)
    assert after[1:] == [SECRET, before[2]]


def test_lines_too_long_for_an_address_are_not_lost(client, db):
    typed = {f"line{place}": "語" * 400 for place in (1, 2, 3)}
    assert lines(client.post(GROUP, {"reroll": 1, **typed}))[1:] == ["語" * 400] * 2
    assert client.post(GROUP, {"blocks": 1, **typed}).context["blocks"][0].rows[-1] == (
        "Personality",
        "語" * 400,
    )


def test_a_line_that_is_too_long_keeps_nobody(client, db):
    assert (
        "at most 400 characters" in client.post(GROUP, {"keep": "all", "line2": "x" * 401}, follow=True).text
    )
    assert not Character.objects.exists()


def test_only_the_owner_reads_it(npc, owner_client, client):
    Character.objects.update(share_token="t" * 32)
    own, shared = npc.get_absolute_url(), reverse("characters:shared:sheet", args=["t" * 32])
    export = reverse("characters:export", args=[npc.pk]).removeprefix(own)
    for page in ("", "stat-block/", export):
        assert "Spies for the" in owner_client.get(own + page).content.decode()
        reply = client.get(shared + page)
        assert reply.status_code == 200
        assert "Spies for the" not in reply.content.decode()
    assert "<duke>" not in owner_client.get(own).text
    assert json.loads(owner_client.get(own + export).content)["version"] == 2


def test_a_kept_line_is_rerolled_typed_over_and_not_overwritten_unseen(npc, owner_client):
    url = f"{npc.get_absolute_url()}personality/"
    assert "Wants " in owner_client.post(url, {"reroll": 1, "was": SECRET}).context["line"]
    assert Character.objects.get().build["personality"] == SECRET
    for _ in range(2):
        assert owner_client.post(url, {"personality": " Limps.\r\n", "was": SECRET}).status_code == 302
    stale = owner_client.post(url, {"personality": "Sings.", "was": SECRET})
    assert (stale.status_code, stale.context["line"], stale.context["was"]) == (422, "Sings.", "Limps.")
    assert Character.objects.get().build["personality"] == "Limps."
