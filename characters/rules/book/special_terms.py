"""Reads the short phrases in a special ability's row. Each reader raises ValueError with a message."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from characters.rules.book.specials import PERIODS, SpecialAbility
from characters.rules.book.spell_numbers import SpellCondition, SpellRoll
from characters.rules.book.words import ABILITY_NAMES
from inventory.goods.dice import parse_dice
from inventory.goods.lookup import folded

MOST_SPELLS = 100
DAMAGE_TYPES = (
    "bludgeoning", "piercing", "slashing", "acid", "cold", "electricity", "fire", "sonic", "force",
    "negative", "positive", "nonlethal",
)  # fmt: skip
_ABILITIES = {word.lower(): key for key, name in ABILITY_NAMES.items() for word in (key, name)}
_DICE = r"(?:\d*d\d+(?: ?[+-] ?\d+)?|\d+)"
_TIME = rf"({_DICE})( ?[x×] ?10)? (round|minute|hour|day)s?"
_REMARK = r"(?: ?\((.*)\))?"


def _tidy(text: str) -> str:
    return " ".join(text.split())


def read_time(text: str) -> tuple[str, str]:
    """The dice, and a key of `ROUNDS_IN`."""
    found = re.fullmatch(_TIME, _tidy(text).lower())
    if not found or (found[2] and found[3] != "minute"):
        raise ValueError(f"“{text}” is not a time. Write it like 1d4 rounds, 2d6x10 minutes or 1 hour.")
    parse_dice(found[1])
    return found[1].replace(" ", ""), "ten-minutes" if found[2] else found[3]


def _read_roll(dice: str, what: str, case: str) -> SpellRoll:
    parse_dice(dice)
    roll, words = SpellRoll(dice=dice.replace(" ", ""), case=case), what.split()
    if words[-1:] == ["damage"] or words[-1:] == ["energy"]:
        words.pop()
    match words:
        case []:
            return roll
        case ["negative", "level" | "levels"]:
            return replace(roll, kind="negative-levels")
        case [ability, *rest] if ability in _ABILITIES and rest in ([], ["drain"]):
            return replace(
                roll, kind=f"ability-{'drain' if rest else 'damage'}", types=(_ABILITIES[ability],)
            )
        case [kind] if kind in DAMAGE_TYPES:
            return replace(roll, types=(kind,))
    raise ValueError(
        f"“{what}” is not a kind of harm. After the dice, give nothing, an ability (con, or con drain), "
        f"negative levels, or one of: {', '.join(DAMAGE_TYPES)}."
    )


def read_harm(text: str) -> SpellRoll | SpellCondition:
    """`6d6 fire`, `1d4 wis drain` or `shaken 4d6 rounds`, and then in brackets when it holds."""
    whole = re.fullmatch(rf"([^()]+?){_REMARK}", _tidy(text))
    if not whole:
        raise ValueError(f"“{text}” cannot be read. Write it like 6d6 fire, or shaken 2 rounds (if it sees).")
    term, case = whole[1].lower(), whole[2] or ""
    if rolled := re.fullmatch(rf"({_DICE})(?: (.+))?", term):
        return _read_roll(rolled[1], rolled[2] or "", case)
    if timed := re.fullmatch(r"(\D+?)(?: for)? (d?\d.*)", term):
        time, unit = read_time(timed[2])
        return SpellCondition(condition=folded(timed[1]), time=time, time_unit=unit, case=case)
    return SpellCondition(condition=folded(term), stays=True, case=case)


@dataclass(frozen=True, slots=True)
class Summons:
    dice: str
    creature: str
    percent: int


def read_summons(text: str) -> Summons:
    found = re.fullmatch(rf"({_DICE}) (.+?)(?: (\d{{1,3}}) ?%)?", _tidy(text).lower())
    if not found or not 1 <= int(found[3] or 100) <= 100:
        raise ValueError(f"“{text}” cannot be read. Give how many, the creature and any chance: 2d4 imp 35%.")
    parse_dice(found[1])
    return Summons(found[1].replace(" ", ""), folded(found[2]), int(found[3] or 100))


@dataclass(frozen=True, slots=True)
class SpellLike:
    spell: str
    uses: int = 0  # 0 for at will
    period: str = "day"  # or hour, which is a recharge
    from_hit_dice: int = 0
    caster_level: int = 0  # in place of the row's
    level: int | None = None  # in place of the spell's usual one
    remark: str = ""

    @property
    def on_self(self) -> bool:
        return self.remark.lower().startswith("self")


def _read_spell(text: str, group: SpellLike) -> SpellLike:
    found = re.fullmatch(rf"([^()]+?){_REMARK}", text.strip())
    if not found:
        raise ValueError(f"“{text.strip()}” cannot be read. Give a spell, and then any remark in brackets.")
    entry, remarks = replace(group, spell=folded(found[1])), []
    for remark in filter(None, map(str.strip, (found[2] or "").split(","))):
        if number := re.fullmatch(r"(?:cl|caster level) ([1-9]\d?)", remark.lower()):
            entry = replace(entry, caster_level=int(number[1]))
        elif number := re.fullmatch(r"level (\d)", remark.lower()):
            entry = replace(entry, level=int(number[1]))
        else:
            remarks.append(remark)
    return replace(entry, remark=", ".join(remarks))


def _outside_brackets(text: str, marks: str) -> list[str]:
    return [part for part in re.split(rf"[{marks}](?![^()]*\))", text) if part.strip()]


def read_spells(text: str) -> list[SpellLike]:
    """`at will: darkness, fly (self only); 3/day from 5 HD: poison (CL 6, level 4)`"""
    how_often = rf"(?:at will|([1-9]\d?) ?/ ?({'|'.join(PERIODS)})|1 ?/ ?(hour))(?: from (\d{{1,3}}) hd)?"
    entries = []
    for part in _outside_brackets(text, ";\n"):
        head, _, spells = _tidy(part).replace("—", ":", ":" not in part).partition(":")
        found = re.fullmatch(how_often, head.strip().lower())
        if not found or not spells.strip():
            raise ValueError(
                f"“{_tidy(part)[:60]}” does not begin with how often and go on with spells. "
                "Write it like “at will: fly, darkness; 3/day: fireball; 1/week from 9 HD: wish”."
            )
        group = SpellLike("", int(found[1] or 0), found[2] or found[3] or "day", int(found[4] or 0))
        entries += [_read_spell(each, group) for each in _outside_brackets(spells, ",")]
    if len(entries) > MOST_SPELLS:
        raise ValueError(f"One row can hold at most {MOST_SPELLS} spells.")
    return entries


def rules_named(row: SpecialAbility) -> Iterator[tuple[str, str]]:
    """Those in its phrases, each as its table's model name and its key."""
    harms = map(read_harm, (*row.inflicts, *row.later))
    yield from (("condition", each.condition) for each in harms if isinstance(each, SpellCondition))
    yield from (("spell", each.spell) for each in read_spells(row.spells))
    yield from (("creature", read_summons(each).creature) for each in row.summons)
