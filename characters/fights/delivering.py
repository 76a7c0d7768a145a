"""A spell or power on its way from one combatant to others: its touch attacks, and what its user gains."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from characters.fights import giving, verdicts
from characters.fights.countdown import Moment
from characters.fights.moves import Move
from characters.fights.rows import Row
from characters.rules.playing import hits, saving
from characters.rules.playing.gifts import Offer, Parcel
from characters.rules.playing.hits import Strike
from characters.rules.playing.play import PlayRefused

NO_NAME = "An effect"


def as_from(caster: Row, parcel: Parcel) -> Parcel:
    """As a player's sheet may tell of it."""
    if not caster.is_member:
        parcel = replace(parcel, source=caster.source, caster_level=0)
    return replace(parcel, name=NO_NAME) if caster.combatant.hidden else parcel


def deliver(
    move: Move, caster: Row, offer: Offer, rows: Sequence[Row], began: Moment, judged: Collection[str] = ()
) -> bool:
    """`judged` are the cases that the game master ticked. True if it took hold of anyone in full."""
    cases = saving.cases_that_may_hold(offer, judged)
    whole = as_from(caster, offer.parcel)
    if "incorporeal" in caster.summary.flags:
        offer = replace(offer, descriptors=(*offer.descriptors, hits.INCORPOREAL))
    theirs, own = whole.share(cases, target=True, caster=False), whole.share(cases, target=False, caster=True)
    if whole.gifts and not theirs.gifts and not own.gifts:
        raise PlayRefused("Tick which case holds.")
    results = []
    for at, row in enumerate(rows if theirs.gifts or not own.gifts else ()):
        parcel = _touching(move, caster, row, offer, theirs, range(at, len(offer.touches), len(rows)))
        by = caster.summary.counts_as
        results.append("stopped" if parcel is None else giving.reach(move, row, offer, parcel, began, by))
    if results and "whole" not in results:
        kept = (each for each in own.gifts if "saved" in results and not saving.hangs_on_failure(offer, each))
        own = replace(own, gifts=tuple(kept))
    if own.gifts:
        move.say(f"{caster.name}: {giving.give(move, caster, own, began)}")
    return "whole" in results


def _touching(move: Move, caster: Row, row: Row, offer: Offer, parcel: Parcel, rays: range) -> Parcel | None:
    """What its touches deliver, if any lands. Several rays are dealt out among the targets, a wound each."""
    if not offer.touches:
        return parcel
    landed = {}
    for at in rays:
        die, total, confirm_die, confirm_total = (*offer.touches[at], 0, 0)[:4]
        strike = Strike(
            name="",
            die=die,
            total=total,
            confirm_die=confirm_die,
            confirm_total=confirm_total,
            ranged=offer.at_range,
            circumstances=["touch", *move.sent.getlist("against")],
            against_concealment=hits.unseen_percent(),
        )
        outcome, text = verdicts.against(strike, caster, row)
        move.say(f"{row.name}: {text}.")
        if outcome in verdicts.LANDED:
            landed[at] = outcome == "critical"
    if not landed:
        return None
    wounds = [gift for gift in parcel.gifts if gift.kind == "damage"]
    if len(wounds) == len(offer.touches):
        dealt = [(wounds[at], critical) for at, critical in landed.items()]
    else:
        dealt = [(each, any(landed.values())) for each in wounds]
    others = (gift for gift in parcel.gifts if gift.kind != "damage")
    harm = (replace(each, amount=each.amount + each.critical * critical) for each, critical in dealt)
    return replace(parcel, gifts=(*others, *harm))
