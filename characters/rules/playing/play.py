"""What happens to a character at the table. Each step changes the play state and says what it did."""

from dataclasses import replace

from characters.rules.book.rulebook import Rulebook
from characters.rules.book.shaping import shaping_of
from characters.rules.book.spell_numbers import ROUNDS_IN
from characters.rules.book.vocabulary import GONE
from characters.rules.book.words import ABILITY_NAMES
from characters.rules.build import CustomModifier, PlayState, Timer
from characters.rules.effects.gather import amount_limit
from characters.rules.playing import clock
from characters.rules.playing.fleeting import flagged
from characters.rules.playing.gist import Gist
from characters.rules.sheet import Power, Sheet
from inventory.goods.phrases import counted

MOST_POINTS = 9_999
MOST_XP = 99_999_999
MOST_MODIFIERS = 50
HOURS_OF_REST = 8
LEVEL_REACHED = "That is enough for the next level."


class PlayRefused(Exception):
    """Says why nothing changed."""


def hurt(play: PlayState, amount: int) -> str:
    absorbed = min(amount, play.temporary_hp)
    play.temporary_hp -= absorbed
    play.damage = min(play.damage + amount - absorbed, MOST_POINTS)
    return f"Took {amount} damage" + (f", {absorbed} of it from temporary hit points." if absorbed else ".")


def bruise(play: PlayState, amount: int) -> str:
    play.nonlethal = min(play.nonlethal + amount, MOST_POINTS)
    return f"Took {amount} nonlethal damage."


def heal(play: PlayState, amount: int) -> str:
    """Healing removes as much nonlethal damage besides."""
    healed, eased = min(amount, play.damage), min(amount, play.nonlethal)
    if not healed and not eased:
        raise PlayRefused("There is no damage to heal.")
    play.damage -= healed
    play.nonlethal -= eased
    return f"Healed {counted(healed, 'hit point')}" + (f" and {eased} nonlethal damage." if eased else ".")


def set_temporary(play: PlayState, amount: int) -> str:
    play.temporary_hp = amount
    return f"Temporary hit points are now {amount}."


def add_xp(sheet: Sheet, amount: int) -> str:
    return gain_xp(sheet, sheet.play, amount)


def gain_xp(had: Sheet | Gist, play: PlayState, amount: int) -> str:
    total = had.xp + amount
    if not 0 <= total <= MOST_XP:
        raise PlayRefused(f"XP must stay between 0 and {MOST_XP:,}; it is {had.xp:,}.")
    play.xp = total
    ready = f" {LEVEL_REACHED}" if had.xp < had.next_level_xp <= total else ""
    return f"XP {had.xp:,} → {total:,}.{ready}"


def set_ability_damage(play: PlayState, ability: str, amount: int) -> str:
    play.ability_damage.pop(ability, None)
    if amount:
        play.ability_damage[ability] = amount
    return f"{ABILITY_NAMES[ability]} damage is now {amount}."


def add_modifier(play: PlayState, modifier: CustomModifier) -> str:
    if any(
        each.name.casefold() == modifier.name.casefold() and each.target == modifier.target
        for each in play.modifiers
    ):
        raise PlayRefused(f"{modifier.name} already changes that. Remove it first, or use another name.")
    if len(play.modifiers) >= MOST_MODIFIERS:
        raise PlayRefused(f"A character can have {MOST_MODIFIERS} custom modifiers. Remove one first.")
    play.modifiers.append(modifier)
    return f"Added {modifier.name}."


def remove_modifier(play: PlayState, target: str, name: str) -> str:
    found = next((each for each in play.modifiers if (each.target, each.name) == (target, name)), None)
    if found is None:
        raise PlayRefused("That modifier is already gone.")
    play.modifiers.remove(found)
    return f"Removed {name}."


def _limited(sheet: Sheet, key: str) -> Power:
    power = next((each for each in (*sheet.features, *sheet.feats) if each.key == key and each.uses), None)
    if power is None:
        raise PlayRefused("This character has no uses of that just now.")
    return power


def spend_uses(sheet: Sheet, key: str, count: int = 1) -> str:
    power = _limited(sheet, key)
    if power.uses_left < count:
        raise PlayRefused(f"{power.name} has {counted(power.uses_left, 'use')} left this {power.period}.")
    sheet.play.uses_spent[key] = sheet.play.uses_spent.get(key, 0) + count
    return f"{power.name}: {power.uses_left - count} left."


def regain_use(sheet: Sheet, key: str) -> str:
    power = _limited(sheet, key)
    spent = min(sheet.play.uses_spent.pop(key, 0), power.uses.total if power.uses else 0)
    if not spent:
        raise PlayRefused(f"No use of {power.name} is spent.")
    if spent > 1:
        sheet.play.uses_spent[key] = spent - 1
    return f"{power.name}: {power.uses_left + 1} left."


def switch_on(
    book: Rulebook, sheet: Sheet, key: str, amount: int | None = None, rounds: int | None = None
) -> str:
    """Switching on again changes the amount or the time, and takes no further use."""
    if key not in sheet.switches:
        raise PlayRefused("This character cannot switch that on.")
    condition = book.conditions[key]
    # A ward that is given no points is simply not counted down.
    if condition.amount_label and (amount is not None or key not in flagged(book, "absorbs")):
        limit = amount_limit(condition, sheet.base_attack.total)
        if amount is None or not 1 <= amount <= limit:
            raise PlayRefused(
                f"{condition.name} needs a number from 1 to {limit} ({condition.amount_label.lower()})."
            )
    play, spent = sheet.play, ""
    if key not in play.active:
        spent = spend_uses(sheet, condition.spends) if condition.spends else ""
        rounds = rounds or clock.own_rounds(sheet, condition)
        play.timers.pop(key, None)
    for other in (
        set(flagged(book, "form")) & play.active.keys() - {key} if key in flagged(book, "form") else ()
    ):
        clock.end(play, other)
    play.active[key] = (amount or 0) if condition.amount_label else 0
    if rounds:
        set_time(book, play, key, rounds)
    lasting = f" It lasts {clock.in_words(rounds)}." if rounds else ""
    return f"{condition.name} is on. {spent}".strip() + lasting


def switch_off(book: Rulebook, play: PlayState, key: str) -> str:
    if key not in clock.in_effect(play):
        raise PlayRefused("That is already off.")
    name = clock.name_of(book, key, play)
    clock.end(play, key)
    return f"{name} is off."


def set_time(book: Rulebook, play: PlayState, key: str, rounds: int | None) -> str:
    """With None, no clock ends it."""
    if key not in clock.in_effect(play):
        raise PlayRefused("That is no longer in effect.")
    play.timers[key] = replace(play.timers.get(key, Timer()), rounds=rounds, for_the_fight=False)
    left = f"{clock.in_words(rounds)} left" if rounds else "no set end"
    return f"{clock.name_of(book, key, play)} has {left}."


def _ends_with_rest(book: Rulebook, play: PlayState, key: str) -> bool:
    """What has time left outlasts a rest, and so does a shape that a spell gave for good."""
    if key == clock.SHAPE + play.shape and shaping_of(book, play.shape_by).spell:
        return False
    if key in play.timers and play.timers[key].rounds:
        return False
    return book.conditions[key].ends_with_rest if key in book.conditions else key not in play.active


def rest(book: Rulebook, sheet: Sheet, whole_day: bool = False) -> str:
    """A night's sleep, or a day and night in bed, which heals twice as much. Weekly powers stay spent."""
    play = sheet.play
    if sheet.health.state in GONE:
        raise PlayRefused("The dead do not recover by resting. Heal the damage first if this one was raised.")
    rate, rounds = (2, ROUNDS_IN["day"]) if whole_day else (1, HOURS_OF_REST * ROUNDS_IN["hour"])
    healed = min(play.damage, sheet.hit_dice * rate)
    play.damage -= healed
    play.ability_damage = {key: lost - rate for key, lost in play.ability_damage.items() if lost > rate}
    ended = clock.pass_time(book, sheet, rounds)
    for key in {*clock.in_effect(play), clock.SHAPE + play.shape}:
        if _ends_with_rest(book, play, key):
            clock.end(play, key)
    play.temporary_hp = min(play.temporary_hp, sum(timer.temporary_hp for timer in play.timers.values()))
    renewed = _begin_day(book, play, {power.key: power.period for power in sheet.features}, whole_day)
    mended = [f"Healed {counted(healed, 'hit point')}."] if healed else []
    return " ".join([renewed, *mended, *ended])


def rest_unhurt(book: Rulebook, gist: Gist, play: PlayState, whole_day: bool = False) -> str | None:
    """As `rest`, for one with nothing to mend and nothing to end. None for anyone else."""
    hurt = play.damage or play.nonlethal or play.ability_damage or gist.is_gone
    running = play.temporary_hp or play.timers or play.shape or play.shape_by or clock.in_effect(play)
    if hurt or running or any(key not in book.features for key in play.uses_spent):
        return None
    return _begin_day(book, play, {}, whole_day)


def _begin_day(book: Rulebook, play: PlayState, periods: dict[str, str], whole_day: bool) -> str:
    """`periods` are those of the features that the book does not list."""
    play.uses_spent = {
        key: spent
        for key, spent in play.uses_spent.items()
        if (book.features[key].period if key in book.features else periods.get(key, "day")) != "day"
    }
    play.prepared_cast, play.slots_spent = {}, {}
    return f"Rested for {'a full day' if whole_day else 'a night'}: spells and daily uses are back."
