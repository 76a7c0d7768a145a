"""Choosing the creature of a spell that has been cast: one to summon, or one to change into."""

from dataclasses import replace

from characters.generator.summoned import make_summoned
from characters.rules.book.shaping import Shaping, shaping_for, why_not_shape
from characters.rules.build import Summoned, Timer
from characters.rules.playing import clock, gifts, shapes, summons
from characters.rules.playing.gifts import Gift, Offer
from characters.rules.playing.play import PlayRefused
from characters.sheet.steps.attempt import Attempt, Step
from characters.sheet.steps.offers import followed_offer
from inventory.goods.dice import parse_dice

CHOOSE = "creature"
_NOT_LISTED = "Choose one of the creatures on the list."


def _rounds_left(attempt: Attempt, offer: Offer) -> int | None:
    """The spell has counted down on its caster's sheet since it was cast."""
    countdown = attempt.sheet.play.timers.get(clock.SPELL + offer.spell)
    return (
        min(countdown.rounds, offer.rounds)
        if countdown and countdown.rounds and offer.rounds
        else offer.rounds
    )


def _summon(attempt: Attempt, offer: Offer) -> str:
    book, parcel, chosen = attempt.book, offer.parcel, attempt.sent.get("creature", "")
    lists = summons.choices(book, offer.spell, parcel.caster_level).values()
    written = next((dice for rows in lists for value, _, dice in rows if value == chosen), None)
    if written is None:
        raise PlayRefused(_NOT_LISTED)
    key, dice = chosen.partition(" ")[2], parse_dice(written)
    try:
        make_summoned(book, Summoned(key))
    except ValueError as error:
        raise PlayRefused(str(error)) from error
    count, text = attempt.roller.roll("How many", dice)
    attempt.dice += [f"How many: {text}."] * bool(dice.count)
    timer = Timer(parcel.name, parcel.caster_level, _rounds_left(attempt, offer))
    clock.end(attempt.sheet.play, clock.SPELL + offer.spell)
    return f"{parcel.name}: {summons.summon(book, attempt.sheet, key, count, timer, offer.switches)}"


def _change(attempt: Attempt, offer: Offer, way: Shaping) -> str:
    """The caster changes at once. For anyone else it leaves the usual offer, which asks who."""
    book, sheet = attempt.book, attempt.sheet
    form = book.creatures.get(attempt.sent.get("creature", ""))
    if form is None or form.retired:
        raise PlayRefused(_NOT_LISTED)
    on_self = offer.reach == "self" or "other" not in attempt.sent
    subject = shapes.subject_of(sheet) if on_self else None
    if reason := why_not_shape(way, form, offer.parcel.caster_level, subject):
        raise PlayRefused(f"{offer.parcel.name} cannot give the shape of the {form.name.lower()}: {reason}.")
    gift = Gift("shape", f"{way.key} {form.key}", rounds=_rounds_left(attempt, offer))
    parcel = replace(offer.parcel, gifts=(gift,))
    if on_self:
        clock.end(sheet.play, clock.SPELL + offer.spell)
        return f"{parcel.name}: {gifts.receive(book, sheet, parcel)}"
    attempt.offer = replace(offer, parcel=parcel, spell="", cost_cp=0, xp=0)
    return f"{parcel.name} gives the shape of the {form.name.lower()}."


def _choose(attempt: Attempt) -> str:
    offer = followed_offer(attempt, CHOOSE)
    way = shaping_for(attempt.book, offer.spell) if offer.spell else None
    return _change(attempt, offer, way) if way else _summon(attempt, offer)


STEPS = (Step(CHOOSE, _choose, "effects"),)
