"""Whether an attack that has been rolled hits a known target, and which wounds it then deals."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from characters.rules.book.rulebook import Rulebook
from characters.rules.numbers.attacks import BARE_HANDS
from characters.rules.playing.roller import PERCENT, Roller
from characters.rules.playing.swings import Swing
from characters.rules.playing.wounds import (
    ENERGIES,
    OTHER_DAMAGE,
    WEAPON_DAMAGE,
    bypasses,
    damage_taken,
    has_no_body,
)
from characters.rules.sheet import Attack, Protections, Sheet, Stat
from inventory.goods.gear import Gear

COVER = 4  # to AC
COVER_ON_REFLEX = 2
HELPLESS_IN_MELEE = -4
EPIC_FROM = 6  # the enhancement bonus
PASSES_THROUGH = 50  # percent of the damaging hits on the incorporeal
# Among what a strike counts as:
INCORPOREAL, GHOST_TOUCH, UNERRING = "incorporeal", "ghost-touch", "unerring"
# What can be ticked about the target, with its label and its miss chance in percent.
CIRCUMSTANCES = {
    "cover": ("Cover", 0),
    "concealment": ("Concealment", 20),
    "total-concealment": ("Total concealment", 50),
    "flat-footed": ("No Dexterity bonus", 0),
    "touch": ("Touch attack", 0),
    "seen": ("Sees through its blur or invisibility", 0),
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Strike:
    """One swing, with all that a target's numbers are held against. Its fields are plain JSON."""

    name: str
    die: int
    total: int
    damage: dict[str, int] = field(default_factory=dict)  # as a Swing's
    confirm_die: int = 0
    confirm_total: int = 0
    critical: dict[str, int] = field(default_factory=dict)
    automatic: bool = False  # it hits without a roll
    ranged: bool = False
    lethal: bool = True
    kinds: list[str] = field(default_factory=list)  # of WEAPON_DAMAGE
    qualities: list[str] = field(default_factory=list)  # that may overcome damage reduction
    circumstances: list[str] = field(default_factory=list)
    concealed: bool = False  # the miss chance that was known when it was rolled came up
    # Two d100 that nobody sees unless the target turns out to need them:
    against_concealment: int = 100
    against_no_body: int = 100
    riders: list[dict[str, Any]] = field(default_factory=list)  # each is a Rider


@dataclass(frozen=True, slots=True)
class Armor:
    """A target's Armor Classes. One that is None is not known."""

    usual: int | None = None
    touch: int | None = None
    flat_footed: int | None = None
    in_melee: int = 0  # what lying down or being helpless adds
    at_range: int = 0
    of_force: int = 0  # what an incorporeal touch does not ignore


@dataclass(frozen=True, slots=True)
class Wound:
    amount: int
    kind: str
    overcomes: tuple[str, ...] = ()
    lethal: bool = True


def armor_of(sheet: Sheet) -> Armor:
    def noted(ac: Stat, case: str) -> int:
        parts = (getattr(note, "part", None) for note in ac.notes if getattr(note, "case", "") == case)
        return sum(part.value for part in parts if part)

    helpless = HELPLESS_IN_MELEE * ("helpless" in sheet.flags or "helpless" in sheet.states)
    return Armor(
        *(sheet.ac.total, sheet.touch_ac.total, sheet.flat_footed_ac.total),
        in_melee=noted(sheet.ac, "against melee attacks") + helpless,
        at_range=noted(sheet.ac, "against ranged attacks"),
        of_force=sheet.protections.force_armor,
    )


def unseen_percent() -> int:
    return Roller().throw("", PERCENT).total


def strike_of(
    swing: Swing, name: str, circumstances: Collection[str], roller: Roller, **facts: object
) -> tuple[Strike, str]:
    """With the roll for any miss chance, as the log shows it. `facts` are other fields of the Strike."""
    touches = swing.attack is not None and swing.attack.touch
    held = [key for key in CIRCUMSTANCES if key in circumstances or (key == "touch" and touches)]
    chance = max([swing.attack.miss_chance if swing.attack else 0, *(CIRCUMSTANCES[key][1] for key in held)])
    can_miss = swing.die > 1 and not (swing.attack and UNERRING in swing.attack.strikes_as)
    thrown = roller.throw("Miss chance", PERCENT) if chance and can_miss else None
    strike = Strike(
        name=name,
        die=swing.die,
        total=swing.total,
        damage=dict(swing.damage),
        confirm_die=swing.confirm_die,
        confirm_total=swing.confirm_total,
        critical=dict(swing.critical),
        circumstances=held,
        concealed=bool(thrown and thrown.total <= chance),
        against_concealment=thrown.total if thrown else unseen_percent(),
        against_no_body=unseen_percent(),
        **facts,  # type: ignore[arg-type]
    )
    return strike, f" Miss chance {chance}%: {thrown}." if thrown else ""


def weapon_facts(
    book: Rulebook, sheet: Sheet, attack: Attack, items: list[Gear], ammunition: str = ""
) -> dict[str, object]:
    """The fields of a Strike that follow from the weapon."""
    gear = None if attack.index is None else items[attack.index]
    shot = [each for each in items if attack.ranged and each.name == ammunition]
    end = gear.other_end if gear and attack.mode == "other-end" else None
    made_of = [each for each in (end or gear, *shot) if each]
    qualities = [material for each in made_of if (material := getattr(each, "material", None))]
    bonuses = [
        part.value for part in attack.damage_bonus.parts if part.type == "enhancement" and part.applies
    ]
    enhancement = max([0, *bonuses, *(each.enhancement for each in made_of)])
    # A creature that only magic or epic weapons harm strikes as those do with its own body.
    own = [] if gear else bypasses(sheet.protections)
    if enhancement or "magic" in own or "epic" in own:
        qualities.append("magic")
    qualities += ["epic"] * (enhancement >= EPIC_FROM or "epic" in own) + attack.strikes_as
    qualities += sheet.race.nature.subtypes  # an evil creature's blows are evil, whatever it holds
    row = book.catalogue.type_of(gear) if gear else None
    unarmed = "unarmed" in row.traits if row else attack.item == BARE_HANDS.name
    bruises = "nonlethal" in row.traits if row else unarmed
    return {
        "automatic": attack.automatic,
        "ranged": attack.ranged,
        "lethal": not bruises or (unarmed and "lethal-unarmed" in sheet.flags),
        "kinds": [kind for kind in WEAPON_DAMAGE if kind in attack.damage_type],
        "qualities": qualities,
    }


def armor_class(armor: Armor, strike: Strike, flat_footed: bool) -> tuple[int | None, str]:
    """The one that counts against this strike, and its name."""
    touch, flat = "touch" in strike.circumstances, flat_footed or "flat-footed" in strike.circumstances
    ac = armor.touch if touch else armor.usual
    lost = armor.usual - armor.flat_footed if flat and armor.usual and armor.flat_footed else 0
    name = f"{'flat-footed ' * bool(lost)}{'touch ' * touch}AC"
    if ac is None:
        return None, name
    covered = "cover" in strike.circumstances
    ac += armor.of_force * (touch and INCORPOREAL in strike.qualities)
    ac += COVER * covered - lost + (armor.at_range if strike.ranged else armor.in_melee)
    return ac, f"{name} {ac}{' with cover' * covered}"


def miss_chance(strike: Strike, protections: Protections) -> int:
    """The target's own, as from a blur. Miss chances do not add up, so one roll serves for them all."""
    if strike.automatic or UNERRING in strike.qualities or "seen" in strike.circumstances:
        return 0
    return protections.miss_at_range if strike.ranged else protections.miss_in_melee


def outcome(strike: Strike, ac: int | None, protections: Protections) -> str:
    """It is "miss", "concealed", "through", "hit" or "critical". Only a natural 1 misses an unknown AC."""

    def reaches(die: int, total: int) -> bool:
        return die > 1 and (die == 20 or ac is None or total >= ac)

    if not (strike.automatic or reaches(strike.die, strike.total)):
        return "miss"
    if strike.concealed or strike.against_concealment <= miss_chance(strike, protections):
        return "concealed"
    if has_no_body(protections):
        solid = "magic" in strike.qualities and {INCORPOREAL, GHOST_TOUCH}.isdisjoint(strike.qualities)
        return "through" if solid and strike.against_no_body <= PASSES_THROUGH else "hit"
    confirmed = ac is not None and reaches(strike.confirm_die, strike.confirm_total)
    return "critical" if confirmed and "critical-hits" not in protections.immunities else "hit"


def wounds_of(strike: Strike, critical: bool, protections: Protections) -> list[Wound]:
    """The weapon's own first. Extra dice that are no energy are part of it, and meet reduction with it."""
    dealt = Counter(strike.damage) + Counter(strike.critical if critical else {})
    lethal = strike.lethal and "nonlethal" not in dealt
    apart = {kind: dealt.pop(kind) for kind in (*ENERGIES, *OTHER_DAMAGE) if kind in dealt}
    # A material's key may say more than the reduction does, as "alchemical-silver" does.
    has = [f"-{each}" for each in strike.qualities]
    overcomes = (
        *strike.kinds,
        *(key for key in bypasses(protections) if any(each.endswith(f"-{key}") for each in has)),
    )
    if INCORPOREAL in strike.qualities and has_no_body(protections):
        overcomes += ("magic",)
    kinds = strike.kinds or WEAPON_DAMAGE[:1]
    best = max(kinds, key=lambda kind: damage_taken(protections, dealt.total(), kind, overcomes)[0])
    own = [Wound(dealt.total(), best, overcomes, lethal)] if dealt.total() else []
    return [*own, *(Wound(amount, kind) for kind, amount in apart.items())]
