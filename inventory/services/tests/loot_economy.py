"""The random economy, with actions on many items at once, wishes and unidentified items."""

from collections import Counter
from copy import deepcopy

from hypothesis import strategies as st
from hypothesis.stateful import invariant, rule

from inventory.goods import pricing
from inventory.goods.unidentified import conceal, true_item
from inventory.models import Inventory
from inventory.services import identifying, many, moving, wishes
from inventory.services.keepers import register_keeper
from inventory.services.refusals import Question
from inventory.services.tests.economy import Economy, Flow, item_of, pairs, pick, picks, who
from inventory.services.whole import move_everything
from inventory.tests.holders import Wearer, gear

ticks = st.lists(picks, min_size=1, max_size=6)
MAGIC = [
    ("longsword", {"enhancement": 2, "abilities": ["flaming"]}),
    ("ring-of-protection-1", {"quantity": 2}),
    ("bag-of-holding-type-i", {}),
]


class Companion(Wearer):
    party_id = "the party"


register_keeper("companion", Companion)


def ticked(pack, numbers):
    return many.ticked(pack, {pick(pack.items, number).id for number in numbers})


def confirmed(pack, step):
    """Says yes to the question that every such step asks first."""
    try:
        step()
    except Question as question:
        pack.accepted |= {question.remedy.key}
        return step()
    raise AssertionError("It acted without asking.")


def pieces(items):
    return sum((Counter({true_item(item).type: item.quantity}) for item in items), Counter())


class LootEconomy(Economy):
    """The first two inventories are in one party, and the third is outside it."""

    def __init__(self):
        super().__init__()
        Inventory.objects.filter(pk__in=self.ids[:2]).update(kind="companion", max_items=30)
        for key, fields in MAGIC:
            self.find_magic(0, (key, fields))

    @rule(index=who, found=st.sampled_from(MAGIC))
    def find_unidentified(self, index, found):
        self.find_magic(index, found)

    def find_magic(self, index, found):
        true = gear(found[0], **found[1])

        def change(pack):
            moving.add(pack, conceal(true, pack.catalogue), rename=True)
            return Flow(items={true.type: true.quantity})

        self.attempt([index], change)

    @rule(index=who, number=picks)
    def reveal(self, index, number):
        self.attempt(
            [index], lambda pack: identifying.reveal(pack, pick([i for i in pack.items if i.secret], number))
        )

    @rule(indexes=pairs)
    def loot_a_body(self, indexes):
        self.attempt(indexes, lambda body, stash: move_everything(body, stash, unidentified=True))

    @rule(index=who, numbers=ticks)
    def sell_many(self, index, numbers):
        def change(pack):
            items = ticked(pack, numbers)
            looks = {item: deepcopy(item) for item in items}
            confirmed(pack, lambda: many.sell(pack, items))
            sold = [looks[item] for item in items if item not in pack.items]
            assert sold and not any(item.secret for item in sold)
            price = sum(pricing.sale_cp(item, pack.catalogue) for item in sold)
            return Flow(price, {key: -count for key, count in pieces(sold).items()})

        self.attempt([index], change)

    @rule(index=who, numbers=ticks)
    def remove_many(self, index, numbers):
        def change(pack):
            items = ticked(pack, numbers)
            gone = pieces(item for item in items if pack.is_free(item))
            confirmed(pack, lambda: many.remove(pack, items))
            return Flow(items={key: -count for key, count in gone.items()})

        self.attempt([index], change)

    @rule(indexes=pairs, numbers=ticks)
    def give_many(self, indexes, numbers):
        def change(giver, receiver):
            items = ticked(giver, numbers)
            confirmed(giver, lambda: many.give(self.user, giver, receiver, items, as_offer=False))

        self.attempt(indexes, change)

    @rule(index=who, numbers=ticks, into=st.none() | picks)
    def move_many(self, index, numbers, into):
        def change(pack):
            bags = [item for item in pack.items if pack.type_of(item).capacity_lb]
            bag, items = None if into is None else pack.item(pick(bags, into).id), ticked(pack, numbers)
            confirmed(pack, lambda: many.stow(pack, items, bag))

        self.attempt([index], change)

    @rule(indexes=pairs, number=picks, mark=st.sampled_from([wishes.want, wishes.stop_wanting]))
    def wish(self, indexes, number, mark):
        self.attempt(indexes, lambda shared, wisher: mark(shared, wisher, item_of(shared, number)))

    @invariant()
    def no_secret_has_left_the_party(self):
        outsiders = [pack for pack in self.packs() if pack.keeper.party_id is None]
        assert not any(item.secret for pack in outsiders for item in pack.items)
