"""Summoned creatures are in their summoner's play state, so they end, and are undone, like any effect."""

from collections.abc import Sequence
from secrets import token_hex

from characters.rules.book.rulebook import Rulebook
from characters.rules.book.summoning import breed_of, list_for, lists_in_reach
from characters.rules.build import Summoned, Timer
from characters.rules.playing import clock
from characters.rules.playing.play import PlayRefused
from characters.rules.sheet import Sheet

MOST_SUMMONED = 30  # creatures at once, for one summoner


def choices(book: Rulebook, spell: str, caster_level: int) -> dict[str, list[tuple[str, str, str]]]:
    """Under a heading for each list: what a form sends, the creature's name, and the dice of how many."""
    top = list_for(book, spell)
    return {
        row.name if dice == "1" else f"{dice} from {row.name}": [
            (f"{row.key} {key}", breed.name, dice)
            for key in row.creatures
            if (breed := breed_of(book, key)) and not breed.creature.retired
        ]
        for row, dice in (lists_in_reach(book, top, caster_level) if top else ())
    }


def summon(
    book: Rulebook, sheet: Sheet, key: str, count: int, timer: Timer, switches: Sequence[str] = ()
) -> str:
    """`switches` are the conditions that each arrives with."""
    play, breed = sheet.play, breed_of(book, key)
    if breed is None:
        raise PlayRefused(f"The rules have no creature “{key}”.")
    if sheet.build.bond:
        raise PlayRefused("A summoned creature or a companion cannot summon another.")
    room = MOST_SUMMONED - sum(each.count for each in play.summoned.values())
    if room < 1:
        raise PlayRefused(f"A sheet holds {MOST_SUMMONED} summoned creatures. Dismiss some first.")
    # Never a key that was used before, or these would have the wounds of those that have gone.
    timer_key = f"{clock.SUMMONS}{key[:60]}:{token_hex(3)}"
    play.summoned[timer_key] = Summoned(key, min(count, room), tuple(switches))
    play.timers[timer_key] = timer
    lasting = f" for {clock.in_words(timer.rounds)}" if timer.rounds else ""
    held = f" The sheet has room for {room} of them." if count > room else ""
    return f"It brings {count} × {breed.name}{lasting}.{held}"
