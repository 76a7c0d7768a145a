"""Many clients at once. Only PostgreSQL can show a missing lock: SQLite lets one writer in at a time."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from random import Random
from threading import Barrier

from django.db import connection

from inventory.models import Hold, Item, Offer
from inventory.tests.holders import Holder, gear, make
from inventory.tests.traders import answer, as_shown, compared, make_merchant, trade

CLIENTS = 16


def all_at_once(work, arguments):
    start = Barrier(len(arguments))

    def run(argument):
        try:
            start.wait()
            return work(argument)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(arguments)) as pool:
        return list(pool.map(run, arguments))


def totals(holders):
    pieces = Counter()
    for holder in holders:
        for item in holder.loadout.items:
            pieces[item.type] += item.quantity
    return sum(holder.purse.total_cp for holder in holders), pieces


def test_sixteen_clients_buy_equip_and_trade_without_error_duplicate_or_loss(
    transactional_db, owner, client_for
):
    stock = [
        gear("dagger", quantity=20),
        gear("buckler", quantity=6),
        gear("flail", quantity=6),
        "greatsword",
    ]
    shop = make_merchant(owner, *stock, gp=100)
    packs = [
        make(owner, "longsword", gear("torch", quantity=9), name=name, gp=150) for name in ("Brunna", "Osk")
    ]
    everyone = [Holder(inventory, None) for inventory in (shop, *packs)]
    before = totals(everyone)

    def play(seat):
        dice, client = seat
        mine, theirs = (Holder(pack, client) for pack in dice.sample(packs, 2))

        def any_item(inventory):
            return dice.choice(
                [*Item.objects.filter(inventory=inventory.pk).values_list("pk", flat=True)] or [0]
            )

        def swap():
            other = dice.choice([theirs, shop])
            data = {"with": other.pk, "give": any_item(mine), "get": any_item(other), "give_count": 1}
            return mine.post("propose", **as_shown(mine, data | {"get_count": 1}), accept="rename")

        def match():
            mine.post("match", **{"with": theirs.pk, "give": any_item(mine)})
            offer_id = Offer.objects.filter(proposer=mine.pk).values_list("pk", flat=True).first()
            return answer(mine, dice.choice(["accept", "decline"]), offer_id or 1, accept="rename")

        actions = {
            "buy": lambda: mine.post(
                "buy-from", **{"with": shop.pk, "item": any_item(shop)}, accept="rename"
            ),
            "equip": lambda: mine.send(f"{mine.url}items/{any_item(mine)}/equip/"),
            "sell": lambda: mine.post("sell", **{"with": shop.pk, "item": any_item(mine)}),
            "swap": swap,
            "match": match,
        }
        return [(name, actions[name]().status_code) for name in dice.sample(list(actions), len(actions))]

    seats = [(Random(seed), client_for(owner)) for seed in range(CLIENTS)]
    results = {result for played in all_at_once(play, seats) for result in played}
    assert {status for _, status in results} <= {200, 409}
    assert {"buy", "equip", "sell"} <= {name for name, status in results if status == 200}
    assert totals(everyone) == before
    for holder in everyone:
        assert sum(holder.inventory.ledger.values_list("change_cp", flat=True)) == holder.purse.total_cp
    assert Hold.objects.count() == Offer.objects.count() == Item.objects.exclude(hold=None).count()


def test_sixteen_clients_swap_both_ways_at_once_without_a_deadlock(transactional_db, owner, client_for):
    packs = [make(owner, gear("torch", quantity=20), name=name, gp=20) for name in ("Brunna", "Osk")]
    seats = []
    for seat in range(CLIENTS):
        client = client_for(owner)
        mine, theirs = Holder(packs[seat % 2], client), Holder(packs[1 - seat % 2], client)
        seats.append((mine, compared(mine, theirs, give=[("Torch", 1)], get_coins="1 gp")))
    assert all_at_once(lambda seat: seat[0].post("propose", **seat[1]).status_code, seats) == [200] * CLIENTS
    assert [(each.stacks, each.purse.gp) for each in (mine, theirs)] == [({"Torch": 20}, 20)] * 2


def test_one_request_sent_sixteen_times_at_once_buys_once(transactional_db, owner, client_for):
    pack = make(owner, gp=100)
    tabs = [Holder(pack, client_for(owner)) for _ in range(CLIENTS)]
    all_at_once(lambda tab: tab.post("buy", type="dagger", token="page-1"), tabs)
    assert (tabs[0].stacks, tabs[0].purse.gp) == ({"Dagger": 1}, 98)


def test_of_several_offers_of_one_item_accepted_at_once_one_gets_it(
    transactional_db, owner, stranger, client_for
):
    brunna = Holder(make(owner, "longsword", kind="fellow"), client_for(owner))
    takers = [Holder(make(stranger, kind="fellow", gp=9), client_for(stranger)) for _ in range(4)]
    for taker in takers:
        trade(brunna, taker, give=["Longsword"], get_coins="9")
    seats = [(taker, Offer.objects.get(partner=taker.pk).pk) for taker in takers]
    assert sorted(all_at_once(lambda seat: answer(seat[0], "accept", seat[1]).status_code, seats)) == [
        200,
        409,
        409,
        409,
    ]
    assert (totals([brunna, *takers]), brunna.purse.gp) == ((36_00, {"longsword": 1}), 9)
