"""Goods and offers as the Buy and trade panel shows them."""

from dataclasses import dataclass

from inventory.display.item_rows import rating
from inventory.goods import qualities
from inventory.goods.gear import Gear
from inventory.goods.money import format_cp
from inventory.goods.owned import Owned
from inventory.goods.phrases import counted
from inventory.goods.stacks import charges_left, label, pounds, size_matters
from inventory.goods.terms import Terms, read_terms
from inventory.services import offers, swapping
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


def _marks(viewer: Pack, gear: Gear) -> list[str]:
    """What sets it apart from another of its name."""
    marks = []
    if gear.size != (viewer.keeper.size or "medium") and size_matters(gear, viewer.catalogue):
        marks.append(gear.size.title())
    if (charges := charges_left(gear, viewer.catalogue)) is not None:
        marks.append(counted(charges, "charge"))
    if gear.slot:
        marks.append("equipped")
    return marks


def choices(viewer: Pack, pack: Pack) -> list[tuple[str, str]]:
    """The id and a line for each stack that could change hands, by name."""
    lines = []
    for item in sorted(pack.items, key=lambda item: item.name.casefold()):
        if not item.broken and pack.is_free(item):
            parcel: list[Owned] = [item, *pack.contents(item)] if pack.type_of(item).capacity_lb else [item]
            hp, max_hp = qualities.hp_left(item, pack.catalogue), qualities.max_hp(item, pack.catalogue)
            marks = (
                _marks(viewer, item)
                + [f"{hp}/{max_hp} hp"] * (hp < max_hp)
                + ["with contents"] * (len(parcel) > 1)
            )
            value = format_cp(swapping.value_of(pack, parcel))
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


def offer_cards(pack: Pack) -> list[OfferCard]:
    """One query, and of few columns, since every sheet and every click asks."""
    here, cards = pack.inventory.pk, []
    sides = ("proposer", "proposer__name", "proposer_agreed", "partner", "partner__name", "partner_agreed")
    for offer in offers.offers_of(here).values("pk", "terms", "is_match", *sides):
        is_mine = offer["proposer"] == here
        mine, other = ("proposer", "partner") if is_mine else ("partner", "proposer")
        terms = read_terms(offer["terms"])
        cards.append(
            OfferCard(
                id=offer["pk"],
                other_id=str(offer[other]),
                other_name=offer[f"{other}__name"],
                terms=terms if is_mine else terms.turned(),
                is_match=offer["is_match"],
                is_mine=is_mine,
                agreed=offer[f"{mine}_agreed"],
            )
        )
    return cards
