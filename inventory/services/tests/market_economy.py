"""The random economy, with a store, a merchant and offers."""

from collections import Counter
from random import Random

from hypothesis import strategies as st
from hypothesis.stateful import invariant, rule

from inventory.goods import pricing
from inventory.models import Hold, Item, Offer
from inventory.services import merchants, offers, shopping, swapping
from inventory.services.tests.economy import (
    TYPES,
    Economy,
    Flow,
    coins,
    item_of,
    pick,
    picks,
    quantities,
    who,
)
from inventory.tests.holders import gear
from inventory.tests.traders import make_merchant

MERCHANT = 3
anyone = st.integers(0, MERCHANT)
lots = st.lists(st.tuples(picks, quantities), max_size=2)


def pieces(pack):
    return sum((Counter({item.type: item.quantity}) for item in pack.items), Counter())


class MarketEconomy(Economy):
    def __init__(self):
        super().__init__()
        stock = [gear("dagger", quantity=3, generated=True), gear("longsword", hp=2), "sack"]
        self.ids.append(make_merchant(self.user, *stock, settlement="hamlet", gp=12).pk)
        self.coins_cp, self.items = self.totals()

    def attempt_for_good(self, indexes, change):
        self.attempt(indexes, change, undoable=False)

    @rule(index=who, key=st.sampled_from(TYPES), quantity=st.integers(1, 3))
    def buy_at_the_store(self, index, key, quantity):
        bought = gear(key, quantity=quantity)

        def change(pack):
            shopping.buy_new(pack, bought)
            return Flow(-pricing.price_cp(bought, pack.catalogue), {key: quantity})

        self.attempt([index], change)

    @rule(index=who, number=picks)
    def sell_to_the_store(self, index, number):
        def change(pack):
            item = item_of(pack, number)
            flow = Flow(pricing.sale_cp(item, pack.catalogue), {item.type: -item.quantity})
            shopping.sell(pack, None, item)
            return flow

        self.attempt([index], change)

    @rule(index=who, number=picks, quantity=quantities, buying=st.booleans())
    def deal_with_the_merchant(self, index, number, quantity, buying):
        def change(pack, merchant):
            deal, holder = (shopping.buy, merchant) if buying else (shopping.sell, pack)
            deal(pack, merchant, item_of(holder, number), quantity)

        self.attempt([index, MERCHANT], change)

    @rule(index=who, other=anyone, give=lots, get=lots, amount=coins)
    def trade(self, index, other, give, get, amount):
        def change(mine, theirs):
            gives = swapping.side_of(mine, [(pick(mine.items, n).id, count) for n, count in give], amount)
            gets = swapping.side_of(theirs, [(pick(theirs.items, n).id, count) for n, count in get])
            offers.propose(self.user, mine, theirs, swapping.draw_up(theirs, gives, gets))

        self.attempt([index, other], change)

    @rule(index=who, other=anyone, number=picks)
    def ask_for_a_match(self, index, other, number):
        self.attempt_for_good(
            [index, other],
            lambda mine, theirs: offers.ask_for_match(mine, theirs, (item_of(mine, number).id, 1)),
        )

    @rule(reply=st.sampled_from(["accept", "accept", "decline", "withdraw"]))
    def answer_an_offer(self, reply):
        offer = Offer.objects.filter(proposer__owner=self.user).order_by("pk").first()
        if offer is None:
            return
        sides = [self.ids.index(offer.proposer_id), self.ids.index(offer.partner_id)]
        if reply == "accept":
            self.attempt(sides, lambda *both: offers.accept(self.user, *both, offer.pk))
        elif reply == "decline":
            self.attempt_for_good(sides, lambda *both: offers.decline(*both, offer.pk))
        else:
            offers.withdraw_offers(self.user, offer.partner_id)

    @rule(seed=picks)
    def restock(self, seed):
        def change(merchant):
            coins_cp, before = merchant.purse.total_cp, pieces(merchant)
            merchants.restock(merchant, Random(seed))
            after = pieces(merchant)
            after.subtract(before)
            return Flow(merchant.purse.total_cp - coins_cp, after)

        self.attempt([MERCHANT], change)

    @invariant()
    def nothing_is_stranded(self):
        """Every match has its one item on the table, and no offer leaves a hold behind."""
        matches = sorted(Offer.objects.filter(is_match=True).values_list("pk", flat=True))
        holds = Hold.objects.exclude(url="")
        assert sorted(holds.values_list("pk", flat=True)) == matches
        assert sorted(Item.objects.filter(hold__in=holds).values_list("hold", flat=True)) == matches
