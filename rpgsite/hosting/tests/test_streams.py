"""The streams that tell open pages of a change, over the real server."""

from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection

import pytest
from django.db import connection, transaction
from django.http import QueryDict

from characters.fights.tests.table import Table, foe
from characters.parties import membership, watching
from characters.parties.tests.table import npc_in, post, stock
from characters.sheet.play_log import take_step
from characters.sheet.steps import STEPS
from characters.storage import database
from rpgsite.hosting import streams
from rpgsite.tests.in_thread import serving_here, wait_until

pytestmark = pytest.mark.django_db(transaction=True)
ASKS = {"Accept": "text/event-stream"}


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(streams, "GATHER_SECONDS", 0)
    with serving_here(most_connections=12) as running:
        yield running


@pytest.fixture
def listen(server):
    with ExitStack() as opened:

        def reply_to(client, address):
            cookies = "; ".join(f"{name}={each.value}" for name, each in client.cookies.items())
            asking = opened.enter_context(closing(HTTPConnection("127.0.0.1", server.port, timeout=20)))
            asking.request("GET", address, headers=ASKS | {"Cookie": cookies, "Connection": "close"})
            reply = opened.enter_context(asking.getresponse())
            if reply.status == 200:
                assert word(reply) == "open"
            return reply

        yield reply_to


def word(stream):
    """Empty at its end."""
    return (stream.readline() + stream.readline()).decode().strip().removeprefix("data: ")


def rest_of(server, *open_streams):
    """All that each is told until now."""
    if connection.vendor == "postgresql":  # notices keep their order, so this one comes last
        heard = []
        server.streams.hear = lambda notices, hear=server.streams.hear: heard.extend(notices) or hear(notices)
        connection.cursor().execute("NOTIFY rpgsite, 'last'")
        wait_until(lambda: "last" in heard)
    wait_until(lambda: not any(each.woken.is_set() for each in list(server.streams.open)))
    server.streams.deafen()
    return [stream.read().decode().strip() for stream in open_streams]


def party_poll(party):
    return f"{party.get_absolute_url()}poll/"


def sheet_poll(character):
    return f"/parties/sheets/{character.pk}/poll/"


def hurt(character):
    database.change(character, lambda data: setattr(data.play, "damage", data.play.damage + 1))


def test_only_those_who_may_poll_may_listen(listen, party, ann, bo, ann_client, stranger_client, client):
    fight = f"{party.get_absolute_url()}fight/"
    for address in (party_poll(party), sheet_poll(ann), f"{fight}screen/poll/"):
        statuses = [listen(who, address).status for who in (ann_client, stranger_client, client)]
        assert statuses == [200, 404, 404]
    assert [listen(ann_client, each).status for each in (sheet_poll(bo), f"{fight}poll/")] == [404, 404]


def test_a_server_without_streams_says_no_quietly(party, ann_client):
    reply = ann_client.get(party_poll(party), headers=ASKS)
    assert (reply.status_code, reply.content) == (204, b"")


@pytest.mark.parametrize(
    "change",
    [
        lambda party, bo, master: stock(party, gp=7),
        lambda party, bo, master: hurt(bo),
        lambda party, bo, master: post(master, party, "award/coins/", to=[bo.pk], amount=2),
        lambda party, bo, master: post(
            master, party, "merchants/open/", kind="armorer", settlement="village"
        ),
    ],
    ids=["stash", "play", "pack", "merchant"],
)
def test_each_kind_of_change_reaches_the_party_page(listen, party, bo, ann_client, owner_client, change):
    stream = listen(ann_client, party_poll(party))
    change(party, bo, owner_client)
    assert word(stream) == "changed"


@pytest.mark.parametrize("change", ["move", "undo", "sheet"])
def test_a_fight_reaches_its_page_and_its_members_sheets(
    party, ann, bo, ann_client, owner_client, request, change
):
    table = Table(owner_client, party)
    table.add(foe())
    table.start()
    listen = request.getfixturevalue("listen")
    both = listen(ann_client, sheet_poll(ann)), listen(owner_client, f"{table.url}poll/")
    {"move": table.next, "undo": table.undo, "sheet": lambda: hurt(bo)}[change]()
    assert [word(stream) for stream in both] == ["changed"] * 2


def wound(character, amount):
    take_step(character.owner, character, STEPS["health"], QueryDict(f"change=damage&amount={amount}"))


@pytest.mark.parametrize(
    ("change", "shows"),
    [
        (lambda table, bo: wound(bo, 1), False),
        (lambda table, bo: wound(bo, 8), True),
        (lambda table, bo: table.tick("Grask", do="damage", points=1), True),
        (lambda table, bo: table.tick("Lurker", do="damage", points=1), False),
        (lambda table, bo: table.tick("Lurker", do="show"), True),
        (lambda table, bo: table.post("do/open", key=table.rows["Bo"].id), False),
    ],
    ids=["still hurt", "worse", "foe", "hidden foe", "revealed", "looked at"],
)
def test_a_sheet_hears_only_of_what_it_shows_of_a_fight(
    party, ann, bo, ann_client, owner_client, request, change, shows
):
    table = Table(owner_client, party)
    table.add(foe())
    table.add(foe("Lurker"), hidden=True)
    table.start(Grask=20, Ann=15, Bo=10, Lurker=5)
    wound(bo, 1)
    listen, server = request.getfixturevalue("listen"), request.getfixturevalue("server")
    sheet, masters = listen(ann_client, sheet_poll(ann)), listen(owner_client, f"{table.url}poll/")
    change(table, bo)
    assert word(masters) == "changed"
    assert (word(sheet) if shows else rest_of(server, sheet)[0]) == ("changed" if shows else "")


def test_a_player_hears_nothing_of_npcs_secrets_or_other_parties(
    party, ann, bo, ann_client, owner_client, stranger, server, listen
):
    page, sheet = listen(ann_client, party_poll(party)), listen(ann_client, sheet_poll(ann))
    masters = listen(owner_client, party_poll(party))
    hurt(npc := npc_in(party))
    membership.leave(party.game_master, npc)
    post(owner_client, party, "notes/", text="The duke did it", secret="on")
    post(owner_client, party, "roll/", roll="skill:spot")
    stock(membership.start(stranger, "Others"), gp=1)
    assert word(masters) == "changed"
    assert rest_of(server, page, sheet) == ["", ""]


def test_a_change_is_told_only_once_it_is_committed(party, ann, ann_client, server, listen):
    stream = listen(ann_client, party_poll(party))
    with suppress(ZeroDivisionError), transaction.atomic():
        stock(party, gp=7)
        hurt(ann)
        raise ZeroDivisionError
    with transaction.atomic():
        stock(party, gp=7)
        assert connection.vendor == "postgresql" or rest_of(server, stream) == [""]
    assert connection.vendor == "sqlite" or rest_of(server, stream) == ["data: changed"]


@pytest.mark.parametrize("how", ["removed", "closed", "signed out", "new password"])
def test_whoever_loses_access_stops_hearing_at_once(party, ann, ann_client, listen, how):
    addresses = party_poll(party), f"{party.get_absolute_url()}fight/screen/poll/"
    both = [listen(ann_client, address) for address in addresses]
    ann.owner.set_password("another")
    {
        "removed": lambda: membership.leave(party.game_master, ann),
        "closed": lambda: membership.close(party.game_master, party),
        "signed out": lambda: ann_client.post("/accounts/sign-out/"),
        "new password": ann.owner.save,
    }[how]()
    assert [stream.read() for stream in both] == [b"", b""]
    assert [listen(ann_client, address).status for address in addresses] == [404, 404]


def test_a_game_master_stops_hearing_a_sheet_that_leaves(party, ann, owner_client, listen):
    stream = listen(owner_client, sheet_poll(ann))
    membership.leave(ann.owner, ann)
    assert (stream.read(), listen(owner_client, sheet_poll(ann)).status) == (b"", 404)


def test_access_lost_while_it_was_being_checked_ends_the_stream(party, ann, ann_client, server, monkeypatch):
    def topics_then_removed(seat, topics=watching.party_topics):
        membership.leave(party.game_master, ann)
        wait_until(lambda: any(server.streams.asking.values()))
        return topics(seat)

    monkeypatch.setattr(watching, "party_topics", topics_then_removed)
    cookie = f"rpgsite_session={ann_client.cookies['rpgsite_session'].value}"
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=20)) as asking:
        asking.request("GET", party_poll(party), headers=ASKS | {"Cookie": cookie})
        assert asking.getresponse().read() == b""


def test_streams_are_limited_for_one_person_and_in_all(party, ann_client, bo_client, server, listen):
    own = [listen(ann_client, party_poll(party)) for _ in range(5)]
    assert [each.status for each in own] == [200] * 4 + [204]
    # Half of this server's twelve connections, and more than it has threads.
    assert [listen(bo_client, party_poll(party)).status for _ in range(3)] == [200, 200, 204]
    own[0].close()
    wait_until(lambda: len(server.streams.open) == 5)
    assert listen(ann_client, party_poll(party)).status == 200


def test_a_quiet_stream_beats_and_stopping_the_server_ends_it(party, ann_client, server, listen, monkeypatch):
    monkeypatch.setattr(streams, "BEAT_SECONDS", 0.05)
    stream = listen(ann_client, party_poll(party))
    assert word(stream) == "beat"
    server.should_exit = True
    assert set(stream.read().split()) <= {b"data:", b"beat"}


def test_after_losing_postgresql_pages_are_sent_to_poll_and_then_heard_again(
    party, ann_client, server, listen
):
    if connection.vendor != "postgresql":
        pytest.skip("Only PostgreSQL is listened to")
    stream = listen(ann_client, party_poll(party))
    connection.cursor().execute(
        "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
        " WHERE query = 'LISTEN rpgsite' AND datname = current_database()"
    )
    assert stream.read() == b""
    wait_until(lambda: not server.streams.deaf)
    stream = listen(ann_client, party_poll(party))
    stock(party, gp=1)
    assert word(stream) == "changed"
