"""Game time: what is in effect, how long it has left, and what happens when it ends."""

from collections.abc import Collection
from dataclasses import replace

from characters.rules.book.names import plain
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.shaping import shaping_of
from characters.rules.book.specials import RECHARGE
from characters.rules.book.spell_numbers import ROUNDS_IN
from characters.rules.book.summoning import breed_of
from characters.rules.book.tables import Condition
from characters.rules.build import PlayState, Timer
from characters.rules.playing.recovery import recover
from characters.rules.sheet import Sheet
from inventory.goods.phrases import counted

MOST_ROUNDS = 10**9
# A timer's key is its switch's. These begin the keys of the timers that have no switch.
SPELL, SHAPE, SUMMONS = "spell:", "shape:", "summons:"


def in_words(rounds: int) -> str:
    """In its two largest units. A short time stays in rounds, as a fight counts it."""
    if rounds < 2 * ROUNDS_IN["minute"]:
        return counted(rounds, "round")
    parts: list[str] = []
    for unit in ("day", "hour", "minute", "round"):
        count, rounds = divmod(rounds, ROUNDS_IN[unit])
        if count or parts:
            parts.append(counted(count, unit) if count else "")
    return " ".join(filter(None, parts[:2]))


def in_effect(play: PlayState) -> list[str]:
    """The keys of the switches that are on, and of what only counts down: spells, waits, summons, a shape."""
    timed = (key for key in play.timers if key.startswith((SPELL, RECHARGE)) or key == SHAPE + play.shape)
    return sorted({*play.active, *timed, *play.summoned})


def name_of(book: Rulebook, key: str, play: PlayState | None = None) -> str:
    if key.startswith(SHAPE):
        return shaping_of(book, play.shape_by).name if play else "The change of shape"
    if key.startswith(SUMMONS):
        breed = breed_of(book, key.removeprefix(SUMMONS).partition(":")[0])
        return f"Summoned {breed.name.lower() if breed else 'creature'}"
    if key.startswith(RECHARGE):
        return f"The wait for {plain(key.removeprefix(RECHARGE))}"
    row = book.spells.get(key.removeprefix(SPELL)) if key.startswith(SPELL) else book.conditions.get(key)
    return row.name if row else key.removeprefix(SPELL)


def own_rounds(sheet: Sheet, condition: Condition) -> int | None:
    """How long it lasts by its row, when no spell gives it a time."""
    if condition.lasts_by_power:
        power = next((each for each in sheet.features if each.key == condition.spends), None)
        return max(power.rating, 1) if power else None
    return condition.rounds or None


def end(play: PlayState, key: str) -> None:
    """Temporary hit points go with what gave them. Those that end first are taken to be lost first."""
    play.active.pop(key, None)
    if key == SHAPE + play.shape:
        play.shape = play.shape_by = ""
    play.summoned.pop(key, None)
    if timer := play.timers.pop(key, None):
        others = sum(each.temporary_hp for each in play.timers.values())
        play.temporary_hp -= min(timer.temporary_hp, max(play.temporary_hp - others, 0))


def follow(book: Rulebook, sheet: Sheet, ended: str) -> str:
    """Switches on the condition that follows one that has ended. Says so, or returns ""."""
    row, play = book.conditions.get(ended), sheet.play
    if not row or not row.followed_by or row.followed_by in play.active:
        return ""
    if any(each.key == row.spared_by and not each.inactive for each in sheet.features):
        return ""
    after = book.conditions[row.followed_by]
    play.active[after.key] = 1 if after.amount_label else 0
    play.timers[after.key] = Timer(row.name, rounds=after.rounds or None, for_the_fight=not after.rounds)
    return f"{after.name} follows."


def count_down(play: PlayState, rounds: int, heals_fast: bool) -> bool:
    """As `pass_time`, if nothing would end or mend. Otherwise it does nothing, and returns False."""
    fight_over = rounds >= ROUNDS_IN["minute"]
    ends = any(
        each.for_the_fight and fight_over if each.rounds is None else each.rounds <= rounds
        for each in play.timers.values()
    )
    if ends or play.nonlethal or (play.damage and heals_fast) or play.timers.keys() - in_effect(play):
        return False
    for key, timer in play.timers.items():
        play.timers[key] = replace(timer, rounds=timer.rounds and timer.rounds - rounds)
    return True


def pass_time(book: Rulebook, sheet: Sheet, rounds: int, only: Collection[str] = ()) -> list[str]:
    """Counts everything down, and says what ended or mended. A minute or more at once ends the fight.

    With `only`, the time passes for those effects and nothing else.
    """
    play = sheet.play
    running = in_effect(play)
    play.timers = {key: timer for key, timer in play.timers.items() if key in running}
    play.nonlethal = max(0, play.nonlethal - sheet.hit_dice * (rounds // ROUNDS_IN["hour"]))
    fight_over = rounds >= ROUNDS_IN["minute"]
    said = [] if only else recover(sheet, rounds)
    counting = (key for key in play.timers if not only or key in only)
    waiting = dict.fromkeys(sorted(counting, key=lambda key: play.timers[key].rounds or 0), rounds)
    seen = set()
    while waiting:
        key = next(iter(waiting))
        passed, timer = waiting.pop(key), play.timers[key]
        seen.add(key)
        if timer.rounds is not None and timer.rounds > passed:
            play.timers[key] = replace(timer, rounds=timer.rounds - passed)
        elif timer.rounds is not None or (timer.for_the_fight and fight_over and passed):
            said.append(f"{name_of(book, key, play)} has ended.")
            end(play, key)
            if followed := follow(book, sheet, key):
                said.append(followed)
                # `seen` stops two conditions that follow each other from going round for ever.
                if (after := book.conditions[key].followed_by) not in seen:
                    waiting[after] = passed - (timer.rounds or 0)
    return said
