"""Damage of a type against a character's protections, and the fight for life below 0 hit points."""

from collections.abc import Collection

from characters.rules.book.names import plain
from characters.rules.playing.play import PlayRefused, hurt
from characters.rules.playing.roller import PERCENT, Roller
from characters.rules.sheet import Protections, Sheet

WEAPON_DAMAGE = ("bludgeoning", "piercing", "slashing")
ENERGIES = ("acid", "cold", "electricity", "fire", "sonic")
OTHER_DAMAGE = ("force", "negative-energy", "positive-energy")
STABLE_ON = 10  # or less, on d100


def damage_types(protections: Protections) -> list[str]:
    """The usual ones, and any other that this character resists."""
    own = sorted({*protections.resistance, *protections.percent_taken})
    return list(dict.fromkeys([*WEAPON_DAMAGE, *ENERGIES, *OTHER_DAMAGE, *own]))


def reduction_in_words(bypass: str, amount: int) -> str:
    return f"{amount}/{'—' if bypass == 'none' else plain(bypass)}"


def damage_taken(
    protections: Protections, amount: int, kind: str, overcomes: Collection[str] = ()
) -> tuple[int, str]:
    """What gets through, and why it differs. `overcomes` holds keys of the damage reduction."""
    if kind in protections.immunities:
        return 0, f"immune to {plain(kind)}"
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
        if bypass not in overcomes and kind not in bypass.split("-or-")
    }
    if kind in WEAPON_DAMAGE and standing:
        best = max(standing, key=standing.__getitem__)  # two kinds of damage reduction do not add up
        amount = max(amount - standing[best], 0)
        reasons.append(f"less damage reduction {reduction_in_words(best, standing[best])}")
    return amount, ", ".join(reasons)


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
