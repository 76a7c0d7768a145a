"""Whether an attack that has been rolled hits a known target, and which wounds it then deals."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field

from characters.rules.book.rulebook import Rulebook
from characters.rules.numbers.attacks import BARE_HANDS
from characters.rules.playing.roller import PERCENT, Roller
from characters.rules.playing.swings import Swing
from characters.rules.playing.wounds import ENERGIES, OTHER_DAMAGE, WEAPON_DAMAGE, bypasses, damage_taken
from characters.rules.sheet import Attack, Protections, Sheet, Stat
from inventory.goods.gear import Gear

COVER = 4  # to AC
COVER_ON_REFLEX = 2
HELPLESS_IN_MELEE = -4
# What can be ticked about the target, with its label and its miss chance in percent.
CIRCUMSTANCES = {
    "cover": ("Cover", 0),
    "concealment": ("Concealment", 20),
    "total-concealment": ("Total concealment", 50),
    "flat-footed": ("No Dexterity bonus", 0),
    "touch": ("Touch attack", 0),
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
    concealed: bool = False  # the miss chance came up


@dataclass(frozen=True, slots=True)
class Armor:
    """A target's Armor Classes. One that is None is not known."""

    usual: int | None = None
    touch: int | None = None
    flat_footed: int | None = None
    in_melee: int = 0  # what lying down or being helpless adds
    at_range: int = 0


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
    )


def strike_of(
    swing: Swing, name: str, circumstances: Collection[str], roller: Roller, **facts: object
) -> tuple[Strike, str]:
    """With the roll for any miss chance, as the log shows it. `facts` are other fields of the Strike."""
    touches = swing.attack is not None and swing.attack.touch
    held = [key for key in CIRCUMSTANCES if key in circumstances or (key == "touch" and touches)]
    chance = max((CIRCUMSTANCES[key][1] for key in held), default=0)
    thrown = roller.throw("Miss chance", PERCENT) if chance and swing.die > 1 else None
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
    # A creature that only magic or epic weapons harm strikes as those do with its own body.
    own = [] if gear else bypasses(sheet.protections)
    if any(each.enhancement for each in made_of) or "magic" in own or "epic" in own:
        qualities.append("magic")
    qualities += ["epic"] * ("epic" in own)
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
    ac += COVER * covered - lost + (armor.at_range if strike.ranged else armor.in_melee)
    return ac, f"{name} {ac}{' with cover' * covered}"


def outcome(strike: Strike, ac: int | None, protections: Protections) -> str:
    """It is "miss", "concealed", "hit" or "critical". Against an unknown AC, only a natural 1 misses."""

    def reaches(die: int, total: int) -> bool:
        return die > 1 and (die == 20 or ac is None or total >= ac)

    if not (strike.automatic or reaches(strike.die, strike.total)):
        return "miss"
    if strike.concealed:
        return "concealed"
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
    kinds = strike.kinds or WEAPON_DAMAGE[:1]
    best = max(kinds, key=lambda kind: damage_taken(protections, dealt.total(), kind, overcomes)[0])
    own = [Wound(dealt.total(), best, overcomes, lethal)] if dealt.total() else []
    return [*own, *(Wound(amount, kind) for kind, amount in apart.items())]
