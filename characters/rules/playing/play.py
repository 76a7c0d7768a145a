"""What happens to a character at the table. Each step changes the play state and says what it did."""

from characters.rules.book.rulebook import Rulebook
from characters.rules.book.tables import Creature
from characters.rules.book.words import ABILITY_NAMES
from characters.rules.build import CustomModifier, PlayState
from characters.rules.effects.gather import amount_limit
from characters.rules.sheet import Power, Sheet
from inventory.goods.phrases import counted

MOST_POINTS = 9_999
MOST_XP = 99_999_999
MOST_MODIFIERS = 50
HOURS_OF_REST = 8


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
    total = sheet.xp + amount
    if not 0 <= total <= MOST_XP:
        raise PlayRefused(f"XP must stay between 0 and {MOST_XP:,}; it is {sheet.xp:,}.")
    sheet.play.xp = total
    ready = " That is enough for the next level." if sheet.xp < sheet.next_level_xp <= total else ""
    return f"XP {sheet.xp:,} → {total:,}.{ready}"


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


def switch_on(book: Rulebook, sheet: Sheet, key: str, amount: int | None = None) -> str:
    """Switching on again changes the amount, and takes no further use."""
    if key not in sheet.switches:
        raise PlayRefused("This character cannot switch that on.")
    condition = book.conditions[key]
    if condition.amount_label:
        limit = amount_limit(condition, sheet.base_attack.total)
        if amount is None or not 1 <= amount <= limit:
            raise PlayRefused(
                f"{condition.name} needs a number from 1 to {limit} ({condition.amount_label.lower()})."
            )
    spent = spend_uses(sheet, condition.spends) if condition.spends and key not in sheet.play.active else ""
    sheet.play.active[key] = (amount or 0) if condition.amount_label else 0
    return f"{condition.name} is on. {spent}".strip()


def switch_off(book: Rulebook, play: PlayState, key: str) -> str:
    if play.active.pop(key, None) is None:
        raise PlayRefused("That is already off.")
    return f"{book.conditions[key].name if key in book.conditions else key} is off."


def shapes(book: Rulebook, sheet: Sheet) -> list[Creature]:
    """The animals that wild shape allows this character."""
    allowed = sheet.wild_shape
    if allowed is None:
        return []
    fitting = (each for each in book.creatures.values() if each.size in allowed.sizes and not each.retired)
    return sorted((each for each in fitting if each.hit_dice <= allowed.hit_dice), key=lambda each: each.name)


def take_shape(book: Rulebook, sheet: Sheet, key: str) -> str:
    play = sheet.play
    creature = next((each for each in shapes(book, sheet) if each.key == key), None)
    if creature is None or sheet.wild_shape is None:
        raise PlayRefused("This character cannot take that shape.")
    if play.shape == key:
        raise PlayRefused(f"Already in the shape of the {creature.name.lower()}.")
    left = spend_uses(sheet, sheet.wild_shape.feature)
    play.shape = key
    # The change heals as a night's rest would.
    play.damage = max(0, play.damage - sheet.hit_dice)
    return f"Took the shape of the {creature.name.lower()}. {left}"


def end_shape(play: PlayState) -> str:
    if not play.shape:
        raise PlayRefused("Already in natural form.")
    play.shape = ""
    return "Returned to natural form."


def rest(book: Rulebook, sheet: Sheet) -> str:
    """A night's sleep. Powers that renew each week stay spent."""
    play = sheet.play
    if sheet.health.state == "dead":
        raise PlayRefused("The dead do not recover by resting. Heal the damage first if this one was raised.")
    healed = min(play.damage, sheet.hit_dice)
    play.damage -= healed
    play.nonlethal = max(0, play.nonlethal - sheet.hit_dice * HOURS_OF_REST)
    play.temporary_hp = 0
    play.ability_damage = {ability: lost - 1 for ability, lost in play.ability_damage.items() if lost > 1}
    conditions, features = book.conditions, book.features
    play.active = {
        key: amount
        for key, amount in play.active.items()
        if key not in conditions or not conditions[key].ends_with_rest
    }
    play.uses_spent = {
        key: spent
        for key, spent in play.uses_spent.items()
        if key in features and features[key].period != "day"
    }
    play.prepared_cast, play.slots_spent, play.shape = {}, {}, ""
    mended = f" Healed {counted(healed, 'hit point')}." if healed else ""
    return f"Rested for a night: spells and daily uses are back.{mended}"
