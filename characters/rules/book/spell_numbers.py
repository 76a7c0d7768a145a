"""What a spell rolls, gives and lasts, as immutable values. Each field is explained on its model."""

from dataclasses import dataclass

AFFECTS = {"self": "The caster", "one": "One creature", "several": "Several creatures"}
ATTACKS = {"touch": "Melee touch attack", "ranged-touch": "Ranged touch attack"}
SAVES = {"none": "None", "fort": "Fortitude", "ref": "Reflex", "will": "Will"}
SAVE_EFFECTS = ("negates", "half", "partial", "disbelief")
LASTS = {
    "instantaneous": "Instantaneous",
    "timed": "For the time below",
    "concentration": "Concentration, up to the time below if one is given",
    "concentration-plus": "Concentration, and then the time below",
    "permanent": "Permanent",
}
IDENTIFIES = {
    "one": "One magic item",
    "each-level": "One magic item for each caster level",
    "scrolls": "Any number of scrolls",
}
ROUNDS_IN = {"round": 1, "minute": 10, "ten-minutes": 100, "hour": 600, "day": 14_400}
ROLL_KINDS = {
    "damage": "Damage",
    "life-drain": "Damage that the caster gains as temporary hit points",
    "healing": "Healing",
    "temporary-hp": "Temporary hit points",
    "ability-damage": "Ability damage",
    "ability-drain": "Ability drain",
    "ability-penalty": "Ability penalty",
    "ability-healing": "Ability damage healed",
    "negative-levels": "Negative levels",
    "hit-dice": "Hit Dice affected",
    "check": "Check",
    "other": "Number",
}


@dataclass(frozen=True, slots=True, kw_only=True)
class SpellRoll:
    kind: str = "damage"
    types: tuple[str, ...] = ()
    dice: str = ""
    dice_every: int = 0
    dice_most: int = 0
    bonus: int = 0
    bonus_every: int = 1
    bonus_most: int = 0
    total_most: int = 0
    count: int = 1
    count_every: int = 0
    count_after: int = 0
    count_most: int = 0
    repeats: bool = False
    on_caster: bool = False
    case: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class SpellCondition:
    condition: str
    time: str = ""
    time_per_level: int = 0
    time_unit: str = "round"
    time_most: int = 0
    stays: bool = False
    takes_roll: bool = False
    ends: bool = False
    on_caster: bool = False
    case: str = ""
