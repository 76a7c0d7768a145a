"""D35E's words for ours."""

from characters.rules.book.words import ABILITY_NAMES, CREATURE_SIZES
from characters.rules.sheet import Part, Stat

SIZES = dict(
    zip(CREATURE_SIZES, ["fine", "dim", "tiny", "sm", "med", "lg", "huge", "grg", "col"], strict=True)
)
ENERGIES = {
    "acid": "energy-acid", "cold": "energy-cold", "electricity": "energy-electric",
    "fire": "energy-fire", "force": "energy-force", "sonic": "energy-sonic",
}  # fmt: skip


def damage_type(text: str) -> str:
    """Such as "P and S" or "Fire". Empty for one that D35E lacks."""
    letters = [word[0].upper() for word in ("piercing", "bludgeoning", "slashing") if word in text]
    if len(letters) == 3:
        return "P, B and S"
    return " and ".join(letters) or next((word.title() for word in ENERGIES if word in text), "")


def ability_in(stat: Stat) -> tuple[str, Part | None]:
    """The ability whose modifier is one of a number's parts, and that part."""
    for part in stat.parts:
        for ability, name in ABILITY_NAMES.items() if part.origin == "ability" else ():
            if part.source.startswith(name):
                return ability, part
    return "", None
