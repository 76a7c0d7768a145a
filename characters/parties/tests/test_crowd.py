"""A whole table at once. Only PostgreSQL can show a missing lock: SQLite lets one writer in at a time."""

from functools import partial

import pytest

from characters.models import Member
from characters.parties.tests.table import (
    HTMX,
    everything,
    item_id,
    names_in,
    offer_to_buy,
    post,
    purse_of,
    seat_in,
    stock,
)
from characters.tests.factories import CharacterFactory
from inventory.goods.gear import Gear
from inventory.models import Item, Offer
from inventory.services.tests.test_crowd import all_at_once

pytestmark = pytest.mark.django_db(transaction=True)
ROUNDS = 5


def seat_some(party, count, **fields):
    return [seat_in(party, CharacterFactory(**{"items": [], **fields})) for _ in range(count)]


def together(*requests):
    return [reply.status_code for reply in all_at_once(lambda request: request(), requests)]


def accepting(client, character, offer):
    return lambda: client.post(f"/inventories/{character.inventory_id}/offers/{offer}/accept/", headers=HTMX)


def test_many_members_reach_for_one_item_and_one_gets_it(party, client_for):
    players = [(client_for(each.owner), each) for each in seat_some(party, 10)]
    stock(party, Gear(type="dagger", name="Dagger"))
    before = everything()
    address = f"{party.stash.get_absolute_url()}items/{item_id(party.stash_id, 'Dagger')}/take/"
    replies = all_at_once(
        lambda seat: seat[0].post(address, {"to": seat[1].inventory_id}, headers=HTMX), players
    )
    assert sorted(reply.status_code for reply in replies) == [200] + [409] * 9
    assert sum("Too late" in reply.text for reply in replies) == 9
    assert everything() == before and not names_in(party.stash_id)


def test_two_offers_for_one_item_are_accepted_at_once_and_one_goes_through(party, client_for):
    for _ in range(ROUNDS):
        [seller] = seat_some(party, 1, items=[Gear(type="dagger", name="Dagger")])
        buyers = seat_some(party, 2)
        offers = [offer_to_buy(buyer, seller, "Dagger", 10) for buyer in buyers]
        before = everything()
        assert sorted(together(*(accepting(client_for(seller.owner), seller, each) for each in offers))) == [
            200,
            409,
        ]
        ends = sorted(
            (purse_of(buyer.inventory_id).gp, len(names_in(buyer.inventory_id))) for buyer in buyers
        )
        assert ends == [(90, 1), (100, 0)] and everything() == before


def test_a_member_leaves_during_a_trade_and_all_of_it_moves_or_none(party, client_for):
    for _ in range(ROUNDS):
        [seller], [buyer] = (
            seat_some(party, 1, items=[Gear(type="dagger", name="Dagger")]),
            seat_some(party, 1),
        )
        accept = accepting(client_for(seller.owner), seller, offer_to_buy(buyer, seller, "Dagger", 10))
        before, leaver = everything(), client_for(buyer.owner)
        accepted, left = together(accept, partial(post, leaver, party, f"members/{buyer.pk}/leave/"))
        end = (accepted, purse_of(buyer.inventory_id).gp, names_in(buyer.inventory_id))
        assert left == 302 and end in [(200, 90, {"Dagger"}), (409, 100, set())]
        assert everything() == before and not Member.objects.filter(character=buyer).exists()
        assert not Offer.objects.exists() and not Item.objects.exclude(hold=None).exists()


def test_everyone_splits_at_once_and_the_coins_are_split_once(party, client_for):
    players = seat_some(party, 6)
    stock(party, gp=100)
    statuses = together(*(partial(post, client_for(each.owner), party, "split/") for each in players))
    assert sorted(statuses) == [200] + [409] * 5
    assert {purse_of(each.inventory_id).total_cp for each in players} == {116_66}
    assert purse_of(party.stash_id).total_cp == 4


def test_clicks_for_all_meet_the_players_own_steps_and_none_is_lost(party, client_for, owner):
    players = seat_some(party, 4)
    ids, wound = [each.pk for each in players], {"change": "damage", "amount": 1}
    for_all = [
        ("award/xp/", {"to": ids, "xp": 10}),
        ("award/coins/", {"to": ids[::-1], "amount": "1 gp"}),
        ("time/", {"time": 1}),
    ]
    for _ in range(2):
        statuses = together(
            *(partial(post, client_for(owner), party, path, **fields) for path, fields in for_all),
            *(partial(post, client_for(each.owner), each, "play/health/", **wound) for each in players),
        )
        assert set(statuses) == {200}
    for each in players:
        each.refresh_from_db()
        assert (each.play["xp"], each.play["damage"], each.log.count()) == (20, 2, 6)
        assert purse_of(each.inventory_id).gp == 102


def test_the_party_closes_while_its_members_take_and_join(party, client_for, owner_client):
    players, newcomer = seat_some(party, 4), CharacterFactory()
    stock(party, gp=100)
    before = everything()
    takes = [
        partial(
            post, client_for(each.owner), party, "coins/", pack=each.inventory_id, amount=10, direction="take"
        )
        for each in players
    ]
    join = partial(client_for(newcomer.owner).post, party.invitation_url, {"character": newcomer.pk})
    closed, *others = together(partial(post, owner_client, party, "close/"), join, *takes)
    assert closed == 302 and set(others) <= {200, 302, 404, 409}
    assert everything() == before and not Member.objects.exists()
