"""What an item can do so many times a day. Its spells and its effects say which."""

from dataclasses import dataclass

from characters.rules.book.names import name_in, plain
from characters.rules.book.rulebook import Rulebook
from characters.rules.build import PlayState
from characters.rules.effects.gather import item_sources
from characters.rules.playing.gifts import Gift, Parcel, receive
from characters.rules.playing.play import PlayRefused
from characters.rules.playing.spending import restore_prepared
from characters.rules.sheet import Sheet
from inventory.goods.gear import Gear
from inventory.goods.item_spells import daily_uses
from inventory.goods.phrases import uncapitalized

_LONGEST_KEY = 78  # a character file takes 80, and a recall adds its level


@dataclass(frozen=True, slots=True)
class DailyPower:
    kind: str  # spell, or the name of its effect's target
    subject: str  # a spell, a condition, a spell level or a word
    name: str
    uses: int
    key: str  # in `uses_spent`
    highest_level: int = 0


def daily_powers(book: Rulebook, gear: Gear) -> list[DailyPower]:
    found = [
        DailyPower("spell", spell, book.spells[spell].name, uses, _key(shared, gear.type))
        for spell, (shared, uses) in daily_uses(book.catalogue.type_of(gear)).items()
        if spell in book.spells
    ]
    for source in item_sources(book, gear):
        for effect in source.effects:
            if effect.target.startswith("daily"):
                kind, _, subject = effect.target.partition(":")
                names = {"daily-switch": name_in(book.conditions, subject), "daily-recall": "Recall"}
                name = names.get(kind, plain(subject).capitalize())
                highest = sum(each.amount for each in source.effects if each.target == "highest-level")
                key = _key(subject or kind, source.key)
                found.append(DailyPower(kind, subject, name, effect.amount, key, highest))
    return found


def _key(power: str, item: str) -> str:
    return f"item:{power}:{item}"[:_LONGEST_KEY]


def spend(play: PlayState, power: DailyPower, item: str, owned: int) -> str:
    """Items of one type share a count, which grows with the number `owned`."""
    left, name = power.uses * owned - play.uses_spent.get(power.key, 0), uncapitalized(power.name)
    if left < 1:
        raise PlayRefused(f"{item} has no use of {name} left today.")
    play.uses_spent[power.key] = play.uses_spent.get(power.key, 0) + 1
    return f"Used {name} from {item}; {left - 1 or 'none'} left today."


def switch_on(book: Rulebook, sheet: Sheet, power: DailyPower, item: str) -> str:
    row = book.conditions.get(power.subject)
    if row and power.highest_level and sheet.play.active.get(row.key, 0) >= power.highest_level:
        raise PlayRefused(f"{row.name} is already waiting for a spell.")
    gift = Gift("on", power.subject, power.highest_level, (row.rounds or None) if row else None)
    return receive(book, sheet, Parcel(power.name, f"from {item}", (gift,)))


@dataclass(frozen=True, slots=True)
class CastSpell:
    class_key: str
    index: int
    spell: str
    level: int
    name: str


def recallable(sheet: Sheet, power: DailyPower, owned: int) -> list[CastSpell]:
    def fits(level: int) -> bool:
        if power.subject:
            return str(level) == power.subject
        return level <= power.highest_level and sheet.play.uses_spent.get(f"{power.key}:{level}", 0) < owned

    return [
        CastSpell(casting.character_class.key, line.indexes[0], line.spell.key, tier.level, line.spell.name)
        for casting in sheet.casting
        for tier in casting.tiers
        for line in tier.prepared
        if fits(tier.level) and line.left < len(line.indexes)
    ]


def recall(sheet: Sheet, power: DailyPower, cast: CastSpell) -> str:
    if not power.subject:
        key = f"{power.key}:{cast.level}"
        sheet.play.uses_spent[key] = sheet.play.uses_spent.get(key, 0) + 1
    return restore_prepared(sheet, cast.class_key, cast.index, cast.spell)
