"""What a target's own nature makes of a spell or power, before it saves."""

from collections.abc import Iterable
from dataclasses import replace

from characters.fights.summaries import Summary
from characters.rules.book.names import plain
from characters.rules.book.rulebook import Rulebook
from characters.rules.playing import hits, saving
from characters.rules.playing.gifts import HEALING, Gift, Offer, Parcel
from characters.rules.playing.roller import PERCENT, Roller
from characters.rules.playing.wounds import ENERGIES, has_no_body

_NEGATIVE = ("negative", "negative-energy")
_REACH_NO_BODY = ("force", "positive", "positive-energy", *_NEGATIVE)
_MIND = "mind-affecting"


def immunity(target: Summary, descriptors: Iterable[str], mundane: bool = False) -> str:
    """Why it is immune, or nothing. Immunity to an energy is left for the damage to meet."""
    forms = ("{}", "{}s", "{}-effects", "{}-attacks", "new-{}", *["nonmagical-{}"] * mundane)
    named = {form.format(each) for each in descriptors if each not in ENERGIES for form in forms}
    found = sorted(named & target.protections.immunities)
    return f"Immune to {plain(found[0].removeprefix('new-'))}." if found else ""


def marks_of(book: Rulebook, gift: Gift) -> tuple[str, ...]:
    """What the condition that it switches on counts as."""
    row = book.conditions.get(gift.key) if gift.kind == "on" else None
    return (row.key, *row.descriptors) if row else ()


def as_it_meets(
    book: Rulebook, target: Summary, offer: Offer, parcel: Parcel
) -> tuple[Offer, Parcel, list[str]]:
    """With remarks. Where a remark leaves no gift, nothing more is rolled."""
    nothing = replace(parcel, gifts=())
    limit = f"It works only on the {' or '.join(map(plain, offer.only_on))} type"
    if offer.only_on and target.creature_type and target.creature_type not in offer.only_on:
        return offer, nothing, [f"No effect. {limit}, and this is of the {plain(target.creature_type)} type."]
    if why := immunity(target, offer.descriptors, parcel.mundane):
        return offer, nothing, [why]
    if "swarming" in target.flags and offer.aim == "creatures" and _MIND not in offer.descriptors:
        return offer, nothing, ["A swarm cannot be singled out."]
    parcel, said = saving.for_target(offer, parcel, target.hit_dice, target.kinds)
    reasons = [immunity(target, marks_of(book, gift)) for gift in parcel.gifts]
    gifts = [gift for gift, why in zip(parcel.gifts, reasons, strict=True) if not why]
    said += dict.fromkeys(filter(None, reasons))
    if offer.only_on and not target.creature_type and gifts:
        said.append(f"{limit}, so undo this if it is of another.")
    if "swarming" in target.flags and offer.aim == "area" and any(each.kind == "damage" for each in gifts):
        gifts = [
            replace(each, amount=each.amount * 3 // 2) if each.kind == "damage" else each for each in gifts
        ]
        said.append("Half again, against a swarm.")
    parcel = replace(parcel, gifts=tuple(gifts))
    if "unliving" in target.flags:
        offer, parcel = _reversed(offer, parcel)
    return offer, parcel, said


def _reversed(offer: Offer, parcel: Parcel) -> tuple[Offer, Parcel]:
    """A cure is an attack on it, with a Will save for half, and negative energy is a help."""
    cures = [each for each in parcel.gifts if each.kind == "healing"] if HEALING in offer.descriptors else []
    if cures:
        burns = tuple(replace(each, kind="damage", key="positive") for each in cures)
        level, save = offer.parcel.caster_level or None, "will" if offer.dc else ""
        return replace(offer, save=save, saving="half", against_resistance=level), replace(
            parcel, gifts=burns
        )
    if feeds := [each for each in parcel.gifts if each.kind == "damage" and each.key in _NEGATIVE]:
        helps = tuple(Gift("healing", amount=each.amount) for each in feeds)
        return replace(offer, save="", against_resistance=None), replace(parcel, gifts=helps)
    return offer, parcel


def past_no_body(target: Summary, offer: Offer, parcel: Parcel, roller: Roller) -> tuple[Parcel, list[str]]:
    """The incorporeal ignore a spell's damage half the time. A number typed without a type just counts."""
    if not has_no_body(target.protections) or hits.INCORPOREAL in offer.descriptors:
        return parcel, []
    left, said = [], []
    for gift in parcel.gifts:
        if gift.kind == "damage" and gift.key not in _REACH_NO_BODY and (gift.key or offer.descriptors):
            thrown = roller.throw("Incorporeal", PERCENT)
            ignored = thrown.total <= hits.PASSES_THROUGH
            said.append(f"Incorporeal: {thrown}, {'it passes through' if ignored else 'it tells'}.")
            if ignored:
                continue
        left.append(gift)
    return replace(parcel, gifts=tuple(left)), said
