"""A creature's special abilities with their numbers: DCs, dice that follow Strength and size, and words."""

from collections.abc import Sequence
from dataclasses import replace

from characters.rules.book import sizes
from characters.rules.book.bestiary import NaturalAttack
from characters.rules.book.special_features import Harm, Special, draining_condition, spell_like_level
from characters.rules.book.special_wording import Figures, special_in_words
from characters.rules.book.specials import MECHANISMS, RAKE, RECHARGE, ROCK, SpecialAbility
from characters.rules.book.spell_numbers import SpellCondition, SpellRoll
from characters.rules.book.tables import Spell
from characters.rules.book.words import CREATURE_SIZES
from characters.rules.effects.specials import HeldSpecial
from characters.rules.numbers import defense
from characters.rules.numbers.body import Body
from characters.rules.numbers.grip import Strike
from characters.rules.numbers.natural_attacks import GRAPPLING, natural_strike
from characters.rules.numbers.strike import resolve
from characters.rules.sheet import Part, Power, SpecialUse, Stat
from inventory.goods.dice import split_dice
from inventory.goods.qualities import step_dice

HP_FOR_A_LEVEL = 5  # temporary, for each negative level that it gives
_HIT_DICE_A_SWARM_DIE, _MOST_SWARM_DICE = 5, 5
_FOR_SMALLER_FOES = ("improved-grab", "swallow-whole", "trample")
_NUMBER_IN_TITLE = {"fast-healing": "{}", "regeneration": "{}", "turn-resistance": "+{}"}
# Those that are rolled with the other attacks. Each has a routine that no creature's own attacks share.
_ATTACK_LINES = {
    "rake": NaturalAttack(name=RAKE, routine=101),
    "rock-throwing": NaturalAttack(name=ROCK, kind="ranged", routine=102),
    "swarm": NaturalAttack(name="swarm", kind="automatic", routine=103),
}


def _growth(held: HeldSpecial, size: str) -> int:
    return CREATURE_SIZES.index(size) - CREATURE_SIZES.index(held.size) if held.size else 0


def _dc(body: Body, held: HeldSpecial, potency: Part) -> Stat:
    """`potency` is the half of the Hit Dice, or the spell's level."""
    special = held.special
    row = special.row
    if row.fixed_dc:
        parts = [Part("Fixed", "base", "untyped", row.fixed_dc)]
    else:
        parts = [Part("Base", "base", "untyped", 10), potency]
    if row.dc_ability:
        parts.append(body.ability_part(row.dc_ability))
    if row.dc_bonus:
        parts.append(Part(held.owner, "race", "racial", row.dc_bonus))
    return body.modifiers.stat(parts, *(f"dc:{name}" for name in dict.fromkeys([special.slug, row.kind])))


def special_dc(body: Body, held: HeldSpecial) -> Stat | None:
    row = held.special.row
    if not (row.dc_ability or row.fixed_dc):
        return None
    count, which = (body.standing.hit_dice, "") if row.all_hit_dice else (held.hit_dice, "racial ")
    return _dc(body, held, Part(f"Half of {count} {which}Hit Dice", "race", "untyped", count // 2))


def _dice_at(held: HeldSpecial, written: str, size: str) -> str:
    dice, plus = split_dice(written)
    steps = _growth(held, size)
    return (step_dice(dice, steps) if steps else dice) + (f"{plus:+d}" if plus else "")


def _with_strength(body: Body, held: HeldSpecial, first: SpellRoll) -> SpellRoll:
    """A penalty counts once, whatever the share."""
    strength = body.modifiers.ability_modifiers["str"]
    dice, plus = split_dice(_dice_at(held, first.dice, body.size))
    plus += strength * (held.special.row.strength_percent or 0) // 100 if strength > 0 else strength
    if dice.isdecimal():
        return replace(first, dice=str(max(int(dice) + plus, 1)))
    return replace(first, dice=dice + (f"{plus:+d}" if plus else ""))


def _inflicts(body: Body, held: HeldSpecial) -> tuple[Harm, ...]:
    row, harms = held.special.row, held.special.inflicts
    if row.kind == "energy-drain" and not harms:
        return (SpellRoll(kind="negative-levels", dice=str(row.amount)),)
    if row.kind == "swarm" and not harms:
        count = min(max(held.hit_dice - 1, 0) // _HIT_DICE_A_SWARM_DIE + 1, _MOST_SWARM_DICE)
        return (SpellRoll(dice=f"{count}d6"),)
    if row.strength_percent and harms and isinstance(harms[0], SpellRoll):
        return (_with_strength(body, held, harms[0]), *harms[1:])
    return harms


def special_strike(body: Body, held: HeldSpecial) -> Strike | None:
    row = held.special.row
    if row.kind not in _ATTACK_LINES:
        return None
    first, *more = held.special.inflicts or _inflicts(body, held) or [None]
    extra = (each for each in more if isinstance(each, SpellRoll) and each.kind == "damage")
    if not isinstance(first, SpellRoll):
        return None
    attack = replace(
        _ATTACK_LINES[row.kind],
        count=row.amount or 1 if row.kind == "rake" else 1,
        range_ft=row.amount or 0 if row.kind == "rock-throwing" else 0,
        damage=_dice_at(held, first.dice, body.own_size) if row.strength_percent else first.dice,
        extra=" plus ".join(" ".join([each.dice, *each.types]) for each in extra),
        damage_type=next(iter(first.types), ""),
        strength_percent=row.strength_percent or 0,
    )
    strike = natural_strike(body, attack, wielded=row.kind == "swarm")
    strike.mode = GRAPPLING if row.kind == "rake" else ""
    return strike


def _save_effect(row: SpecialAbility, harms: tuple[Harm, ...]) -> str:
    """An energy drain's save comes a day too late to avoid it."""
    if row.save_kind == "none" or row.kind == "energy-drain":
        return ""
    wounds = any(isinstance(each, SpellRoll) and each.kind == "damage" for each in harms)
    return row.save_effect or ("half" if wounds and row.save_kind == "ref" else "negates")


def _figures(body: Body, held: HeldSpecial, dc: Stat | None) -> Figures:
    row, harms = held.special.row, _inflicts(body, held)
    largest = sizes.grown(body.size, -1) if row.kind in _FOR_SMALLER_FOES else ""
    if row.largest:
        largest = (
            row.largest
            if row.largest == CREATURE_SIZES[-1]
            else sizes.grown(row.largest, _growth(held, body.size))
        )
    natural = 0
    if row.kind == "swallow-whole":
        parts = defense.armor_classes(body)[0].parts
        natural = sum(part.value for part in parts if part.applies and part.type.startswith("natural"))
    amount, strike = row.amount or 0, special_strike(body, held)
    attack = resolve(body, strike) if strike else None
    return Figures(
        attack=" plus ".join([f"{attack.attack.total:+d} to hit for {attack.damage}", *attack.extra_damage])
        if attack
        else "",
        inflicts=harms,
        later=held.special.later,
        largest=largest,
        dc=dc.total if dc else 0,
        save_effect=_save_effect(row, harms),
        hit_dice=body.standing.hit_dice,
        grapple=body.grapple().total if MECHANISMS[row.kind].grapples else 0,
        inner_ac=10 + natural // 2,
        temporary_hp={"energy-drain": HP_FOR_A_LEVEL * amount, "ability-drain": amount}.get(row.kind, 0),
    )


def _as_spell(body: Body, special: Special, figures: Figures, harms: Sequence[Harm]) -> Spell:
    """So that it rolls, and reaches its victims, exactly as a spell does."""
    row = special.row
    # Negative levels go first, since their switch takes the first roll of its case.
    rolls = sorted(
        (each for each in harms if isinstance(each, SpellRoll)),
        key=lambda each: each.kind != "negative-levels",
    )
    conditions = [each for each in harms if isinstance(each, SpellCondition)]
    if drained := draining_condition(body.book):
        levels = (each for each in rolls if each.kind == "negative-levels")
        conditions += [
            SpellCondition(condition=drained, stays=True, takes_roll=True, case=each.case) for each in levels
        ]
    return Spell(
        key=special.feature.key,
        name=row.name,
        school="",
        target=row.area,
        descriptors=(row.kind,),  # an immunity to poison or disease has the name of that kind
        affects="several" if row.area or not (row.attacks or MECHANISMS[row.kind].grapples) else "one",
        save_kind=row.save_kind if figures.save_effect else "none",
        save_effect=figures.save_effect or "negates",
        resistible="yes" if row.nature == "sp" else "no",
        lasts="instantaneous",
        rolls=tuple(rolls),
        conditions=tuple(conditions),
    )


def _use(body: Body, held: HeldSpecial) -> SpecialUse:
    special = held.special
    row = special.row
    # A creature's breaths share one wait.
    timer = RECHARGE + (row.kind if row.kind == "breath-weapon" else special.slug)
    waiting = body.play.timers.get(timer) if row.recharge else None
    level = (row.caster_level or body.standing.hit_dice) - body.modifiers.negative_levels
    return SpecialUse(
        row=row, caster_level=max(level, 1), timer=timer, waits=waiting.rounds or 0 if waiting else 0
    )


def _fill_in_spell(body: Body, held: HeldSpecial, line: Power, use: SpecialUse) -> None:
    entry = held.special.spell_like
    assert entry
    spell = body.book.spells[entry.spell]
    level = spell_like_level(body.book, spell) if entry.level is None else entry.level
    has_save = spell.saving_throw.lower() not in ("", "none", "no") and not entry.on_self
    if has_save or entry.level is not None:  # a level is given for the sake of the DC
        line.dc = _dc(body, held, Part("Spell level", "base", "untyped", level))
    use.spell = replace(spell, components="", material_cost_cp=0, xp_cost=0)
    use.spell_like, use.usable, use.is_attack = entry, True, True
    often = "Once an hour, " if use.row.recharge else "" if entry.uses else "At will, "
    facts = f"{often}caster level {use.caster_level}" + f", {entry.remark}" * bool(entry.remark)
    line.summary = " ".join(filter(None, [f"{facts[0].upper()}{facts[1:].rstrip('.')}.", spell.summary]))


def fill_in(body: Body, held: HeldSpecial, line: Power) -> None:
    """Adds to a feature's line what its mechanism works out."""
    row = held.special.row
    line.special = use = _use(body, held)
    if held.special.spell_like:
        _fill_in_spell(body, held, line, use)
        return
    line.dc = special_dc(body, held)
    figures = _figures(body, held, line.dc)
    line.summary = special_in_words(body.book, row, figures)
    line.rating = row.amount or 0
    line.detail = _NUMBER_IN_TITLE.get(row.kind, "").format(row.amount)
    harms = figures.inflicts
    if figures.later:
        use.later = _as_spell(body, held.special, figures, figures.later)
    if row.kind not in _ATTACK_LINES:
        if harms or figures.save_effect:
            use.spell = _as_spell(body, held.special, figures, harms)
        if harms and isinstance(first := harms[0], SpellRoll) and first.kind == "damage":
            line.detail = first.dice
    use.temporary_hp = figures.temporary_hp
    mechanism = MECHANISMS[row.kind]
    use.usable = bool(
        use.spell or row.uses or row.recharge or row.switch or row.summons or mechanism.grapples
    )
    # One that only puts a spell or a common condition on its owner, as light sensitivity does, is a quality.
    switch = body.book.conditions.get(row.switch)
    is_state = bool(switch and switch.kind != "special" and not use.spell)
    acts = bool(use.usable or row.attacks) and not is_state
    use.is_attack = mechanism.is_attack or (row.kind == "unique" and acts)
