"""A creature's natural attacks: each routine by itself, and those that join a weapon's full attack."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from characters.rules.book.bestiary import NaturalAttack
from characters.rules.book.names import plain
from characters.rules.numbers.body import Body
from characters.rules.numbers.grip import Strike
from inventory.goods.catalogue import ItemType
from inventory.goods.gear import Gear
from inventory.goods.qualities import sized_dice

WITH_WEAPON = "with-weapon"
GRAPPLING = "grappling"  # the mode of a rake
_MOST_OF_ONE_WEAPON = 50


@lru_cache(maxsize=512)
def _as_weapon(attack: NaturalAttack) -> ItemType:
    return ItemType(
        key="natural",
        counts_as=attack.choice,
        name=attack.name.capitalize(),
        effort="light",
        damage=attack.damage,
        damage_type=attack.damage_type,
        threat=attack.threat,
        multiplier=attack.multiplier,
        range_ft=attack.range_ft,
    )


def natural_strike(body: Body, attack: NaturalAttack, wielded: bool = True) -> Strike:
    weapon, routine = _as_weapon(attack), attack.made_in
    count = min(max(attack.count, 1), _MOST_OF_ONE_WEAPON)
    return Strike(
        gear=Gear(type=weapon.key, name=weapon.name, size=body.size),
        weapon=weapon,
        index=None,
        wielded=wielded,
        effort="light",
        ranged=attack.kind.startswith("ranged"),
        natural=attack if count == attack.count else replace(attack, count=count),
        group={0: "", 1: "natural"}.get(routine, f"natural-{routine}"),
    )


def _grown(body: Body) -> Iterable[NaturalAttack]:
    """The natural weapons that effects give. Of two with one name, the later counts."""
    attacks = {}
    for target, primary in (("natural-attack", True), ("secondary-attack", False)):
        for name in body.modifiers.qualifiers(target):
            for _, effect in body.modifiers.in_force("set", f"{target}:{name}"):
                attacks[name] = NaturalAttack(
                    name=plain(name),
                    count=max(effect.amount, 1),
                    damage=sized_dice(effect.text, body.own_size),
                    primary=primary,
                    strength_percent=100 if primary else 50,
                )
    return attacks.values()


def natural_strikes(body: Body, empty_handed: bool) -> list[Strike]:
    """Its own, and those of another name that effects give. A line is known by its name and mode."""
    own = body.standing.nature.attacks
    attacks = [*own, *(each for each in _grown(body) if all(each.choice != had.choice for had in own))]
    strikes: list[Strike] = []
    for attack in attacks:
        strike = natural_strike(body, attack, empty_handed)
        if times := sum(each.gear.name == strike.gear.name for each in strikes):
            strike.mode = f"way-{times + 1}"
        strikes.append(strike)
    return strikes


def beside_weapons(body: Body, wielded: list[Strike]) -> list[Strike]:
    """They become secondary, and share the weapons' group. A hand that holds something cannot claw."""
    if not wielded or wielded[0].ranged:
        return []
    busy = sum(2 if each.two_hands else each.copies for each in wielded) + bool(body.outfit.shield)
    group, joining = wielded[0].group or f":{wielded[0].gear.name}", []
    for attack in body.standing.nature.attacks:
        count = attack.count - busy * (attack.beside_weapons == "free-hands")
        in_melee = attack.kind in ("melee", "touch") and attack.routine in (None, 1)
        if count > 0 and in_melee and attack.beside_weapons != "no":
            share = min(attack.strength_percent, 50)
            secondary = replace(attack, count=count, primary=False, strength_percent=share)
            joining.append(replace(natural_strike(body, secondary), mode=WITH_WEAPON, group=group))
    for strike in wielded if joining else ():
        strike.group = group
    return joining
