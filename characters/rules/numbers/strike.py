"""The numbers of one way of attacking with one weapon."""

from dataclasses import dataclass, replace

from characters.rules.book import sizes
from characters.rules.book.tables import NaturalAttack
from characters.rules.effects.gather import own_rows
from characters.rules.effects.modifiers import Row
from characters.rules.effects.outfit import is_thrusting
from characters.rules.effects.stacking import stack, switched_off
from characters.rules.levels.proficiency import can_wield
from characters.rules.numbers.bars import why_barred
from characters.rules.numbers.body import Body
from characters.rules.numbers.handling import shot_limit
from characters.rules.sheet import Attack, Part, Stat
from inventory.goods import qualities
from inventory.goods.catalogue import ItemType
from inventory.goods.dice import split_dice
from inventory.goods.gear import Gear
from inventory.goods.hands import leaves_hand_free
from inventory.goods.words import CREATED_TYPES

MOST_ITERATIVE_ATTACKS = 4


@dataclass(slots=True, kw_only=True)
class Strike:
    gear: Gear
    weapon: ItemType
    index: int | None
    wielded: bool
    effort: str  # for this wielder
    mode: str = ""
    two_hands: bool = False
    ranged: bool = False
    off_hand: bool = False
    two_weapon_penalty: int = 0
    natural: NaturalAttack | None = None
    one_hand_penalty: int = 0
    single: bool = False  # no full attack is allowed
    hasted_elsewhere: bool = False  # the other hand has the one extra attack from haste and the like
    group: str = ""  # shared by the strikes that make one full attack together
    ammunition: Gear | None = None

    @property
    def thrown(self) -> bool:
        return self.ranged and "thrown" in self.weapon.traits

    @property
    def gear_used(self) -> list[Gear]:
        """The weapon, and any ammunition that was chosen for it."""
        return [self.gear, self.ammunition] if self.ammunition else [self.gear]

    def tags(self) -> list[str]:
        weapon = self.weapon
        tags = [
            weapon.key,
            weapon.counts_as,
            *(trait for trait in weapon.traits if trait not in ("thrown", "ranged")),
        ]
        if self.ranged:
            tags += ["ranged", "thrown" if self.thrown else ""]
        else:
            both = self.two_hands and self.effort != "light" and self.mode != "flurry"
            tags += ["melee", "two-handed" if both else "light" if self.effort == "light" else "one-handed"]
            tags.append("thrusting" if is_thrusting(weapon, self.effort) and not both else "")
        tags.append("off-hand" if self.off_hand else "main-hand" if self.wielded and not self.natural else "")
        return [tag for tag in dict.fromkeys(tags) if tag]


def _part(source: str, origin: str, value: int, bonus_type: str = "untyped") -> list[Part]:
    return [Part(source, origin, bonus_type, value)] if value else []


def _rating(body: Body, strike: Strike) -> int | None:
    """A composite bow's Strength rating; None for any other weapon."""
    if not (strike.weapon.rating_price_cp or strike.weapon.strength_rating):
        return None
    return qualities.strength_rating(strike.gear, body.book.catalogue)


def _teachers(body: Body, strike: Strike) -> set[str]:
    """Items that supply proficiency with the weapon. They give that in place of their bonuses."""
    if can_wield(strike.weapon, body.standing.proficiencies, strike.two_hands):
        return set()
    key = strike.weapon.counts_as or strike.weapon.key
    grants = body.modifiers.grants["proficiency"]
    return {source.name for subject, source in grants if subject == key and source.origin == "item"}


def _without(stat: Stat, teachers: set[str]) -> Stat:
    if not teachers:
        return stat
    reason = "gives proficiency instead"
    return stack(
        [switched_off(part, reason) if part.source in teachers else part for part in stat.parts], stat.notes
    )


def _shield_parts(body: Body, strike: Strike) -> list[Part]:
    shield = body.outfit.shield
    if shield and shield.values.category == "tower":
        return _part(shield.gear.name, "item", -2)
    if shield and shield.values.category == "buckler" and strike.two_hands and not strike.ranged:
        return _part(f"{shield.gear.name} on a weapon arm", "item", -1)
    return []


def _ability_parts(body: Body, strike: Strike, with_shield: bool) -> list[Part]:
    if strike.ranged:
        return [body.ability_part("dex")]
    strength = body.ability_part("str")
    suits = strike.effort == "light" or (
        "finesse" in strike.weapon.traits and strike.gear.size == body.own_size
    )
    if not (suits and body.modifiers.flag("finesse")):
        return [strength]
    nimble = [body.ability_part("dex")]
    nimble[0].source += f" ({body.modifiers.flag_source('finesse')})"
    if with_shield and (shield := body.outfit.shield):
        nimble += _part(f"{shield.gear.name} hinders finesse", "item", shield.values.check_penalty)
    return nimble if sum(part.value for part in nimble) > strength.value else [strength]


def _attack_parts(body: Body, strike: Strike) -> list[Part]:
    gear, weapon, catalogue = strike.gear, strike.weapon, body.book.catalogue
    shield = body.outfit.shield
    # Taking up a two-handed weapon from the pack would put most shields away.
    with_shield = shield is not None and (
        strike.wielded or not strike.two_hands or leaves_hand_free(shield.gear, catalogue)
    )
    parts = [Part("Base attack", "class", "untyped", body.base_attack)]
    parts += _ability_parts(body, strike, with_shield)
    parts += body.size_parts(sizes.ATTACK_AND_AC)
    for used in strike.gear_used:
        if bonus := qualities.enhancement(used, catalogue):
            parts += _part(used.name, "item", bonus, "enhancement")
        elif qualities.is_masterwork(used, catalogue):
            parts += _part("Masterwork", "item", 1, "enhancement")
    parts += _part(gear.name, "item", gear.attack)
    if not can_wield(weapon, body.proficiencies, strike.two_hands):
        parts += _part("Not proficient", "item", -4)
    parts += _part(
        f"Made for a {gear.size.capitalize()} wielder",
        "item",
        -2 * sizes.steps_between(gear.size, body.own_size),
    )
    rating = _rating(body, strike)
    if rating is not None and body.modifiers.ability_modifiers["str"] < rating:
        parts += _part("Too weak for the bow's rating", "item", -2)
    for piece in body.unfamiliar:
        if with_shield or piece is not shield:
            parts += _part(f"Not proficient with {piece.gear.name}", "item", piece.values.check_penalty)
    parts += _shield_parts(body, strike) if with_shield else []
    parts += _part("Two weapons", "base", strike.two_weapon_penalty)
    parts += _part("Shot in one hand", "item", strike.one_hand_penalty)
    if strike.natural and not strike.natural.primary:
        parts += _part("Secondary attack", "base", -5)
    if strike.mode == "flurry":
        parts += _part(body.modifiers.flag_source("flurry"), "class", body.modifiers.total("flurry-modifier"))
    return parts


def _strength_part(body: Body, strike: Strike) -> list[Part]:
    """Only a bonus is multiplied; a penalty counts in full in every grip."""
    part = body.ability_part("str")
    traits = strike.weapon.traits
    percent = 100
    if strike.ranged and not (strike.thrown or "sling" in traits):
        if "bow" not in traits:
            return []
        part.value = min(part.value, _rating(body, strike) or 0)
    elif strike.natural:
        percent = strike.natural.strength_percent
    elif strike.off_hand:
        percent = 50
    elif "two-handed" in strike.tags() and "no-two-handed-bonus" not in traits:
        percent = 150
    if part.value > 0 and percent != 100:
        part.source += {50: " × ½", 150: " × 1½"}.get(percent, f" × {percent / 100:g}")
        part.value = part.value * percent // 100
    return [part]


def _dice(body: Body, strike: Strike, set_rows: list[Row]) -> str:
    if strike.natural:
        dice = strike.natural.damage
        return qualities.step_dice(dice, body.growth) if dice and body.growth else dice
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
        return [first] * strike.natural.count
    if strike.off_hand and strike.two_weapon_penalty:
        count = 1 + max(0, body.modifiers.total("off-hand-attacks"))
    else:
        count = min(MOST_ITERATIVE_ATTACKS, max(1, (body.base_attack + 4) // 5))
    if strike.mode == "flurry":
        extra += body.modifiers.total("flurry-attacks")
    return [first] * min(extra, 10) + [first - 5 * step for step in range(count)]


def _extra_attack_rows(body: Body, strike: Strike, wanted: list[str], own: list[Row]) -> list[Row]:
    # The wielder's extra attacks go to the main hand, so a second weapon gains only its own.
    rows = body.modifiers.find(() if strike.off_hand and strike.two_weapon_penalty else wanted, own)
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
        return [name, *(f"{name}:{tag}" for tag in tags)]

    def in_force(operation: str, name: str) -> list[Row]:
        return modifiers.in_force(operation, *wanted(name), own=own.get(name, ()))

    attack = modifiers.stat(_attack_parts(body, strike), *wanted("attack"), own=own.get("attack", ()))
    dice, plus = split_dice(_dice(body, strike, in_force("set", "damage-dice")))
    parts = _strength_part(body, strike) + _part(gear.name, "item", plus)
    for used in strike.gear_used:
        parts += _part(used.name, "item", qualities.enhancement(used, body.book.catalogue), "enhancement")
    bonus = modifiers.stat(parts, *wanted("damage"), own=own.get("damage", ()))
    bonus.notes += modifiers.stat([], *wanted("extra-damage"), own=own.get("extra-damage", ())).notes
    teachers = _teachers(body, strike)
    attack, bonus = _without(attack, teachers), _without(bonus, teachers)
    extra_damage = [modifiers.extra_dice(*row) for row in _latest_steps(in_force("set", "extra-damage"))]
    if strike.natural and strike.natural.extra:
        extra_damage.append(strike.natural.extra)
    if strike.natural and not strike.group and body.shape and len(body.shape.attacks) > 1:
        attack.notes.append("Made alone, in place of the other attacks")

    widened = max((effect.amount for _, effect in in_force("multiply", "threat")), default=100)
    increment = (
        weapon.range_ft + modifiers.total(*wanted("range"), own=own.get("range", ())) if strike.ranged else 0
    )
    # Distances are real measures, so two doublings make four times as far.
    for _, effect in in_force("multiply", "range") if increment else ():
        increment = increment * effect.amount // 100
    extra_attacks = _extra_attack_rows(body, strike, wanted("extra-attack"), own.get("extra-attack", []))
    most, limit = shot_limit(body, gear, weapon, tags) if strike.ranged else (0, "")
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
    )
