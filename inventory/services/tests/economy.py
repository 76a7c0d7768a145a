"""A random economy for hypothesis: any operations, over several inventories, must lose and invent nothing.

To add an operation, subclass `Economy` and write a rule that calls `self.attempt`. It declares what the
operation brings into or takes out of the world by returning `Flow(coins_cp, items)`, or nothing.
"""

from collections import Counter
from dataclasses import dataclass, field

from django.contrib.auth import get_user_model
from django.db import transaction
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from inventory.goods import hands, pricing, qualities
from inventory.goods.gear import Coins
from inventory.goods.naming import fold
from inventory.goods.unidentified import true_item
from inventory.models import Hold, Inventory, LedgerLine
from inventory.services import equipping, moving, pack_care, purse, wear
from inventory.services.action import act
from inventory.services.pack import Pack
from inventory.services.refusals import RENAME, SURE, Refusal
from inventory.services.undo import undoable_line, undoing
from inventory.tests.holders import gear, make

SETTINGS = settings(
    max_examples=12,
    stateful_step_count=40,
    deadline=None,
    derandomize=True,
    database=None,
    suppress_health_check=list(HealthCheck),
)
TYPES = ["dagger", "greatsword", "buckler", "torch", "sack", "bag-of-holding-type-i", "gem-10"]

who = st.integers(0, 2)
pairs = st.permutations([0, 1, 2]).map(lambda order: order[:2])
picks = st.integers(0, 30)
quantities = st.none() | st.integers(1, 3)
coins = st.builds(Coins, *[st.integers(0, 4)] * 4)


@dataclass
class Flow:
    coins_cp: int = 0
    items: dict = field(default_factory=dict)  # pieces by type


def pick(items, number):
    if not items:
        raise Refusal("There is nothing to pick.")
    return items[number % len(items)]


def item_of(pack, number):
    return pack.item(pick(pack.items, number).id)


class Economy(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.savepoint = transaction.savepoint()
        self.user = get_user_model().objects.create(username="economist")
        kit = ["backpack", gear("torch", quantity=4, inside=0), gear("dagger", quantity=2), "longsword"]
        self.ids = [
            make(self.user, *kit, gear("gem-10", quantity=2), gp=20, capacity_lb=90).pk,
            make(self.user, *kit, gear("sack", quantity=2), pp=1, cp=7, max_items=8).pk,
            make(self.user, "greatsword", "buckler", kind="stash", sp=50).pk,
        ]
        self.coins_cp, self.items = self.totals()
        self.flows = {}  # by deed, so that undo can reverse them

    def teardown(self):
        transaction.savepoint_rollback(self.savepoint)

    def packs(self):
        return [Pack(inventory) for inventory in Inventory.objects.filter(owner=self.user).order_by("pk")]

    def totals(self):
        packs, items = self.packs(), Counter()
        for pack in packs:
            for item in pack.items:
                items[true_item(item).type] += item.quantity
        return sum(pack.purse.total_cp for pack in packs), items

    def count(self, flow, sign=1):
        self.coins_cp += sign * flow.coins_cp
        self.items.update({key: sign * pieces for key, pieces in flow.items.items()})

    def attempt(self, indexes, change, **options):
        """A refused action must change nothing at all."""
        before, flows = [pack.loadout() for pack in self.packs()], []

        def declare(*packs):
            flows.append(change(*packs))

        try:
            act(
                self.user,
                [(self.ids[index], "manage") for index in indexes],
                declare,
                accepted=[RENAME, SURE],
                **options,
            )
        except Refusal:
            assert [pack.loadout() for pack in self.packs()] == before
        else:
            if isinstance(flows[0], Flow):
                self.count(flows[0])
                self.flows[LedgerLine.objects.latest("id").deed_id] = flows[0]

    @rule(index=who, key=st.sampled_from(TYPES), quantity=st.integers(1, 3))
    def find_loot(self, index, key, quantity):
        found = gear(key, quantity=quantity)
        self.attempt([index], lambda pack: pack_care.add_item(pack, found) or Flow(items={key: quantity}))

    @rule(index=who, amount=coins, spend=st.booleans())
    def add_or_remove_coins(self, index, amount, spend):
        change, sign = (purse.remove_coins, -1) if spend else (purse.add_coins, 1)
        self.attempt([index], lambda pack: change(pack, amount) or Flow(sign * amount.total_cp))

    @rule(index=who, number=picks, quantity=quantities)
    def throw_away(self, index, number, quantity):
        def change(pack):
            item = item_of(pack, number)
            flow = Flow(items={true_item(item).type: -(quantity or item.quantity)})
            pack_care.remove(pack, item, quantity)
            return flow

        self.attempt([index], change)

    @rule(index=who, number=picks)
    def cash_a_gem(self, index, number):
        def change(pack):
            gems = pick([item for item in pack.items if item.type == "gem-10"], number)
            each = pricing.value_cp(gems, pack.catalogue) // gems.quantity
            purse.cash_gems(pack, gems, 1)
            return Flow(each, {"gem-10": -1})

        self.attempt([index], change)

    @rule(index=who, number=picks, slot=st.sampled_from([None, "off-hand"]))
    def equip_or_unequip(self, index, number, slot):
        def change(pack):
            item = pack.item(
                pick([item for item in pack.items if hands.slots_for(item, pack.catalogue)], number).id
            )
            equipping.unequip(pack, item) if item.slot else equipping.equip(pack, item, slot)

        self.attempt([index], change)

    @rule(index=who, number=picks, points=st.integers(1, 6))
    def damage(self, index, number, points):
        self.attempt([index], lambda pack: wear.damage(pack, item_of(pack, number), points))

    @rule(index=who)
    def repair(self, index):
        def change(pack):
            cost = wear.repair_cp(pack, wear.repairable(pack))
            wear.repair(pack, wear.repairable(pack))
            return Flow(-cost)

        self.attempt([index], change)

    @rule(index=who, number=picks, into=st.none() | picks, quantity=quantities)
    def stow(self, index, number, into, quantity):
        def change(pack):
            bags = [item for item in pack.items if pack.type_of(item).capacity_lb]
            bag = None if into is None else pack.item(pick(bags, into).id)
            pack_care.stow(pack, item_of(pack, number), bag, quantity)

        self.attempt([index], change)

    @rule(index=who, number=picks, name=st.sampled_from(["TORCH", "Dagger 2", "Sack", None]))
    def rename_or_sort(self, index, number, name):
        self.attempt(
            [index],
            lambda pack: (
                pack_care.rename(pack, item_of(pack, number), name) if name else pack_care.sort_by_name(pack)
            ),
        )

    @rule(indexes=pairs, number=picks, quantity=quantities, price_cp=st.integers(0, 300))
    def sell(self, indexes, number, quantity, price_cp):
        def change(seller, buyer):
            moving.move(seller, buyer, item_of(seller, number), quantity)
            purse.pay(buyer, price_cp, to=seller)

        self.attempt(indexes, change)

    @rule(index=who, number=picks, quantity=quantities)
    def put_on_or_take_off_the_table(self, index, number, quantity):
        def change(pack):
            if hold := Hold.objects.filter(items__inventory=pack.inventory, url="").first():
                moving.take_off_table(pack, hold, restack=True)
            else:
                moving.put_on_table(pack, item_of(pack, number), Hold.objects.create(), quantity)

        self.attempt([index], change)

    @rule(index=who)
    def undo(self, index):
        if line := undoable_line(self.ids[index], self.user):
            try:
                act(self.user, *undoing(self.ids[index], self.user, line.deed_id), is_undo=True)
            except Refusal:
                return
            self.count(self.flows.pop(line.deed_id, Flow()), -1)

    @invariant()
    def coins_and_items_are_conserved(self):
        assert self.totals() == (self.coins_cp, self.items)

    @invariant()
    def every_inventory_is_in_order(self):
        for pack in self.packs():
            balance = 0
            for change_cp, balance_cp in pack.inventory.ledger.order_by("id").values_list(
                "change_cp", "balance_cp"
            ):
                balance += change_cp
                assert balance_cp == balance
            assert balance == pack.purse.total_cp
            assert len({fold(item.name) for item in pack.items}) == len(pack.items)
            assert all(state["container_id"] in (None, *pack.stored) for state in pack.stored.values())
            assert not any(item.slot and (item.broken or item.container) for item in pack.items)
            assert all(
                qualities.capacity_lb(item.container, pack.catalogue) for item in pack.items if item.container
            )
            main, off = pack.in_slot("main-hand"), pack.in_slot("off-hand")
            if main and off and hands.in_two_hands(main, pack.catalogue, "medium"):
                assert off.type == "buckler"
