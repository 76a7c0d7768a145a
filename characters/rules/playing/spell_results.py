"""What one casting of a spell comes to: its rolls, save, duration and conditions. It changes nothing."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from characters.rules.book.rulebook import Rulebook
from characters.rules.book.spell_numbers import ROUNDS_IN, SpellCondition, SpellRoll
from characters.rules.book.spell_wording import roll_name
from characters.rules.book.tables import Spell
from characters.rules.playing.play import PlayRefused
from characters.rules.playing.roller import Roller, plus
from inventory.goods.dice import Dice, parse_dice

MOST_CASTER_LEVEL = 100
MOST_DICE = 1000  # in one roll
MOST_COUNT = 100  # missiles or rays of one row


@dataclass(frozen=True, slots=True)
class Rolled:
    id: str  # the key of its throw
    dice: Dice
    faces: tuple[int, ...]  # empty if the number was typed, or no die was needed
    total: int
    text: str  # such as "2d8 (3, 6) + 4 = 13"


@dataclass(frozen=True, slots=True)
class RollResult:
    row: SpellRoll  # its kind, types and case
    name: str
    each: tuple[Rolled, ...]  # one for each missile or ray

    @property
    def total(self) -> int:
        return sum(rolled.total for rolled in self.each)


@dataclass(frozen=True, slots=True)
class ConditionResult:
    row: SpellCondition  # which condition, on whom and in what case
    amount: int  # what the switch is set to
    rounds: int | None  # None until it is switched off
    time_roll: Rolled | None


@dataclass(frozen=True, slots=True)
class Save:
    kind: str  # fort, ref or will
    effect: str
    harmless: bool


@dataclass(frozen=True, slots=True)
class SpellResult:
    spell: Spell
    caster_level: int
    rolls: tuple[RollResult, ...]
    conditions: tuple[ConditionResult, ...]
    save: Save | None
    rounds: int | None  # 0 for an instant; None if no clock ends it
    time_roll: Rolled | None
    heightened: int  # spell levels that metamagic adds to the save DC
    needs_gestures: bool  # and so risks arcane spell failure
    needs_words: bool = False
    metamagic: frozenset[str] = frozenset()  # the flags that changed its rolls

    def roll_again(self, roll: RollResult, first: Rolled, roller: Roller) -> Rolled:
        caster = _Caster(self.caster_level, self.metamagic, roller)
        return caster.roll(f"{first.id}-again", "Critical", first.dice, most=roll.row.total_most)


def _capped(value: int, most: int) -> int:
    return min(value, most) if most else value


@dataclass(frozen=True)
class _Caster:
    level: int
    flags: frozenset[str]
    roller: Roller

    def roll(self, name: str, label: str, dice: Dice, *, most: int = 0, metamagic: bool = True) -> Rolled:
        if not dice.count:
            total = _capped(dice.plus, most)
            return Rolled(name, dice, (), total, str(total))
        empowered, maximized = (metamagic and flag in self.flags for flag in ("empowers", "maximizes"))
        highest = dice.count * dice.sides + dice.plus
        at_highest = f"{dice.count}d{dice.sides} (maximized){plus(dice.plus)}"
        if maximized and not empowered:
            faces: tuple[int, ...] = ()
            total, text = highest, at_highest
        else:
            thrown = self.roller.throw(label, dice, key=name)
            faces, total, text = thrown.faces, thrown.total + dice.plus, f"{thrown}{plus(dice.plus)}"
            if maximized:
                total, text = highest + total // 2, f"{at_highest} + half of [{text}]"
            elif empowered:
                total, text = total + total // 2, f"[{text}] × 1½"
        if most and total > most:
            total, text = most, f"{text}, at most {most}"
        total = max(total, 0)
        return Rolled(name, dice, faces, total, f"{text} = {total}")

    def time(
        self, name: str, row: Spell | SpellCondition, every: int = 1
    ) -> tuple[int | None, Rolled | None]:
        """In rounds, with the roll if it took one."""
        if not (row.time or row.time_per_level):
            return None, None
        dice = parse_dice(row.time or "0")
        grown = row.time_per_level * (self.level // every)
        rolled = self.roll(name, "Duration", replace(dice, plus=dice.plus + grown), most=row.time_most)
        return max(rolled.total, 1) * ROUNDS_IN[row.time_unit], rolled if dice.count else None


def _dice_at(row: SpellRoll, level: int) -> Dice:
    dice = parse_dice(row.dice or "0")
    count = dice.count
    if row.dice_every:
        count = _capped(count * max(level // row.dice_every, 1), row.dice_most)
    bonus = _capped(row.bonus * (level // row.bonus_every), row.bonus_most)
    return Dice(count, dice.sides, dice.plus + bonus)


def _roll(caster: _Caster, number: int, row: SpellRoll) -> RollResult:
    dice = _dice_at(row, caster.level)
    more = max(caster.level - row.count_after, 0) // row.count_every if row.count_every else 0
    count = _capped(row.count + more, row.count_most)
    if dice.count > MOST_DICE or count > MOST_COUNT:
        raise PlayRefused(f"A spell can roll at most {MOST_DICE:,} dice at once, and {MOST_COUNT} times.")
    name = roll_name(row)
    each = (
        caster.roll(
            f"roll-{number}-{at}",
            f"{name} {at}" if count > 1 else name,
            dice,
            most=row.total_most,
            metamagic=row.kind != "check",
        )
        for at in range(1, count + 1)
    )
    return RollResult(row, name, tuple(each))


def _amount(book: Rulebook, row: SpellCondition, level: int, rolls: Sequence[RollResult]) -> int:
    rolled = next((roll.total for roll in rolls if roll.row.case == row.case), None)
    if rolled is None:
        rolled = next((roll.total for roll in rolls if not roll.row.case), 0)
    return min(rolled if row.takes_roll else level, book.conditions[row.condition].amount_max)


def _maximized_freely(spell: Spell, caster_flags: Collection[str]) -> bool:
    if spell.subschool == "healing":
        return "maximizes-healing" in caster_flags
    negative = any("negative" in row.types or row.kind == "negative-levels" for row in spell.rolls)
    return negative and "maximizes-negative" in caster_flags


def spell_result(
    book: Rulebook,
    spell: Spell,
    caster_level: int,
    metamagic: Sequence[str],
    roller: Roller,
    caster_flags: Collection[str] = (),
    lent: Collection[str] = (),
) -> SpellResult:
    """`metamagic` holds feat keys, and `caster_flags` those of the caster's sheet.

    `lent` holds the flags of metamagic that comes without its feat, as from a rod.

    Every row is worked out, whatever its case, since which one holds is often known only afterwards.
    """
    if not 1 <= caster_level <= MOST_CASTER_LEVEL:
        raise PlayRefused(f"A caster level is between 1 and {MOST_CASTER_LEVEL}.")
    if unknown := [key for key in metamagic if key not in book.feats]:
        raise PlayRefused(f"There is no feat “{unknown[0]}”.")
    granted = [
        (effect.target.removeprefix("flag:"), book.feats[key].slot_increase)
        for key in metamagic
        for effect in book.feats[key].effects
        if effect.target.startswith("flag:")
    ]
    flags = {flag for flag, _ in granted} | (
        {"maximizes"} if _maximized_freely(spell, caster_flags) else set()
    )
    caster = _Caster(caster_level, frozenset({*flags, *lent}), roller)
    rolls = tuple(_roll(caster, number, row) for number, row in enumerate(spell.rolls, 1))

    stretch = 2 if "extends" in caster.flags and spell.lasts in ("timed", "concentration-plus") else 1
    if "extends-summoning" in caster_flags and spell.subschool == "summoning":
        stretch *= 2
    rounds, time_roll = None, None
    if spell.lasts == "instantaneous":
        rounds = 0
    elif spell.lasts != "permanent":
        rounds, time_roll = caster.time("time", spell, spell.time_every)
        rounds = rounds and rounds * stretch

    conditions = []
    for number, row in enumerate(spell.conditions, 1):
        own, own_roll = caster.time(f"time-{number}", row)
        # What an instantaneous spell leaves behind stays until it is cured.
        lasting = None if row.stays or row.ends else own or rounds or None
        conditions.append(ConditionResult(row, _amount(book, row, caster_level, rolls), lasting, own_roll))

    components = re.findall(r"\w+", spell.components.upper())
    has_save = spell.save_kind not in ("", "none")
    return SpellResult(
        spell=spell,
        caster_level=caster_level,
        rolls=rolls,
        conditions=tuple(conditions),
        save=Save(spell.save_kind, spell.save_effect, spell.harmless) if has_save else None,
        rounds=rounds,
        time_roll=time_roll,
        heightened=sum(levels for flag, levels in granted if flag == "heightens"),
        needs_gestures="S" in components and "stills" not in caster.flags,
        needs_words="V" in components and "silences" not in caster.flags,
        metamagic=caster.flags,
    )
