"""What the wielder and the gear add to a strike's attack roll and damage, before any effect."""

from characters.rules.book import sizes
from characters.rules.effects.stacking import stack, switched_off
from characters.rules.levels.proficiency import can_wield
from characters.rules.numbers.body import Body
from characters.rules.numbers.grip import Strike
from characters.rules.sheet import Part, Stat
from inventory.goods import qualities
from inventory.goods.hands import leaves_hand_free


def part_if_any(source: str, origin: str, value: int, bonus_type: str = "untyped") -> list[Part]:
    return [Part(source, origin, bonus_type, value)] if value else []


def _rating(body: Body, strike: Strike) -> int | None:
    """A composite bow's Strength rating; None for any other weapon."""
    if not (strike.weapon.rating_price_cp or strike.weapon.strength_rating):
        return None
    return qualities.strength_rating(strike.gear, body.book.catalogue)


def teachers_of(body: Body, strike: Strike) -> set[str]:
    """Items that supply proficiency with the weapon. They give that in place of their bonuses."""
    if can_wield(strike.weapon, body.standing.proficiencies, strike.two_hands):
        return set()
    key = strike.weapon.counts_as or strike.weapon.key
    grants = body.modifiers.grants["proficiency"]
    return {source.name for subject, source in grants if subject == key and source.origin == "item"}


def without_teachers(stat: Stat, teachers: set[str]) -> Stat:
    if not teachers:
        return stat
    reason = "gives proficiency instead"
    return stack(
        [switched_off(part, reason) if part.source in teachers else part for part in stat.parts], stat.notes
    )


def _shield_parts(body: Body, strike: Strike) -> list[Part]:
    shield = body.outfit.shield
    if shield and shield.values.category == "tower":
        return part_if_any(shield.gear.name, "item", -2)
    if shield and shield.values.category == "buckler" and strike.two_hands and not strike.ranged:
        return part_if_any(f"{shield.gear.name} on a weapon arm", "item", -1)
    return []


def _ability_parts(body: Body, strike: Strike, with_shield: bool) -> list[Part]:
    if strike.ranged:
        return [body.ability_part("dex")]
    strength = body.melee_part(touch=bool(strike.natural and strike.natural.kind == "touch"))
    suits = strike.effort == "light" or (
        "finesse" in strike.weapon.traits and strike.gear.size == body.own_size
    )
    if not (suits and body.modifiers.flag("finesse")):
        return [strength]
    nimble = [body.ability_part("dex")]
    nimble[0].source += f" ({body.modifiers.flag_source('finesse')})"
    if with_shield and (shield := body.outfit.shield):
        nimble += part_if_any(f"{shield.gear.name} hinders finesse", "item", shield.values.check_penalty)
    return nimble if sum(part.value for part in nimble) > strength.value else [strength]


def attack_parts(body: Body, strike: Strike) -> list[Part]:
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
            parts += part_if_any(used.name, "item", bonus, "enhancement")
        elif qualities.is_masterwork(used, catalogue):
            parts += part_if_any("Masterwork", "item", 1, "enhancement")
    parts += part_if_any(gear.name, "item", gear.attack)
    if not can_wield(weapon, body.proficiencies, strike.two_hands):
        parts += part_if_any("Not proficient", "item", -4)
    misfit = sizes.steps_between(gear.size, body.own_size)
    if misfit and not (
        gear.size == sizes.grown(body.own_size, 1) and body.modifiers.flag("oversized-weapons")
    ):
        parts += part_if_any(f"Made for a {gear.size.capitalize()} wielder", "item", -2 * misfit)
    rating = _rating(body, strike)
    if rating is not None and body.modifiers.ability_modifiers["str"] < rating:
        parts += part_if_any("Too weak for the bow's rating", "item", -2)
    for piece in body.unfamiliar:
        if with_shield or piece is not shield:
            parts += part_if_any(f"Not proficient with {piece.gear.name}", "item", piece.values.check_penalty)
    parts += _shield_parts(body, strike) if with_shield else []
    parts += part_if_any("Two weapons", "base", strike.two_weapon_penalty)
    parts += part_if_any("Shot in one hand", "item", strike.one_hand_penalty)
    if strike.natural and not strike.natural.primary:
        parts += part_if_any("Secondary attack", "base", -2 if body.modifiers.flag("multiattack") else -5)
    if strike.mode == "flurry":
        parts += part_if_any(
            body.modifiers.flag_source("flurry"), "class", body.modifiers.total("flurry-modifier")
        )
    return parts


def strength_part(body: Body, strike: Strike) -> list[Part]:
    """Only a bonus is multiplied; a penalty counts in full in every grip."""
    part = body.ability_part("str")
    traits = strike.weapon.traits
    percent = 100
    if body.scores["str"].absent or (strike.natural and not strike.natural.strength_percent):
        return []
    if strike.natural:
        percent = strike.natural.strength_percent
    elif strike.ranged and not (strike.thrown or "sling" in traits):
        if "bow" not in traits:
            return []
        part.value = min(part.value, _rating(body, strike) or 0)
    elif strike.off_hand and not body.modifiers.flag("two-main-hands"):
        percent = 50
    elif "two-handed" in strike.tags() and "no-two-handed-bonus" not in traits:
        percent = 150
    if part.value > 0 and percent != 100:
        part.source += {50: " × ½", 150: " × 1½"}.get(percent, f" × {percent / 100:g}")
        part.value = part.value * percent // 100
    return [part]
