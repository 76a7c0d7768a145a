"""What the forms for giving, paying and accepting show."""

from typing import Any, NamedTuple

from characters.models import Character, PlayLine, SentEffect
from characters.rules.book.rulebook import Rulebook
from characters.rules.playing import gifts
from characters.sheet import sending
from inventory.goods.money import format_cp


class Incoming(NamedTuple):
    pk: int
    parcel: gifts.Parcel
    words: str


def incoming(book: Rulebook, character: Character) -> list[Incoming]:
    if getattr(character, "membership", None) is None:
        return []
    rows = SentEffect.objects.waiting().filter(to=character)
    parcels = ((each.pk, sending.parcel_from_json(each.parcel)) for each in rows)
    return [Incoming(pk, parcel, gifts.in_words(book, parcel)) for pk, parcel in parcels]


def is_worth_a_reminder(line: PlayLine) -> bool:
    """Damage is nearly always meant for a foe, so nobody is reminded to apply it."""
    if line.undone or not line.offer:
        return False
    offer = sending.offer_from_json(line.offer)
    return bool(offer.cost_cp or offer.xp) or not offer.parcel.only_harms


def open_offer(character: Character, line: PlayLine | None) -> dict[str, Any]:
    """For `characters/follow_up.html`. Empty if the line leaves nothing to do."""
    if line is None or line.undone or not line.offer:
        return {}
    offer = sending.offer_from_json(line.offer)
    done = set(line.followers.filter(undone=False).values_list("step", flat=True))
    parcel = offer.parcel if offer.parcel.gifts and "apply" not in done else None
    costs = [format_cp(offer.cost_cp)] * bool(offer.cost_cp) + [f"{offer.xp:,} XP"] * bool(offer.xp)
    price = "" if "pay" in done else " and ".join(costs)
    if not parcel and not price:
        return {}
    has_targets = parcel and offer.reach != "self" and not all(each.on_caster for each in parcel.gifts)
    return {
        "key": line.pk,
        "name": offer.parcel.name,
        "parcel": parcel,
        "only_case": parcel and len({each.case for each in parcel.gifts}) == 1,
        "has_targets": has_targets,
        "one": offer.reach == "one",
        "others": [each.character for each in sending.companions(character)] if has_targets else [],
        "price": price,
    }
