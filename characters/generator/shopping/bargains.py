"""Choosing among offers: the best gain for the price first, trading up as money allows."""

from heapq import heappop, heappush
from operator import attrgetter

from msgspec import Struct

from characters.generator.shopping.basket import Basket
from characters.rules.structs import as_dataclass
from inventory.goods.gear import Gear

RING_SLOTS = ("ring-1", "ring-2")
LEAST_GAIN = 1.5
DEAREST = 6  # times the usual price of a point; beyond it the money is better kept


@as_dataclass
class Offer(Struct, eq=False, gc=False):
    gear: Gear  # a sample, which is never changed: most offers are turned down, so none gets its own
    price_cp: int
    weight_lb: float
    worth: float
    claims: int  # see `claims`; offers that share one replace each other
    ring: bool = False
    # What is added to the sample:
    masterwork: bool = False
    enhancement: int = 0
    abilities: tuple[str, ...] = ()


class Bargainer:
    def __init__(self, basket: Basket, held: list[Offer], vital: int, most_cp: int) -> None:
        """`vital` holds the claims that are never traded away once met."""
        self.held, self.vital = held, vital
        self.left_cp, self.room_lb = most_cp, basket.room_lb
        # A vital pound is carried even past the limit, short of an overload.
        self.strain_lb = basket.limits[2] - basket.weight_lb - basket.coins_lb - 1
        self.fingers = [slot for slot in RING_SLOTS if basket.is_free(slot)]
        self.least_ratio = 1 / (DEAREST * basket.point_cp)
        self.claimed = 0
        for offer in held:
            self.claimed |= offer.claims

    def choose(self, offers: list[Offer]) -> None:
        first_turns = [(-offer.worth / (offer.price_cp or 1), at) for at, offer in enumerate(offers)]
        queue = sorted(first_turns)  # a sorted list is a heap
        passed: list[int] = []
        while queue:
            hoped, at = heappop(queue)
            offer = offers[at]
            if offer.ring and not self.fingers:
                continue
            replaced = self._replaced_by(offer) if offer.ring or offer.claims & self.claimed else ()
            gain, cost, weight, lost = offer.worth, offer.price_cp, offer.weight_lb, 0
            for old in replaced:
                gain, cost, weight = gain - old.worth, cost - old.price_cp, weight - old.weight_lb
                lost |= old.claims & ~offer.claims
            if cost > self.left_cp or (weight > 0 and not self._can_carry(offer, weight)):
                continue
            ratio = gain / cost if cost > 0 else gain
            if gain < LEAST_GAIN or ratio < self.least_ratio or lost & self.vital:
                passed.append(at)
            elif ratio < -hoped and queue and ratio < -queue[0][0]:
                # Buying something else has made this one a worse deal, so it waits its new turn.
                heappush(queue, (-ratio, at))
            else:
                for old in replaced:
                    self.held.remove(old)
                self.held.append(offer)
                self.claimed = self.claimed & ~lost | offer.claims
                self.left_cp -= cost
                self.room_lb -= weight
                # A slot or a bonus that is open again gives its offers another turn.
                for again in [each for each in passed if offers[each].claims & lost] if lost else ():
                    passed.remove(again)
                    heappush(queue, first_turns[again])

    def _can_carry(self, offer: Offer, weight_lb: float) -> bool:
        unmet = offer.claims & self.vital & ~self.claimed
        return weight_lb <= self.room_lb or bool(unmet and weight_lb <= min(1, self.strain_lb))

    def _replaced_by(self, offer: Offer) -> list[Offer]:
        clash, replaced = offer.claims & self.claimed, []
        for old in self.held if clash else ():
            if old.claims & clash:
                replaced.append(old)
                if not (clash := clash & ~old.claims):  # no two that are held share a claim
                    break
        if offer.ring:
            rings = [old for old in self.held if old.ring and old not in replaced]
            if len(rings) >= len(self.fingers):
                replaced.append(min(rings, key=attrgetter("worth")))
        return replaced
