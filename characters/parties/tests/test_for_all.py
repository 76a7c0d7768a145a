"""Clicks that reach every player: what they cost, and that sparing the sheets changes no result."""

import re
from dataclasses import replace

import pytest
from django.db import connection
from django.http import QueryDict
from django.test.utils import CaptureQueriesContext

from characters.fights.summaries import summaries, summary_of
from characters.models import Character, PlayLine
from characters.parties.overview import drawn_members
from characters.parties.tests.table import HTMX, post, purse_of, seat_in, stock
from characters.parties.watching import sheet_stamp
from characters.rules import compute
from characters.rules.build import Timer
from characters.rules.playing.play import MOST_XP
from characters.sheet import play_log
from characters.sheet.steps import STEPS
from characters.sheet.tests.casters import saved
from characters.storage import changes, database, minions, versions
from characters.storage.rulebook import current_rulebook
from characters.tests.factories import CharacterFactory

BLESSED = {"active": {"bless": 0}, "timers": {"bless": Timer("Bless", 1, rounds=500)}}
CLICKS = {
    "xp": ("award/xp/", {"xp": 1500}),
    "coins": ("award/coins/", {"amount": "30 gp"}),
    "split": ("split/", {}),
    "time": ("time/", {"time": 10, "unit": "minute"}),
    "rest": ("time/", {"rest": 1}),
}


def click(client, party, name, **fields):
    path, usual = CLICKS[name]
    everyone = list(party.members.values_list("character", flat=True))
    return post(client, party, path, to=everyone, **usual | fields)


def undo(client, reply):
    return client.post(re.search(r"/inventories/[\w-]+/undo/\d+/", reply.text)[0], headers=HTMX)


def set_play(character, **values):
    database.change(character, lambda data: setattr(data, "play", replace(data.play, **values)))


def read(character):
    return Character.objects.select_related("inventory").get(pk=character.pk)


def kept(cache, character):
    return cache(current_rulebook(), [versions.source_of(read(character))])[character.pk]


def afresh(character):
    data = database.data_of(character := read(character))
    return versions.Worked(character, data, compute.compute_sheet(current_rulebook(), data))


@pytest.fixture(autouse=True)
def roomy_caches(monkeypatch):
    """Or what earlier tests left could fill one, and have it emptied in the middle."""
    monkeypatch.setattr(versions, "MOST_KEPT", 10**9)


@pytest.fixture
def sheets(monkeypatch):
    """The names of those whose sheets are worked out."""
    names, work_out = [], compute._body_and_sheet

    def noting(book, data, *more):
        names.append(data.build.name)
        return work_out(book, data, *more)

    monkeypatch.setattr(compute, "_body_and_sheet", noting)
    return names


@pytest.mark.parametrize("name", CLICKS)
def test_more_players_take_no_more_queries_and_no_sheets(party, ann, bo, owner_client, sheets, name):
    def queries():
        stock(party, gp=60)
        owner_client.get(party.get_absolute_url())
        sheets.clear()
        with CaptureQueriesContext(connection) as asked:
            assert undo(owner_client, click(owner_client, party, name)).status_code == 200
        assert not sheets
        return len(asked)

    queries()
    few = queries()
    for _ in range(4):
        set_play(seat_in(party, CharacterFactory()), **{"damage": 2, **BLESSED} if name != "rest" else {})
    assert queries() == few


def test_a_player_splits_the_coins_in_as_many_queries_for_more(party, ann, bo, ann_client):
    def queries():
        stock(party, gp=60)
        ann_client.get(party.get_absolute_url())
        with CaptureQueriesContext(connection) as asked:
            post(ann_client, party, "split/")
        return len(asked)

    seat_in(party, CharacterFactory())
    queries()
    few = queries()
    last = [seat_in(party, CharacterFactory()) for _ in range(3)][-1]
    assert queries() == few
    assert last.inventory.ledger.latest("pk").who == "Ann"


@pytest.mark.parametrize(
    ("step", "sent", "play", "needs_sheet"),
    [
        ("xp", "amount=3000", {}, False),
        ("xp", "amount=-20", {"xp": 3100, "damage": 99}, False),
        ("time-passes", "time=499", {"damage": 3, **BLESSED}, False),
        ("time-passes", "time=500", BLESSED, True),
        ("time-passes", "time=1&unit=hour", {"nonlethal": 4}, True),
        ("time-passes", "time=9", {**BLESSED, "timers": {"bless": Timer(for_the_fight=True)}}, False),
        ("time-passes", "time=10", {**BLESSED, "timers": {"bless": Timer(for_the_fight=True)}}, True),
        ("rest", "", {"prepared_cast": {"cleric": [0]}, "uses_spent": {"turn-undead": 2}}, False),
        ("rest", "whole_day=1", {}, False),
        ("rest", "", {"damage": 1}, True),
        ("rest", "", {"temporary_hp": 4}, True),
        ("rest", "", {"ability_damage": {"str": 2}}, True),
        ("rest", "", BLESSED, True),
    ],
)
def test_a_short_cut_does_what_its_step_does(owner, monkeypatch, step, sent, play, needs_sheet):
    outcomes, on_sheet = [], []
    for each in (replace(STEPS[step], short_cut=None), STEPS[step]):
        hero = saved(owner, "cleric 3")
        set_play(hero, **play)
        kept(summaries, hero)
        watched = replace(each, run=lambda attempt: on_sheet.append(True) or STEPS[step].run(attempt))
        line = play_log.take_step(owner, hero, watched, QueryDict(sent)).line
        line.refresh_from_db()
        outcomes.append((read(hero).play, line.text, line.changes, line.overwrote))
        assert kept(summaries, hero) == summary_of(current_rulebook(), afresh(hero).sheet)
    assert outcomes[0] == outcomes[1]
    assert len(on_sheet) == 1 + needs_sheet


@pytest.mark.parametrize("name", CLICKS)
def test_a_renewed_row_is_the_one_that_its_sheet_gives(party, ann, bo, owner_client, name):
    set_play(bo, xp_wanted=2000, **BLESSED)
    stock(party, gp=60)
    owner_client.get(party.get_absolute_url())
    reply = click(owner_client, party, name)
    for _ in range(2):
        for each in (ann, bo):
            assert kept(drawn_members, each) == drawn_members.derive(current_rulebook(), afresh(each))
        undo(owner_client, reply)


def test_a_row_follows_what_another_process_has_saved(party, ann, sheets):
    before = kept(drawn_members, ann)
    sheets.clear()
    set_play(ann, xp=1000)
    assert "1,000 XP" in kept(drawn_members, ann).facts and "Can level up" in kept(drawn_members, ann).facts
    assert not sheets
    set_play(ann, ability_damage={"dex": 4})
    assert kept(drawn_members, ann).numbers != before.numbers


def test_coins_still_burden_and_are_refused_past_the_limit(party, owner_client, django_user_model):
    scores = {"str": 10, "dex": 18}
    hero = seat_in(party, saved(django_user_model.objects.create(username="player"), "rogue 1", **scores))
    owner_client.get(party.get_absolute_url())
    had = purse_of(hero.inventory_id).count
    # Strength 10 carries 33 lb lightly and 200 lb at most, and 50 coins weigh a pound.
    click(owner_client, party, "coins", amount=f"{33 * 50 - had} cp")
    assert "Light" in kept(drawn_members, hero).means and "<b>14</b>" in kept(drawn_members, hero).numbers
    click(owner_client, party, "coins", amount="1 cp")
    assert "Medium" in kept(drawn_members, hero).means and "<b>13</b>" in kept(drawn_members, hero).numbers
    seat_in(party, CharacterFactory(name="Bo"))
    owner_client.get(party.get_absolute_url())
    refused = click(owner_client, party, "coins", amount=f"{167 * 50} cp")
    assert refused.status_code == 409 and "Mira can carry at most 200 lb" in refused.text
    assert purse_of(hero.inventory_id).count == 33 * 50 + 1


def test_an_award_that_one_cannot_take_reaches_nobody(party, ann, bo, owner_client):
    set_play(bo, xp=MOST_XP)
    owner_client.get(party.get_absolute_url())
    refused = click(owner_client, party, "xp")
    assert refused.status_code == 409 and "Bo: XP must stay between" in refused.text
    assert not PlayLine.objects.exists()
    assert "· 0 XP" in kept(drawn_members, ann).facts


def test_each_log_keeps_only_its_latest_lines(party, ann, bo, owner_client, monkeypatch):
    monkeypatch.setattr(play_log, "MOST_LINES", 2)
    post(owner_client, party, "award/xp/", to=[ann.pk], xp=1)
    for xp in (10, 100):
        click(owner_client, party, "xp", xp=xp)
    assert [line.text for line in ann.log.all()] == ["XP 11 → 111.", "XP 1 → 11."]
    assert [line.text for line in bo.log.all()] == ["XP 10 → 110.", "XP 0 → 10."]


def test_time_for_all_reaches_minions_and_is_undone_there(party, ann, owner_client, django_user_model):
    player = django_user_model.objects.create(username="player")
    druid = seat_in(party, saved(player, "druid 3", choices={"animal-companion": ["wolf"]}))
    wolf = minions.minion_at(druid, "animal")
    set_play(wolf, **BLESSED)
    reply = click(owner_client, party, "time")
    assert read(wolf).play["timers"]["bless"]["rounds"] == 400
    assert wolf.log.get().follows == druid.log.get()
    undo(owner_client, reply)
    assert read(wolf).play["timers"]["bless"]["rounds"] == 500
    assert not PlayLine.objects.filter(undone=False).exists()


@pytest.mark.parametrize("name", CLICKS)
def test_every_sheet_is_told_and_has_a_new_stamp(
    party, ann, bo, owner_client, monkeypatch, django_capture_on_commit_callbacks, name
):
    told = set()
    monkeypatch.setattr(changes, "_send", lambda find: told.update(find()))
    stock(party, gp=60)
    owner_client.get(party.get_absolute_url())
    stamps = {each: sheet_stamp(read(each)) for each in (ann, bo)}
    with django_capture_on_commit_callbacks(execute=True):
        click(owner_client, party, name)
    assert told == {changes.party_topic(party.pk), changes.sheet_topic(ann.pk), changes.sheet_topic(bo.pk)}
    assert all(sheet_stamp(read(each)) != stamp for each, stamp in stamps.items())
