"""Lists a character's attacks: which weapons, held how, and in which ways they can be used."""

import dataclasses

from msgspec.structs import replace

from characters.rules.effects.gather import own_rows
from characters.rules.numbers.body import Body
from characters.rules.numbers.grip import Strike
from characters.rules.numbers.handling import one_hand_penalty
from characters.rules.numbers.natural_attacks import (
    WITH_WEAPON,
    beside_weapons,
    natural_strike,
    natural_strikes,
)
from characters.rules.numbers.special_attacks import special_strikes, with_riders
from characters.rules.numbers.strike import resolve
from characters.rules.sheet import Attack, Part
from inventory.goods.catalogue import ItemType
from inventory.goods.gear import Gear
from inventory.goods.hands import effort_for, in_two_hands
from inventory.goods.qualities import abilities, damage_dice, out_of_reach, range_ft, second_end
from inventory.goods.unidentified import at_work

UNARMED = "unarmed-strike"
# Stands in if a game master deletes the row.
BARE_HANDS = ItemType(
    key=UNARMED, name="Unarmed strike", effort="light", damage="1d3", traits=("unarmed", "nonlethal", "monk")
)
# By (has the feat, the off-hand weapon is light): the main hand's penalty and the off hand's.
TWO_WEAPON_PENALTIES = {
    (False, False): (-6, -10),
    (False, True): (-4, -8),
    (True, False): (-4, -4),
    (True, True): (-2, -2),
}
_LIGHT_IN_ONE_HAND = -2  # a crossbow that is no harder than this to shoot in one hand pairs as a light weapon
_FULL_ATTACK_MODES = ("flurry", "double", "other-end", WITH_WEAPON)


def _throws_by_effect(body: Body, gear: Gear) -> bool:
    """Whether the weapon's own effects give it a range in these hands."""
    rows = own_rows(body.book, gear).get("range")
    return rows is not None and body.modifiers.total(own=rows) > 0


def _alone(body: Body, gear: Gear, index: int | None) -> Strike | None:
    """The weapon's usual attack with nothing in the other hand; None if its size rules it out."""
    catalogue, size = body.book.catalogue, body.race.size
    weapon = catalogue.type_of(gear)
    effort = effort_for(gear, catalogue, size)
    if not effort:
        return None
    if not weapon.range_ft and ((increment := range_ft(gear, catalogue)) or _throws_by_effect(body, gear)):
        weapon = dataclasses.replace(weapon, range_ft=increment, traits=(*weapon.traits, "thrown"))
    wielded = gear is body.outfit.main_weapon or gear is body.outfit.off_weapon
    one_hand = one_hand_penalty(body, gear) if wielded and "ranged" in weapon.traits else 0
    two_hands = in_two_hands(gear, catalogue, size) and not one_hand
    if one_hand:
        effort = "light" if one_hand >= _LIGHT_IN_ONE_HAND else "one-handed"
    return Strike(
        gear=gear,
        weapon=weapon,
        index=index,
        wielded=wielded,
        effort=effort,
        two_hands=two_hands,
        ranged="ranged" in weapon.traits,
        off_hand=gear is body.outfit.off_weapon and not two_hands,
        one_hand_penalty=one_hand,
    )


def _penalties(body: Body, off_hand_effort: str) -> tuple[int, int]:
    if body.modifiers.flag("many-armed"):
        return 0, 0
    return TWO_WEAPON_PENALTIES[body.modifiers.flag("two-weapon"), off_hand_effort == "light"]


def _is_hasted(body: Body, strike: Strike) -> bool:
    rows = body.modifiers.find((), own_rows(body.book, strike.gear).get("extra-attack", ()))
    return any(effect.bonus_type == "haste" for _, effect in rows)


def _paired(body: Body, first: Strike, second: Strike) -> list[Strike]:
    """Haste and weapons of speed give one extra attack between both hands. Such a weapon keeps it."""
    main, off = _penalties(body, second.effort)
    to_second = _is_hasted(body, second) and not _is_hasted(body, first)
    group = f"{first.mode}:{first.gear.name}"
    return [
        replace(first, two_weapon_penalty=main, hasted_elsewhere=to_second, group=group),
        replace(second, two_weapon_penalty=off, second=True, hasted_elsewhere=not to_second, group=group),
    ]


def _far_end(weapon: ItemType) -> ItemType:
    damage, multiplier = weapon.other_damage or weapon.damage, weapon.other_multiplier or weapon.multiplier
    if (damage, multiplier) == (weapon.damage, weapon.multiplier):
        return weapon
    return dataclasses.replace(weapon, damage=damage, multiplier=multiplier)


def _other_ways(body: Body, strike: Strike) -> list[Strike]:
    traits, strike = strike.weapon.traits, replace(strike, group="") if strike.group else strike
    ways = []
    if body.modifiers.flag("flurry") and ("monk" in traits or strike.weapon.key == UNARMED):
        ways.append(
            replace(
                strike,
                mode="flurry",
                off_hand=False,
                second=False,
                two_weapon_penalty=0,
                hasted_elsewhere=False,
            )
        )
    if "thrown" in traits and not strike.ranged:
        off_hand = strike.off_hand and body.outfit.main_weapon is not None
        ways.append(replace(strike, mode="thrown", ranged=True, off_hand=off_hand))
    if "double" in traits and strike.wielded and strike.two_hands and not body.modifiers.flag("one-weapon"):
        first = replace(strike, mode="double", effort="one-handed", two_hands=False)
        second = replace(first, mode="other-end", effort="light", off_hand=True)
        ways += _paired(
            body, first, replace(second, gear=second_end(strike.gear), weapon=_far_end(strike.weapon))
        )
    return ways


def _fill_other_hands(body: Body, strikes: list[Strike]) -> None:
    """Each hand after the second holds a spare of the off hand's weapon, which gets no line of its own."""
    off_hand, free = strikes[1], body.standing.nature.hands - 2
    for spare in strikes[2:]:
        if free > 0 and spare.gear.type == off_hand.gear.type:
            held = min(free, spare.gear.quantity)
            off_hand.copies += held
            free -= held
            strikes.remove(spare)


def _bash(body: Body) -> list[Strike]:
    shield = body.outfit.shield
    if shield is None or not (row := body.outfit.type_of(shield.gear)).damage:
        return []
    # The shield's own masterwork and enhancement protect; they do not help it hit.
    dice = damage_dice(shield.gear, body.book.catalogue)
    gear = Gear(
        type="bash", name=shield.gear.name, size=shield.gear.size, damage=dice, secret=shield.gear.secret
    )
    gear.abilities = abilities(shield.gear, body.book.catalogue)
    effort = row.effort or "light"
    index = next(index for index, item in enumerate(body.loadout.items) if item is shield.gear)
    return [
        Strike(gear=gear, weapon=row, index=index, wielded=False, effort=effort, mode="bash", off_hand=True)
    ]


def _built_in(body: Body) -> list[Strike]:
    """Armor spikes and the like. The armor's own masterwork and enhancement do not help them hit."""
    types = body.book.catalogue.types
    rows = [types[key] for key in body.modifiers.granted("built-in") if key in types]
    if not rows:
        return []
    hidden = {gear.name for gear in body.outfit.in_use if gear.secret}
    plain_names = {key: by.name for key, by in body.modifiers.grants["built-in"] if by.name in hidden}
    return [
        Strike(
            gear=Gear(type=row.key, name=plain_names.get(row.key, row.name), size=body.own_size),
            weapon=row,
            index=None,
            wielded=False,
            effort=row.effort or "light",
            mode="built-in",
        )
        for row in rows
    ]


def _line(body: Body, strike: Strike, single: bool) -> Attack:
    in_full = resolve(body, strike)
    if not single:
        return in_full
    # One attack is made with one weapon, so it takes no penalty for two.
    attack = resolve(body, replace(strike, single=True, second=False, two_weapon_penalty=0, group=""))
    attack.in_full = in_full
    return attack


def _spare(body: Body, strike: Strike, single: bool) -> Attack:
    """An attack that is listed as made alone, and could also be the off-hand one."""
    attack = _line(body, strike, single)
    if body.outfit.main_weapon:
        main, off = _penalties(body, strike.effort)
        reason = f"only as a second weapon, and the first then takes {main:+d}"
        attack.attack.parts.append(Part("Two weapons", "base", "untyped", off, False, reason))
    return attack


def attack_lines(body: Body, single: bool | None = None, ammunition: Gear | None = None) -> list[Attack]:
    """Wielded weapons first, then those in the pack, unarmed, and the other ways to use each.

    `single` chooses between one attack and a full attack, whatever the character's state allows.
    `ammunition` is shot by each weapon that can shoot it.
    """
    single = body.modifiers.flag("no-full-attack") if single is None else single
    if body.shape and body.melded:
        bodily = [*(natural_strike(body, attack) for attack in body.shape.attacks), *special_strikes(body)]
        return with_riders(body, [_line(body, strike, single) for strike in bodily])
    catalogue = body.book.catalogue
    left_behind = out_of_reach(body.loadout.items, catalogue)
    weapons = [
        _alone(body, gear, index)
        for index, gear in enumerate(body.loadout.items)
        if catalogue.type_of(gear).is_weapon and not gear.broken and index not in left_behind
        if gear.slot or body.standing.nature.hands  # a dragon does not swing its hoard
    ]
    strikes = sorted(filter(None, weapons), key=lambda strike: (not strike.wielded, strike.off_hand))
    if body.outfit.main_weapon and body.outfit.off_weapon and not body.modifiers.flag("one-weapon"):
        strikes[:2] = _paired(
            body, *sorted(strikes[:2], key=lambda each: each.gear is body.outfit.off_weapon)
        )
        _fill_other_hands(body, strikes)
    fist = catalogue.types.get(UNARMED, BARE_HANDS)
    wielded = [strike for strike in strikes if strike.wielded]
    empty_handed, nature = not wielded, body.standing.nature
    gear = Gear(type=fist.key, name=fist.name, size=body.own_size)
    natural = natural_strikes(body, empty_handed) + special_strikes(body)
    strikes += natural
    # A creature with natural attacks, or with no hands, punches only if it was trained to.
    if (nature.hands and not nature.attacks) or body.modifiers.flag("lethal-unarmed"):
        bare = empty_handed and not natural
        strikes.append(Strike(gear=gear, weapon=fist, index=None, wielded=bare, effort="light"))
    others = beside_weapons(body, wielded) if nature.attacks else []
    others += [way for strike in strikes for way in _other_ways(body, strike)]
    kinds = {ammunition.type, catalogue.type_of(ammunition).counts_as} - {""} if ammunition else set()
    for strike in strikes:
        strike.ammunition = at_work(ammunition) if ammunition and strike.weapon.ammunition in kinds else None
    if single:
        others = [way for way in others if way.mode not in _FULL_ATTACK_MODES]
    lines = with_riders(body, [_line(body, strike, single) for strike in (*strikes, *others)])
    return lines + [_spare(body, strike, single) for strike in (*_bash(body), *_built_in(body))]
