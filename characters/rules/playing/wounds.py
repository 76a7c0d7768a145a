"""Damage of a type against a character's protections, and the fight for life below 0 hit points."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial

from characters.rules.book.names import plain
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.tables import Condition
from characters.rules.book.words import ABILITY_NAMES
from characters.rules.build import CustomModifier
from characters.rules.numbers.body import PHYSICAL
from characters.rules.numbers.powers import reduction_in_words
from characters.rules.playing import clock, fleeting
from characters.rules.playing.play import MOST_MODIFIERS, PlayRefused, bruise, hurt, set_ability_damage
from characters.rules.playing.roller import PERCENT, Roller
from characters.rules.sheet import Protections, Sheet

WEAPON_DAMAGE = ("bludgeoning", "piercing", "slashing")
ENERGIES = ("acid", "cold", "electricity", "fire", "sonic")
OTHER_DAMAGE = ("force", "negative-energy", "positive-energy")
# Among what a blow overcomes: it is no weapon's, so damage reduction does nothing; it is lethal in any case.
SPELL, REGENERATION = "spell", "regeneration"
_MUNDANE = "nonmagical-attacks"  # the immunity of the incorporeal
STABLE_ON = 10  # or less, on d100


def damage_types(protections: Protections) -> list[str]:
    """The usual ones, and any other that this character resists."""
    own = sorted({*protections.resistance, *protections.percent_taken})
    return list(dict.fromkeys([*WEAPON_DAMAGE, *ENERGIES, *OTHER_DAMAGE, *own]))


def has_no_body(protections: Protections) -> bool:
    return _MUNDANE in protections.immunities


def _is_overcome(bypass: str, qualities: Collection[str]) -> bool:
    """In a key such as `good-and-silver-or-epic`, "and" binds tighter than "or"."""
    had = {*qualities, "magic"} if "epic" in qualities else set(qualities)
    return bypass in had or any(had.issuperset(way.split("-and-")) for way in bypass.split("-or-"))


def bypasses(protections: Protections) -> list[str]:
    """What it matters for a blow to be, beside its type of damage: magic, silver, good."""
    keys = [
        *protections.reduction,
        *protections.regeneration,
        *["magic"] * (_MUNDANE in protections.immunities),
    ]
    words = (word for key in keys for way in key.split("-or-") for word in way.split("-and-"))
    left_out = ("none", *WEAPON_DAMAGE, *ENERGIES, *OTHER_DAMAGE)
    return list(dict.fromkeys(word for word in words if word not in left_out))


def regenerates(protections: Protections, kind: str, overcomes: Collection[str] = ()) -> bool:
    """Whether such damage turns nonlethal."""
    holds = any(not _is_overcome(bypass, [kind, *overcomes]) for bypass in protections.regeneration)
    return holds and REGENERATION not in overcomes


def damage_taken(
    protections: Protections, amount: int, kind: str, overcomes: Collection[str] = ()
) -> tuple[int, str]:
    """What gets through, and why it differs. `overcomes` holds `bypasses`, or whole keys of the reduction."""
    if kind in protections.immunities:
        return 0, f"immune to {plain(kind)}"
    is_weapon = kind in WEAPON_DAMAGE and SPELL not in overcomes
    if is_weapon and _MUNDANE in protections.immunities and not _is_overcome("magic", overcomes):
        return 0, "immune to nonmagical attacks"
    reasons = []
    percent = protections.percent_taken.get(kind, 100)
    if percent < 100:
        amount = max(amount * percent // 100, min(percent, 1))
        reasons.append(f"only {percent}% of it counts")
    if resisted := protections.resistance.get(kind, 0):
        amount = max(amount - resisted, 0)
        reasons.append(f"less {plain(kind)} resistance {resisted}")
    if percent > 100 and amount:
        amount = amount * percent // 100
        reasons.append(f"plus {percent - 100}% for vulnerability")
    standing = {
        bypass: points
        for bypass, points in protections.reduction.items()
        if not _is_overcome(bypass, [kind, *overcomes])
    }
    if is_weapon and standing:
        best = max(standing, key=standing.__getitem__)  # two kinds of damage reduction do not add up
        amount = max(amount - standing[best], 0)
        reasons.append(f"less damage reduction {reduction_in_words(best, standing[best])}")
    return amount, ", ".join(reasons)


def _split(protections: Protections, ward: Condition) -> tuple[Protections, Protections]:
    """What the ward gives, and the rest."""
    targets = {effect.target for effect in ward.effects}
    immunities = frozenset(each for each in protections.immunities if f"immunity:{each}" in targets)
    reduction = {key: n for key, n in protections.reduction.items() if f"damage-reduction:{key}" in targets}
    others = {key: points for key, points in protections.reduction.items() if key not in reduction}
    return (
        Protections(immunities=immunities, reduction=reduction),
        replace(protections, immunities=protections.immunities - immunities, reduction=others),
    )


def _wear_wards(
    book: Rulebook, sheet: Sheet, amount: int, kind: str, overcomes: Collection[str]
) -> tuple[int, list[str]]:
    """Counts down the ward that stops this damage, such as stoneskin. Returns what gets through."""
    active, protections = sheet.play.active, sheet.protections
    taken, why = damage_taken(protections, amount, kind, overcomes)
    for ward in fleeting.working(book, sheet, "absorbs"):
        own, others = _split(protections, ward)
        left, past_it = active[ward.key], damage_taken(own, amount, kind, overcomes)[0]
        unwarded = damage_taken(others, amount, kind, overcomes)[0]
        if not left or past_it == amount or (not own.immunities and unwarded <= taken):
            continue
        if amount - past_it < left:
            active[ward.key] -= amount - past_it
            return taken, [why, f"leaving {active[ward.key]} points of {ward.name.lower()}"]
        clock.end(sheet.play, ward.key)
        sheet.protections = others  # for a second ray of the same spell
        last = f"less the last {left} points of {ward.name.lower()}, which ends"
        if not own.immunities:  # two kinds of damage reduction do not add up
            return min(amount - left, unwarded), [last]
        taken, why = damage_taken(others, amount - left, kind, overcomes)
        return taken, [last, why]
    return taken, [why]


def _hurt(sheet: Sheet, amount: int) -> str:
    """One that escapes at 0 hit points goes no lower."""
    if "escapes-at-zero" in sheet.flags:
        amount = min(amount, max(sheet.hp.total - sheet.play.damage, 0) + sheet.play.temporary_hp)
    return hurt(sheet.play, amount)


def wound(
    book: Rulebook, sheet: Sheet, amount: int, kind: str, overcomes: Collection[str] = (), lethal: bool = True
) -> str:
    """Damage without a type counts in full."""
    lasts = lethal and not regenerates(sheet.protections, kind, overcomes)
    change = partial(_hurt, sheet) if lasts else partial(bruise, sheet.play)
    if not kind:
        return change(amount)
    taken, reasons = _wear_wards(book, sheet, amount, kind, overcomes)
    dealt = ", ".join(filter(None, [f"{amount} {plain(kind)}", *reasons]))
    return f"{dealt}. {change(taken) if taken else 'Took no damage.'}"


def lose_ability(sheet: Sheet, ability: str, amount: int, drained: bool) -> str:
    """Rest heals ability damage. A drain is a custom modifier, which stays until it is removed."""
    play, name, kind = sheet.play, ABILITY_NAMES[ability], "ability-drain" if drained else "ability-damage"
    guards = {kind, f"physical-{kind}"} if ability in PHYSICAL else {kind}
    if sheet.scores[ability].absent or guards & sheet.protections.immunities:
        return f"Immune to {name} {kind.removeprefix('ability-')}."
    amount = min(amount, sheet.scores[ability].total)
    if not drained:
        return set_ability_damage(play, ability, play.ability_damage.get(ability, 0) + amount)
    drain = CustomModifier(f"{name} drain", f"score:{ability}", "untyped", 0)
    earlier = next((each for each in play.modifiers if replace(each, value=0) == drain), drain)
    others = [each for each in play.modifiers if each != earlier]
    if len(others) >= MOST_MODIFIERS:
        return f"There is no room among the custom modifiers for {amount} {name} drain."
    play.modifiers = [*others, replace(drain, value=earlier.value - amount)]
    return f"{name} drain is now {amount - earlier.value}."


def is_dying(sheet: Sheet) -> bool:
    """From hit points, and not from a switch."""
    return "dying" in sheet.states and sheet.health.current + sheet.health.temporary < 0


def make_stable(sheet: Sheet) -> str:
    if not is_dying(sheet):
        raise PlayRefused("Only a dying character needs to become stable.")
    sheet.play.stable = True
    return "No longer losing hit points."


def roll_to_stabilize(sheet: Sheet, roller: Roller) -> tuple[str, str]:
    """What came of it, and the roll."""
    if not is_dying(sheet):
        raise PlayRefused("Only a dying character rolls to become stable.")
    thrown = roller.throw("Stabilize", PERCENT)
    said = make_stable(sheet) if thrown.total <= STABLE_ON else hurt(sheet.play, 1)
    return said, f"Stabilize: {thrown}, needing {STABLE_ON} or less."


def follow_hit_points(before: Sheet, after: Sheet) -> bool:
    """Any healing makes the dying stable, until hit points fall again. True if that changed anything."""
    was, old, new = after.play.stable, before.health, after.health
    left = new.current + new.temporary
    if left >= 0 or left < old.current + old.temporary:
        after.play.stable = False
    elif after.hp.total - new.current < before.hp.total - old.current:
        after.play.stable = True
    return after.play.stable != was
