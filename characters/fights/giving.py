"""What reaches one combatant: spell resistance, its save, and then the damage, healing or effect."""

from collections.abc import Collection, Sequence
from typing import Literal

from characters.fights import nature
from characters.fights.countdown import Moment, start_clock
from characters.fights.moves import Move
from characters.fights.rows import Row
from characters.fights.summaries import Summary
from characters.rules.playing import fleeting, gifts, hits, saving
from characters.rules.playing.gifts import Offer, Parcel
from characters.rules.playing.hits import Wound
from characters.rules.playing.roller import D20
from characters.rules.playing.rolls import CHECKS
from characters.rules.playing.ticks import total_with
from characters.rules.playing.wounds import wound
from characters.sheet.steps import Attempt, Step

RECEIVE = "receive"  # the key of these steps in a sheet's log. No address leads to them.
MASSIVE, MASSIVE_DC = 50, 15
Reached = Literal["stopped", "saved", "whole"]


def give(move: Move, row: Row, parcel: Parcel, began: Moment | None = None) -> str:
    """A member's log gets the parcel's name and source, so neither may hold a secret."""
    if row.is_bare:
        with row.changing_line() as line:
            said = " ".join(filter(None, [line.receive(move.book, gift) for gift in parcel.gifts]))
        said = _with_state(row, said or "It changes nothing.")
    else:
        heading = f"{parcel.name}, {parcel.source}: "

        def receive(attempt: Attempt) -> str:
            return heading + gifts.receive(attempt.book, attempt.sheet, parcel)

        said = move.play(row, Step(RECEIVE, receive, "effects")).text.removeprefix(heading)
    left = {effect.key: effect.rounds or 0 for effect in row.summary.effects}
    for gift in parcel.gifts:
        if began and began[0] and gift.kind == "on" and (gift.rounds or 0) > left.get(gift.key, 0):
            start_clock(row, gift.key, gift.rounds or 0, began)
    return said


def strike(move: Move, row: Row, wounds: Sequence[Wound], source: str) -> str:
    """A weapon's wounds, which unlike a spell's meet damage reduction."""
    if row.is_bare:
        with row.changing_line() as line:
            said = " ".join(line.hurt(each.amount, each.lethal) for each in wounds)
        return _with_state(row, said)
    heading = f"An attack, {source}: "

    def receive(attempt: Attempt) -> str:
        book, sheet = attempt.book, attempt.sheet
        said = (wound(book, sheet, each.amount, each.kind, each.overcomes, each.lethal) for each in wounds)
        return heading + " ".join(said)

    return move.play(row, Step(RECEIVE, receive, "combat")).text.removeprefix(heading)


def _with_state(row: Row, said: str) -> str:
    line, before = row.line, row.summary
    now = f"Now at {line.hp - line.damage} of {line.hp}." if line.hp and line.damage != before.damage else ""
    states = [f"{state.capitalize()}!" for state in line.states if state not in before.states]
    return " ".join(filter(None, [said, now, *states]))


def warn_if_massive(move: Move, row: Row, before: Summary, heaviest: int) -> None:
    """`heaviest` is the most that one attack dealt of what it has lost since `before`.

    The warning goes near the top, where a message that is cut short still shows it.
    """
    now = move.latest(row)
    lost = now.damage - before.damage + before.temporary - now.temporary
    if min(lost, heaviest) >= MASSIVE and not now.is_gone and "destroyed-at-zero" not in now.flags:
        move.said.insert(
            1, f"Massive damage: {row.name} dies unless it makes a DC {MASSIVE_DC} Fortitude save."
        )


def resists(move: Move, row: Row, offer: Offer) -> tuple[bool, list[str]]:
    """Whether its spell resistance stops it, and with what roll."""
    resistance = row.summary.protections.spell_resistance
    if offer.against_resistance is None or not resistance:
        return False, []
    total, text = move.roller.roll("Spell resistance", D20, offer.against_resistance)
    stopped = total < resistance
    return stopped, [f"Spell resistance {resistance}: {text}, {'unaffected' if stopped else 'overcome'}."]


def saves(move: Move, row: Row, offer: Offer, by: Collection[str] = ()) -> tuple[bool, list[str]]:
    """Whether it makes its save, and the roll. `by` is what the attacker counts as.

    `saves` in the form says how real dice fell.
    """
    if not offer.save:
        return False, []
    name, bonus = CHECKS[offer.save], row.summary.saves.get(offer.save)
    covered = offer.save == "ref" and "cover" in move.sent.getlist("against")
    if (called := move.sent.get("saves", "")) in ("made", "failed"):
        return called == "made", [f"{name} save {called}."]
    cases = []
    if stat := row.summary.save_parts.get(offer.save):
        marks = (mark for gift in offer.parcel.gifts for mark in nature.marks_of(move.book, gift))
        cases = saving.cases_against(stat, {*offer.descriptors, *marks, *by})
        bonus = total_with(stat, cases)
    added = (bonus or 0) + hits.COVER_ON_REFLEX * covered
    total, text = move.roller.roll(name, D20, added)
    die = total - added
    made = die == D20.sides or (die > 1 and total >= offer.dc)
    unknown = " (its bonus is not known)" * (bonus is None)
    name = " ".join([name, *dict.fromkeys(cases)])
    return made, [
        f"{name} {text}{unknown}, {'saved' if made else 'failed'}.",
        *_use_up(move, row, offer.save),
    ]


def _use_up(move: Move, row: Row, save: str) -> list[str]:
    """A switch that helps one roll, as guidance does, ends with the save that it helped."""
    once = {move.book.conditions[key].name for key in fleeting.flagged(move.book, "one-attack")}
    stat = row.summary.save_parts.get(save)
    if not (stat and any(part.applies and part.source in once for part in stat.parts)):
        return []

    def end(attempt: Attempt) -> str:
        return " ".join(fleeting.end_with_roll(attempt.book, attempt.sheet, getattr(attempt.sheet, save))[0])

    said = move.play(row, Step(RECEIVE, end, "effects")).text
    row.summary, row.version = move.played[row.id]
    return [said]


def reach(
    move: Move, row: Row, offer: Offer, parcel: Parcel, began: Moment | None = None, by: Collection[str] = ()
) -> Reached:
    """The rolls are the game master's alone: neither the players' log nor a member's sheet tells of them."""
    offer, parcel, said = nature.as_it_meets(move.book, row.summary, offer, parcel)
    stopped, made, before = bool(said) and not parcel.gifts, False, move.latest(row)
    if not stopped:
        stopped, rolled = resists(move, row, offer)
        said += rolled
    if not stopped:
        made, rolled = saves(move, row, offer, by)
        parcel, why = saving.after_save(offer, parcel, made, row.summary.evasion)
        parcel, through = nature.past_no_body(row.summary, offer, parcel, move.roller)
        said += [*rolled, *why, *through]
        if parcel.gifts:
            said.append(give(move, row, parcel, began))
        elif offer.parcel.gifts:
            said.append("No effect.")
    move.say(f"{row.name}: {' '.join(said)}")
    if wounds := [each.amount for each in parcel.gifts if each.kind == "damage"]:
        # Each ray is an attack of its own. A vulnerability can make one wound heavier than it was rolled.
        warn_if_massive(move, row, before, max(wounds) if len(offer.touches) > 1 else MASSIVE)
    return "stopped" if stopped else "saved" if made else "whole"
