"""Actions from several threads at once. Only PostgreSQL would show a missing lock."""

from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from inventory.services import purse
from inventory.services.action import act
from inventory.services.moving import move
from inventory.tests.holders import gear


def test_opposite_transfers_and_repeated_tokens_neither_deadlock_nor_act_twice(
    transactional_db, holder, owner
):
    holders = [holder(gear("torch", quantity=50), gp=50) for _ in range(2)]

    def send(number):
        giver, taker = holders if number % 3 else holders[::-1]

        def give(mine, theirs):
            move(mine, theirs, mine.named("Torch"), 1)
            purse.pay(mine, 1, to=theirs)

        try:
            return act(owner, [(giver.pk, "manage"), (taker.pk, "manage")], give, token=str(number)).repeated
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as threads:
        repeats = list(threads.map(send, sorted([*range(15)] * 2)))
    assert sum(repeats) == 15
    # Ten went one way and five the other.
    assert [(each.stacks["Torch"], each.purse.total_cp) for each in holders] == [(45, 4995), (55, 5005)]
