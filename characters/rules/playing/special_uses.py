"""Using a creature's special ability. What it does to others is a `Cast`, which the caller works."""

from dataclasses import replace

from characters.rules.book.names import name_in
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.special_terms import read_summons, read_time
from characters.rules.book.specials import MECHANISMS, SpecialAbility
from characters.rules.book.spell_numbers import ROUNDS_IN
from characters.rules.build import Timer
from characters.rules.playing import clock, play
from characters.rules.playing.gifts import Gift, Offer, Parcel, receive
from characters.rules.playing.roller import PERCENT, Roller
from characters.rules.playing.rolls import roll_check
from characters.rules.playing.saving import ON_A_FAILED_SAVE
from characters.rules.playing.spell_results import MOST_CASTER_LEVEL
from characters.rules.playing.spellwork import Cast, Outcome
from characters.rules.playing.summons import summon
from characters.rules.sheet import Power, Sheet, SpecialUse
from inventory.goods.dice import parse_dice


def why_waiting(use: SpecialUse) -> str:
    return f"it recharges in {clock.in_words(use.waits)}" if use.waits else ""


def _recharge(sheet: Sheet, use: SpecialUse, roller: Roller, outcome: Outcome) -> None:
    written, unit = read_time(use.row.recharge)
    dice = parse_dice(written)
    total, text = roller.roll("Recharge", dice)
    if dice.count:
        outcome.dice.append(f"Recharge: {text}.")
    rounds = max(total, 1) * ROUNDS_IN[unit]
    sheet.play.timers[use.timer] = Timer(rounds=rounds)
    outcome.said.append(f"It recharges in {clock.in_words(rounds)}.")


def _summon(
    book: Rulebook, sheet: Sheet, row: SpecialAbility, choice: int, roller: Roller, outcome: Outcome
) -> None:
    summons = read_summons(row.summons[choice])
    if summons.percent < PERCENT.sides:
        thrown = roller.throw("Summoning", PERCENT)
        outcome.dice.append(f"Summoning: {thrown}, needing {summons.percent} or less.")
        if thrown.total > summons.percent:
            outcome.said.append("Nothing answers.")
            return
    dice = parse_dice(summons.dice)
    count, text = roller.roll("How many", dice)
    if dice.count:
        outcome.dice.append(f"How many: {text}.")
    written, unit = read_time(row.delay)
    rounds = max(roller.roll("Duration", parse_dice(written))[0], 1) * ROUNDS_IN[unit]
    outcome.said.append(summon(book, sheet, summons.creature, max(count, 1), Timer(row.name, rounds=rounds)))


def use_special(book: Rulebook, sheet: Sheet, power: Power, roller: Roller, choice: int = 0) -> Outcome:
    """Spends it, and does all but its cast. `choice` indexes its summons."""
    use, outcome = power.special, Outcome()
    if use is None or not use.usable:
        raise play.PlayRefused(f"{power.name} works by itself.")
    row = use.row
    if row.switch in sheet.play.active and not use.spell:
        raise play.PlayRefused(f"{name_in(book.conditions, row.switch)} is already on.")
    outcome.said.append(play.spend_uses(sheet, power.key) if power.uses else f"{power.name}.")
    if row.recharge:
        _recharge(sheet, use, roller, outcome)
    if MECHANISMS[row.kind].grapples:
        outcome.dice.append(roll_check(sheet, "grapple", roller)[1])
    if row.summons:
        _summon(book, sheet, row, choice, roller, outcome)
    if power.dc and row.kind == "energy-drain":
        outcome.said.append(f"Fortitude DC {power.dc.total} in a day, or the loss is for good.")
    gifts = []
    if switch := book.conditions.get(row.switch):
        amount = min(use.caster_level, switch.amount_max) if switch.amount_label else 0
        gifts.append(Gift("on", switch.key, amount, switch.rounds or None))
    if use.temporary_hp and not _can_be_saved_against(use):
        gifts.append(Gift("temporary-hp", amount=use.temporary_hp))
    if gifts:
        outcome.said.append(receive(book, sheet, Parcel(power.name, power.name, tuple(gifts))))
    return outcome


def _can_be_saved_against(use: SpecialUse) -> bool:
    return use.spell is not None and use.spell.save_kind != "none"


def cast_of(power: Power, later: bool = False) -> Cast | None:
    use = power.special
    if use is None or (spell := use.later if later else use.spell) is None:
        return None
    return Cast(
        spell,
        min(use.caster_level, MOST_CASTER_LEVEL),
        power.dc.total if power.dc else 0,
        on_self=bool(use.spell_like and use.spell_like.on_self),
        nature=power.kind,
    )


def with_own_gain(sheet: Sheet, power: Power, offer: Offer | None) -> Offer | None:
    """A drain that can be saved against feeds its user only once the save has failed."""
    use = power.special
    if use is None or not use.temporary_hp or not _can_be_saved_against(use):
        return offer
    offer = offer or Offer(Parcel(power.name, f"from {sheet.build.name}", ()), "self")
    gain = Gift("temporary-hp", amount=use.temporary_hp, case=ON_A_FAILED_SAVE, on_caster=True)
    return replace(offer, parcel=replace(offer.parcel, gifts=(*offer.parcel.gifts, gain)))
