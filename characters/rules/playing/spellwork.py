"""Does a spell, from a slot or an item: its rolls, what it gives the caster at once, and what it offers."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field, replace

from characters.rules.book.rulebook import Rulebook
from characters.rules.book.shaping import shaping_for
from characters.rules.book.spell_numbers import ATTACKS, SAVES
from characters.rules.book.summoning import list_for
from characters.rules.book.tables import Spell
from characters.rules.playing import clock, fleeting
from characters.rules.playing.gifts import ABILITY_LOSSES, HEALING, Gift, Offer, Parcel, receive
from characters.rules.playing.roller import D20, PERCENT, Roller
from characters.rules.playing.saving import cases_to_judge
from characters.rules.playing.spell_results import RollResult, SpellResult, spell_result
from characters.rules.playing.targeting import types_targeted
from characters.rules.playing.ticks import total_with
from characters.rules.sheet import Casting, Sheet

GARBLED = 20  # percent of a deaf caster's spells with words
AGAINST_RESISTANCE = "against spell resistance"  # the case of a note on the caster level
# In the words for what a spell or power reaches.
_AREA = re.compile(r"radius|\b(?:cone|line|burst|spread|emanation|cloud|cylinder|wall)\b|\d-ft", re.I)
_CREATURES = re.compile(r"creature|target|humanoid|animal", re.I)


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
    level: int | None = None  # of the spell, if it comes from a slot
    among_allies: bool = False  # there is a party, which its damage may catch
    nature: str = ""  # ex, su or sp, if it is a creature's special ability


@dataclass(slots=True)
class Outcome:
    said: list[str] = field(default_factory=list)
    dice: list[str] = field(default_factory=list)
    offer: Offer | None = None
    failed: bool = False
    touches: list[tuple[int, ...]] = field(default_factory=list)  # as an Offer's


def save_dc(sheet: Sheet, casting: Casting, spell: Spell, level: int) -> int:
    """For a spell that has no line on the sheet."""
    ability = sheet.scores[casting.character_class.casting_ability].modifier
    return 10 + level + ability + casting.dc_bonuses.get(spell.school, 0)


def work(book: Rulebook, sheet: Sheet, cast: Cast, roller: Roller) -> Outcome:
    spell, outcome = cast.spell, Outcome()
    flags = () if cast.item else sheet.flags
    lent = _lent_metamagic(book, sheet, cast, outcome)
    if list_for(book, spell.key):
        spell = replace(spell, rolls=())  # how many come is rolled once the creature is chosen
    result = spell_result(book, spell, max(cast.caster_level, 1), cast.metamagic, roller, flags, lent)
    source = f"from {cast.item}" if cast.item else f"cast by {sheet.build.name}"
    parcel = Parcel(spell.name, source, (), result.caster_level)
    if cast.nature in ("ex", "su"):
        parcel = Parcel(spell.name, f"from {sheet.build.name}", (), mundane=cast.nature == "ex")
    reach = "self" if cast.on_self else spell.affects or "several"
    if not _fails(cast, result, "garbles" in flags, roller, outcome):
        _touch_attacks(book, sheet, result, roller, outcome)
        outcome.dice += _rolled(result)
        again = _for_criticals(result, outcome, roller)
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
        if cast.among_allies and reach != "self":
            parcel = _with_damage(parcel, cast, result, again)
    # A spell that fails has used up its components too.
    cost_cp, xp = (0, 0) if cast.item else (spell.material_cost_cp, spell.xp_cost)
    offer = Offer(parcel, reach, cost_cp, xp)
    if not outcome.failed and (list_for(book, spell.key) or shaping_for(book, spell.key)):
        switches = () if cast.item else sheet.summons_with
        offer = replace(
            offer, spell=spell.key, rounds=cast.rounds or result.rounds or None, switches=switches
        )
        # Nobody gets anything until the creature is chosen.
        offer = replace(offer, parcel=replace(parcel, gifts=()))
    offer = replace(offer, only_on=types_targeted(book, spell))
    for_a_fight = bool(cast.among_allies and spell.affects and reach != "self" and not outcome.failed)
    if offer.parcel.gifts or offer.spell or for_a_fight:
        offer = _for_targets(offer, sheet, cast, result, outcome)
    if for_a_fight and offer.is_resisted and not offer.spell and _shows_nothing(offer, result):
        offer = replace(offer, lingers=clock.SPELL + spell.key, rounds=cast.rounds or result.rounds)
    if offer.parcel.gifts or offer.spell or offer.is_resisted or cost_cp or xp:
        outcome.offer = offer
    return outcome


def _shows_nothing(offer: Offer, result: SpellResult) -> bool:
    """It lasts, but no gift counts its time: it has none, or only what one case leaves behind, as a fall."""
    if not offer.parcel.gifts:
        return result.rounds != 0
    judged = cases_to_judge(offer)
    left_behind = (
        each.kind == "on" and each.case in judged and not each.rounds for each in offer.parcel.gifts
    )
    return bool(result.rounds) and all(left_behind)


def _for_targets(offer: Offer, sheet: Sheet, cast: Cast, result: SpellResult, outcome: Outcome) -> Offer:
    offer = replace(offer, touches=outcome.touches, at_range=cast.spell.attack == "ranged-touch")
    if cast.spell.harmless:
        heals = cast.spell.subschool == HEALING  # which the undead save against
        return replace(offer, descriptors=(HEALING,), dc=cast.dc) if heals else offer
    offer = replace(offer, descriptors=_descriptors(cast), aim=_aim(cast.spell))
    if result.save and cast.dc:
        offer = replace(offer, save=result.save.kind, dc=cast.dc, saving=result.save.effect)
    if cast.spell.resistible == "yes":
        levels = [] if cast.item else [each.caster_level for each in sheet.casting]
        more = max((total_with(each, [AGAINST_RESISTANCE]) - each.total for each in levels), default=0)
        offer = replace(offer, against_resistance=result.caster_level + more)
    return offer


def _descriptors(cast: Cast) -> tuple[str, ...]:
    """All that an immunity, or a bonus on saves, may be against."""
    spell, kind = cast.spell, {"ex": "", "su": "", "sp": "spell-like"}.get(cast.nature, "spell")
    return tuple(filter(None, (*spell.descriptors, spell.school, spell.subschool, kind)))


def _aim(spell: Spell) -> str:
    if _AREA.search(spell.target):
        return "area"
    return "creatures" if spell.attack or _CREATURES.search(spell.target) else ""


def _for_criticals(result: SpellResult, outcome: Outcome, roller: Roller) -> dict[str, int]:
    """A ray that threatens rolls its damage a second time. By the id of the first roll."""
    again = {}
    for roll in (each for each in result.rolls if each.row.kind == "damage"):
        for first, touch in zip(roll.each, outcome.touches, strict=False):
            if touch[0] == D20.sides:
                second = result.roll_again(roll, first, roller)
                again[first.id] = second.total
                case = f", {roll.row.case}" if roll.row.case else ""
                outcome.dice.append(f"A critical adds{case}: {second.text}.")
    return again


def _lent_metamagic(book: Rulebook, sheet: Sheet, cast: Cast, outcome: Outcome) -> list[str]:
    """The flags of a switch that waits for this spell. Only one counts for a casting."""
    for switch in fleeting.working(book, sheet, "one-spell"):
        if cast.level is not None and cast.level <= sheet.play.active[switch.key]:
            outcome.said.append(fleeting.use_up(sheet, switch))
            return [effect.target.removeprefix("flag:") for effect in switch.effects]
    return []


def _fails(cast: Cast, result: SpellResult, garbled: bool, roller: Roller, outcome: Outcome) -> bool:
    risks = {
        "Spell failure": cast.failure if result.needs_gestures else 0,
        "Miscasting": GARBLED if garbled and result.needs_words else 0,
    }
    for name, percent in risks.items():
        if percent > 0:
            thrown = roller.throw(name, PERCENT)
            failed = thrown.total <= percent
            outcome.dice.append(f"{name} {percent}%: {thrown}, {'lost' if failed else 'it works'}.")
            if failed:
                outcome.said.append(f"{cast.spell.name} fails.")
                outcome.failed = True
                return True
    return False


def _touch_attacks(
    book: Rulebook, sheet: Sheet, result: SpellResult, roller: Roller, outcome: Outcome
) -> None:
    """One for each ray."""
    if not (kind := result.spell.attack):
        return
    first = sheet.touch_attacks[kind]
    ended, later = fleeting.end_with_roll(book, sheet, first)
    outcome.said += ended
    for ray in range(max((len(roll.each) for roll in result.rolls), default=1)):
        bonus = (later if ray else first).total
        total, text = roller.roll(ATTACKS[kind], D20, bonus)
        touch: tuple[int, ...] = (total - bonus, total)
        if total - bonus == 1:
            text += ": a natural 1 misses"
        elif total - bonus == 20:
            confirmed, rolled = roller.roll("Confirm", D20, bonus)
            text += f", a threat (confirm: {rolled}, ×2)"
            touch += (confirmed - bonus, confirmed)
        outcome.touches.append(touch)
        outcome.dice.append(f"{ATTACKS[kind]}: {text}.")


def _roll_line(roll: RollResult) -> str:
    name = f"{roll.name}, {roll.row.case}" if roll.row.case else roll.name
    in_all = f"; {roll.total} in all" if len(roll.each) > 1 else ""
    return f"{name}: {'; '.join(each.text for each in roll.each)}{in_all}."


def _rolled(result: SpellResult) -> list[str]:
    times = [result.time_roll, *(each.time_roll for each in result.conditions)]
    return [*map(_roll_line, result.rolls), *(f"Duration: {each.text}." for each in times if each)]


def _save(cast: Cast, result: SpellResult) -> list[str]:
    if not result.save or result.save.harmless or not cast.dc:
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
        elif row.kind == "ability-healing":
            gifts += [replace(gift, key=ability) for ability in row.types or [""]]
    return gifts


def _share(total: int, at: int, among: int) -> int:
    return total // among + (at < total % among)


def _with_damage(parcel: Parcel, cast: Cast, result: SpellResult, again: dict[str, int]) -> Parcel:
    """Each ray is a wound of its own, and two types share one evenly. A spell that heals sends no damage."""
    wounds = [
        Gift(
            "damage",
            kind,
            _share(rolled.total, at, len(kinds)),
            case=roll.row.case,
            critical=_share(again.get(rolled.id, 0), at, len(kinds)),
        )
        for roll in result.rolls
        if roll.row.kind == "damage" and not roll.row.on_caster
        for kinds in [roll.row.types or ("",)]
        for rolled in roll.each
        for at, kind in enumerate(kinds)
    ]
    # A spell's ability damage often has a save or a timing of its own, so only a special ability sends it.
    losses = (
        roll for roll in result.rolls if roll.row.kind in ABILITY_LOSSES and cast.nature in ("ex", "su")
    )
    wounds += [Gift(roll.row.kind, roll.row.types[0], roll.total, case=roll.row.case) for roll in losses]
    if not wounds or any(gift.kind == "healing" for gift in parcel.gifts):
        return parcel
    save = result.save
    for_half = f"{SAVES[save.kind]} DC {cast.dc}" if save and save.effect == "half" else ""
    return replace(parcel, gifts=(*parcel.gifts, *wounds), save_for_half=for_half)


def _with_countdown(book: Rulebook, result: SpellResult, gifts: list[Gift], reach: str) -> list[Gift]:
    """A help counts down on whoever gets it. Any other spell that lasts does so on its caster's sheet."""
    switched = [book.conditions[each.key] for each in gifts if each.kind == "on"]
    helps = any(each.kind == "temporary-hp" for each in gifts) or any(row.kind == "buff" for row in switched)
    if not result.rounds or helps or (switched and reach == "self"):
        return gifts
    countdown = Gift("on", clock.SPELL + result.spell.key, rounds=result.rounds)
    shared = [countdown] if result.spell.harmless and not gifts and reach != "self" else []
    return [*gifts, replace(countdown, on_caster=True), *shared]
