"""Goods and offers as the Buy and trade panel shows them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db.models import Q, UUIDField

from inventory.display.item_rows import crafts_of, numbers_of, rating, value_in_words
from inventory.goods import hands, pricing, qualities
from inventory.goods.gear import Gear
from inventory.goods.money import format_cp
from inventory.goods.phrases import counted
from inventory.goods.stacks import charges_left, label, pounds, size_matters, size_name
from inventory.goods.terms import Lot, Terms, read_terms
from inventory.models import Offer
from inventory.models.prepared import Given, Prepared
from inventory.services import swapping
from inventory.services.keepers import spell_source
from inventory.services.pack import Pack


@dataclass(slots=True, kw_only=True)
class Shelved:
    gear: Gear
    unit: int  # how many the price is for
    price_cp: int
    rating: str
    facts: str
    hp: int
    max_hp: int
    house_rule: bool
    obstacle: str = ""  # why it cannot be bought or sold just now
    note: str = ""

    @property
    def price(self) -> str:
        if self.gear.secret:
            return "value unknown"
        amount = format_cp(self.price_cp)
        if self.unit > 1:
            return f"{amount} for {self.unit}"
        return f"{amount} each" if self.gear.quantity > 1 else amount


def shelved(viewer: Pack, gear: Gear, unit: int, price_cp: int) -> Shelved:
    catalogue = viewer.catalogue
    weight = qualities.weight_lb(gear, catalogue) * unit / gear.quantity
    return Shelved(
        gear=gear,
        unit=unit,
        price_cp=price_cp,
        rating=rating(gear, catalogue),
        facts=" · ".join(filter(None, [*_marks(viewer, gear), pounds(weight) if weight else ""])),
        hp=qualities.hp_left(gear, catalogue),
        max_hp=qualities.max_hp(gear, catalogue),
        house_rule=viewer.type_of(gear).house_rule,
    )


def warning_for(wearer: Pack, gear: Gear) -> str:
    """The worst that there is to say of this item in these hands."""
    size, row = wearer.keeper.size, wearer.type_of(gear)
    if size and not hands.fits(gear, wearer.catalogue, size):
        return "Does not fit"
    warnings = []
    if size and row.is_weapon and gear.size != size:
        steps = abs(qualities.SIZE_STEPS[gear.size] - qualities.SIZE_STEPS[size])
        warnings.append(f"Wrong size: {-2 * steps} to attack")
    if not wearer.bearer.can_use(gear):
        warnings.append("Cannot cast" if gear.spell or row.spells else "Not proficient")
    return ". ".join(warnings)


@dataclass(frozen=True, slots=True)
class LotDetails:
    """An item of a trade, as it opens."""

    row: Shelved
    summary: str
    crafts: list[tuple[str, str]]
    numbers: list[tuple[str, str]]


def lot_details(viewer: Pack, lot: Lot, receiver: Pack | None) -> LotDetails | None:
    """With warnings for whoever would get it, if their pack is at hand."""
    gear, catalogue = lot.gear, viewer.catalogue
    if gear is None:
        return None
    row = shelved(receiver or viewer, gear, gear.quantity, lot.value_cp)
    row.note = warning_for(receiver, gear) if receiver else ""
    summary = spell_source().summary(gear.spell) if gear.spell else viewer.type_of(gear).summary
    return LotDetails(row, summary, crafts_of(gear, catalogue), numbers_of(gear, catalogue))


def _marks(viewer: Pack, gear: Gear) -> list[str]:
    """What sets it apart from another of its name."""
    marks = []
    if gear.size != (viewer.keeper.size or "medium") and size_matters(gear, viewer.catalogue):
        marks.append(size_name(gear))
    if (charges := charges_left(gear, viewer.catalogue)) is not None:
        marks.append(counted(charges, "charge"))
    if gear.slot:
        marks.append("equipped")
    return marks


def choices(viewer: Pack, pack: Pack) -> list[tuple[str, str]]:
    """The id and a line for each stack that could change hands, by name."""
    catalogue, held, size = pack.catalogue, swapping.values_held(pack), viewer.keeper.size
    lines = []
    for item in sorted(pack.items, key=lambda item: item.name.casefold()):
        if not item.broken and pack.is_free(item) and not pack.left_in(item):
            hp, max_hp = qualities.hp_left(item, catalogue), qualities.max_hp(item, catalogue)
            marks = (
                _marks(viewer, item)
                + ["does not fit"] * bool(size and not hands.fits(item, catalogue, size))
                + [f"{hp}/{max_hp} hp"] * (hp < max_hp)
                + ["with contents"] * (item in held)
            )
            value = value_in_words(item, pricing.value_cp(item, catalogue) + held.get(item, 0))
            lines.append((str(item.id), " · ".join([label(item), value, *marks])))
    return lines


@dataclass(frozen=True, slots=True)
class OfferCard:
    id: int
    other_id: str
    other_name: str
    terms: Terms
    is_match: bool
    is_mine: bool  # this side proposed it
    agreed: bool  # this side has

    @property
    def picks(self) -> str:
        """The query that opens the trade screen with these terms, to change them."""
        query = [f"with={self.other_id}", f"replaces={self.id}"]
        for name, side in (("give", self.terms.gives), ("get", self.terms.gets)):
            query += [f"{name}={lot.item_id}&{name}_count={lot.quantity}" for lot in side.lots]
            query.append(f"{name}_coins={side.money.replace(',', '').replace(' ', '+')}")
        return "&".join(query)


_SIDES = ("proposer", "proposer__name", "proposer_agreed", "partner", "partner__name", "partner_agreed")
_OFFERS = Offer.objects.order_by("-pk").values("pk", "terms", "is_match", *_SIDES)
_HERE = Given("here", UUIDField())
_OFFERS_HERE = Prepared(_OFFERS.filter(Q(proposer=_HERE) | Q(partner=_HERE)))


def offer_cards(pack: Pack) -> list[OfferCard]:
    here = pack.inventory.pk
    return [_offer_card(row, here) for row in _OFFERS_HERE.all(here=here)]


def offer_cards_of(inventory_ids: Sequence[UUID]) -> list[list[OfferCard]]:
    """A list for each, from one query."""
    rows = list(_OFFERS.filter(Q(proposer__in=inventory_ids) | Q(partner__in=inventory_ids)))
    return [
        [_offer_card(row, here) for row in rows if here in (row["proposer"], row["partner"])]
        for here in inventory_ids
    ]


def _offer_card(offer: Mapping[str, Any], here: UUID) -> OfferCard:
    is_mine = offer["proposer"] == here
    mine, other = ("proposer", "partner") if is_mine else ("partner", "proposer")
    terms = read_terms(offer["terms"])
    return OfferCard(
        id=offer["pk"],
        other_id=str(offer[other]),
        other_name=offer[f"{other}__name"],
        terms=terms if is_mine else terms.turned(),
        is_match=offer["is_match"],
        is_mine=is_mine,
        agreed=offer[f"{mine}_agreed"],
    )
