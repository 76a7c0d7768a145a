"""Does a spell, from a slot or an item: its rolls, what it gives the caster at once, and what it offers."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace

from characters.rules.book.rulebook import Rulebook
from characters.rules.book.spell_numbers import ATTACKS, SAVES
from characters.rules.book.tables import Spell
from characters.rules.playing import clock
from characters.rules.playing.gifts import Gift, Offer, Parcel, receive
from characters.rules.playing.roller import D20, PERCENT, Roller
from characters.rules.playing.spell_results import RollResult, SpellResult, spell_result
from characters.rules.sheet import Casting, Sheet


@dataclass(frozen=True, slots=True)
class Cast:
    """One casting, already paid for with its slot or charge."""

    spell: Spell
    caster_level: int
    dc: int
    metamagic: tuple[str, ...] = ()  # feat keys
    failure: int = 0  # arcane spell failure, in percent
    item: str = ""  # the name of the one that it comes from, whose maker paid for the components
    on_self: bool = False  # the caster is its only target, as with a potion
    cases: Collection[str] = ()  # that are known to hold
    rounds: int = 0  # in place of the spell's own duration


@dataclass(slots=True)
class Outcome:
    said: list[str] = field(default_factory=list)
    dice: list[str] = field(default_factory=list)
    offer: Offer | None = None


def save_dc(sheet: Sheet, casting: Casting, spell: Spell, level: int) -> int:
    """For a spell that has no line on the sheet."""
    ability = sheet.scores[casting.character_class.casting_ability].modifier
    return 10 + level + ability + casting.dc_bonuses.get(spell.school, 0)


def work(book: Rulebook, sheet: Sheet, cast: Cast, roller: Roller) -> Outcome:
    spell, outcome = cast.spell, Outcome()
    flags = () if cast.item else sheet.flags
    result = spell_result(book, spell, max(cast.caster_level, 1), cast.metamagic, roller, flags)
    source = f"from {cast.item}" if cast.item else f"cast by {sheet.build.name}"
    parcel = Parcel(spell.name, source, (), result.caster_level)
    reach = "self" if cast.on_self else spell.affects or "several"
    if not _fails(cast, result, roller, outcome):
        outcome.dice += _touch_attacks(sheet, result, roller) + _rolled(result)
        outcome.said += _save(cast, result)
        gifts = [replace(each, case="") if each.case in cast.cases else each for each in _gifts(result)]
        gifts = _with_countdown(book, result, gifts, reach)
        if cast.rounds:
            gifts = [replace(each, rounds=cast.rounds) for each in gifts]
        at_once = [each for each in gifts if not each.case and (each.on_caster or reach == "self")]
        if at_once:
            outcome.said.append(receive(book, sheet, replace(parcel, gifts=tuple(at_once))))
        if not cast.cases:
            parcel = replace(parcel, gifts=tuple(each for each in gifts if each not in at_once))
    # A spell that fails has used up its components too.
    cost_cp, xp = (0, 0) if cast.item else (spell.material_cost_cp, spell.xp_cost)
    if parcel.gifts or cost_cp or xp:
        outcome.offer = Offer(parcel, reach, cost_cp, xp)
    return outcome


def _fails(cast: Cast, result: SpellResult, roller: Roller, outcome: Outcome) -> bool:
    if cast.failure <= 0 or not result.needs_gestures:
        return False
    thrown = roller.throw("Spell failure", PERCENT)
    failed = thrown.total <= cast.failure
    outcome.dice.append(f"Spell failure {cast.failure}%: {thrown}, {'lost' if failed else 'it works'}.")
    outcome.said += [f"{cast.spell.name} fails."] * failed
    return failed


def _touch_attacks(sheet: Sheet, result: SpellResult, roller: Roller) -> list[str]:
    """One for each ray."""
    kind, lines = result.spell.attack, []
    for _ in range(max((len(roll.each) for roll in result.rolls), default=1) if kind else 0):
        bonus = sheet.touch_attacks[kind].total
        total, text = roller.roll(ATTACKS[kind], D20, bonus)
        if total - bonus == 1:
            text += ": a natural 1 misses"
        elif total - bonus == 20:
            text += f", a threat (confirm: {roller.roll('Confirm', D20, bonus)[1]}, ×2)"
        lines.append(f"{ATTACKS[kind]}: {text}.")
    return lines


def _roll_line(roll: RollResult) -> str:
    name = f"{roll.name}, {roll.row.case}" if roll.row.case else roll.name
    in_all = f"; {roll.total} in all" if len(roll.each) > 1 else ""
    return f"{name}: {'; '.join(each.text for each in roll.each)}{in_all}."


def _rolled(result: SpellResult) -> list[str]:
    times = [result.time_roll, *(each.time_roll for each in result.conditions)]
    return [*map(_roll_line, result.rolls), *(f"Duration: {each.text}." for each in times if each)]


def _save(cast: Cast, result: SpellResult) -> list[str]:
    if not result.save or result.save.harmless:
        return []
    return [f"{SAVES[result.save.kind]} DC {cast.dc} {result.save.effect}."]


def _gifts(result: SpellResult) -> list[Gift]:
    gifts = [
        Gift("off" if row.ends else "on", row.condition, each.amount, each.rounds, row.case, row.on_caster)
        for each in result.conditions
        for row in [each.row]
    ]
    switches = {gift.case: gift.key for gift in reversed(gifts) if gift.kind == "on"}
    for roll in result.rolls:
        row = roll.row
        key = switches.get(row.case, clock.SPELL + result.spell.key)
        gift = Gift(row.kind, key, roll.total, result.rounds or None, row.case, row.on_caster)
        if row.kind == "life-drain":
            gifts.append(replace(gift, kind="temporary-hp", case=row.case or "on a hit", on_caster=True))
        elif row.kind in ("healing", "temporary-hp"):
            gifts.append(gift)
    return gifts


def _with_countdown(book: Rulebook, result: SpellResult, gifts: list[Gift], reach: str) -> list[Gift]:
    """A help counts down on whoever gets it. Any other spell that lasts does so on its caster's sheet."""
    switched = [book.conditions[each.key] for each in gifts if each.kind == "on"]
    helps = any(each.kind == "temporary-hp" for each in gifts) or any(row.kind == "buff" for row in switched)
    if not result.rounds or helps or (switched and reach == "self"):
        return gifts
    countdown = Gift("on", clock.SPELL + result.spell.key, rounds=result.rounds)
    shared = [countdown] if result.spell.harmless and not gifts and reach != "self" else []
    return [*gifts, replace(countdown, on_caster=True), *shared]
