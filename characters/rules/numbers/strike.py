"""The numbers of one way of attacking with one weapon."""

from dataclasses import replace

from characters.rules.book import sizes
from characters.rules.effects.gather import own_rows
from characters.rules.effects.modifiers import Row
from characters.rules.effects.stacking import stack, switched_off
from characters.rules.numbers.bars import why_barred
from characters.rules.numbers.body import Body
from characters.rules.numbers.grip import Strike
from characters.rules.numbers.handling import shot_limit
from characters.rules.numbers.strike_parts import (
    attack_parts,
    part_if_any,
    strength_part,
    teachers_of,
    without_teachers,
)
from characters.rules.sheet import Attack, Stat
from inventory.goods import qualities
from inventory.goods.dice import split_dice
from inventory.goods.lookup import folded
from inventory.goods.words import CREATED_TYPES

MOST_ITERATIVE_ATTACKS = 4


def _dice(body: Body, strike: Strike, set_rows: list[Row]) -> str:
    if strike.natural:
        dice = strike.natural.damage
        steps = body.growth + body.modifiers.total(f"damage-steps:{strike.natural.choice}")
        return qualities.step_dice(dice, steps) if dice and steps else dice
    gear = strike.gear
    growth = 0 if strike.thrown else body.growth  # a thrown weapon is its own size once it leaves the hand
    if growth:
        gear = replace(gear, size=sizes.grown(gear.size, growth))
    if set_rows:
        return qualities.sized_dice(max(set_rows, key=lambda row: row[1].start)[1].text, gear.size)
    if gear.damage or gear.type in CREATED_TYPES:  # these are already of the item's own size
        return qualities.step_dice(gear.damage or strike.weapon.damage, growth)
    own = "" if strike.mode == "other-end" else qualities.damage_dice(gear, body.book.catalogue)
    return own or qualities.sized_dice(strike.weapon.damage, gear.size)


def _full_attack(body: Body, strike: Strike, first: int, extra: int) -> list[int]:
    if strike.natural:
        own = body.standing.nature.attacks
        leads = not strike.natural.made_in or (own and own[0].name == strike.natural.name)
        again = leads and not strike.mode and body.modifiers.flag("strikes-again")
        return [first] * strike.natural.count + ([first - 5] if again else [])
    if strike.off_hand and strike.second and not body.modifiers.flag("two-main-hands"):
        count = 1 + max(0, body.modifiers.total("off-hand-attacks"))
    else:
        count = min(MOST_ITERATIVE_ATTACKS, max(1, (body.base_attack + 4) // 5))
    if strike.mode == "flurry":
        extra += body.modifiers.total("flurry-attacks")
    return [first] * (min(extra, 10) + strike.copies - 1) + [first - 5 * step for step in range(count)]


def _extra_attack_rows(body: Body, strike: Strike, wanted: list[str], own: list[Row]) -> list[Row]:
    # The wielder's extra attacks go to the main hand, so a second weapon gains only its own.
    rows = body.modifiers.find(() if strike.off_hand and strike.second else wanted, own)
    return [row for row in rows if row[1].bonus_type != "haste"] if strike.hasted_elsewhere else rows


def _without_price(attack: Stat, extra_attacks: list[Row]) -> Stat:
    """A penalty that buys an extra attack is not paid when there can be only one."""
    sellers = {source.name for source, _ in extra_attacks}
    parts = [
        switched_off(part, "there is no extra attack") if part.value < 0 and part.source in sellers else part
        for part in attack.parts
    ]
    return stack(parts, attack.notes)


def _latest_steps(rows: list[Row]) -> list[Row]:
    """Of the dice that one source sets at different levels, the last replaces the others."""
    return [
        (source, effect)
        for source, effect in rows
        if not any(
            other is source and later.per and later.start > effect.start and effect.per
            for other, later in rows
        )
    ]


def resolve(body: Body, strike: Strike) -> Attack:
    modifiers, gear, weapon = body.modifiers, strike.gear, strike.weapon
    tags = strike.tags()
    own = own_rows(body.book, gear, strike.thrown)
    for name, rows in own_rows(body.book, strike.ammunition).items() if strike.ammunition else ():
        # An ability that the weapon has too counts once.
        had = [effect for _, effect in own.get(name, ())]
        own.setdefault(name, []).extend(row for row in rows if row[1] not in had)

    def wanted(name: str) -> list[str]:
        return modifiers.targets_among(name, tags)

    def in_force(operation: str, name: str) -> list[Row]:
        targets = modifiers.targets_among(name, tags)
        return (
            modifiers.in_force(operation, *targets, own=own.get(name, ())) if targets or name in own else []
        )

    attack = modifiers.stat(attack_parts(body, strike), *wanted("attack"), own=own.get("attack", ()))
    dice, plus = split_dice(_dice(body, strike, in_force("set", "damage-dice")))
    parts = strength_part(body, strike) + part_if_any(gear.name, "item", plus)
    for used in strike.gear_used:
        parts += part_if_any(
            used.name, "item", qualities.enhancement(used, body.book.catalogue), "enhancement"
        )
    bonus = modifiers.stat(parts, *wanted("damage"), own=own.get("damage", ()))
    extra_damage = []
    if (targets := wanted("extra-damage")) or "extra-damage" in own:
        bonus.notes += modifiers.stat([], *targets, own=own.get("extra-damage", ())).notes
        extra_damage = [modifiers.extra_dice(*row) for row in _latest_steps(in_force("set", "extra-damage"))]
    if teachers := teachers_of(body, strike):
        attack, bonus = without_teachers(attack, teachers), without_teachers(bonus, teachers)
    if strike.natural and strike.natural.extra:
        extra_damage += strike.natural.extra.split(" plus ")
    if strike.natural and strike.natural.kind == "automatic":
        attack = Stat(0, [])
    if strike.natural and not strike.natural.made_in and len((body.shape or body.race.nature).attacks) > 1:
        attack.notes.append("Made alone, in place of the other attacks")

    widened = max((effect.amount for _, effect in in_force("multiply", "threat")), default=100)
    increment = (
        weapon.range_ft + modifiers.total(*wanted("range"), own=own.get("range", ())) if strike.ranged else 0
    )
    # Distances are real measures, so two doublings make four times as far.
    for _, effect in in_force("multiply", "range") if increment else ():
        increment = increment * effect.amount // 100
    extra_attacks = _extra_attack_rows(body, strike, wanted("extra-attack"), own.get("extra-attack", []))
    most, limit = shot_limit(body, gear, weapon, tags) if strike.ranged and not strike.natural else (0, "")
    most = 1 if strike.single else most
    if most == 1 and extra_attacks:
        attack = _without_price(attack, extra_attacks)
    bonuses = _full_attack(body, strike, attack.total, modifiers.total(own=extra_attacks))
    nonlethal = "nonlethal" in weapon.traits and not ("unarmed" in tags and modifiers.flag("lethal-unarmed"))
    damage_type = next((effect.text for _, effect in in_force("set", "damage-type")), weapon.damage_type)
    return Attack(
        item=gear.name,
        index=strike.index,
        wielded=strike.wielded,
        mode=strike.mode,
        ranged=strike.ranged,
        attack=attack,
        bonuses=bonuses[: most or None],
        damage=f"{dice}{bonus.total:+d}" if dice and bonus.total else dice or "—",
        dice=dice,
        damage_bonus=bonus,
        extra_damage=list(dict.fromkeys(extra_damage)),
        threat=max(2, 21 - (21 - weapon.threat) * widened // 100),
        multiplier=weapon.multiplier,
        range_ft=increment,
        damage_type=f"{damage_type}, nonlethal" if nonlethal else damage_type,
        two_weapon_penalty=strike.two_weapon_penalty,
        limit=limit if len(bonuses) > most else "",
        barred=why_barred(modifiers, "attack", tags),
        group=strike.group,
        critical_damage=[effect.text for _, effect in in_force("set", "critical-damage")],
        natural=strike.natural.kind if strike.natural else "",
        miss_chance=modifiers.best("own-miss-chance") if "own-miss-chance" in modifiers.rows else 0,
        strikes_as=[
            folded(word) for _, effect in in_force("set", "strikes-as") for word in effect.text.split(",")
        ],
    )
