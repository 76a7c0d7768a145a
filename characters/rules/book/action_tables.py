"""Combat actions and the tasks of skills, as immutable values. Each field is explained on its model."""

from dataclasses import dataclass

from inventory.goods.catalogue import Row

TAKES = {
    "standard": "A standard action",
    "attack": "One attack",
    "move": "A move action",
    "full-round": "A full-round action",
    "free": "A free action",
    "none": "No action of its own",
}
PROVOKES = {"no": "No", "target": "Yes, from your target", "all": "Yes, from every foe that threatens you"}
# What one of an action's numbers starts from.
BASES = {
    "strength": "A Strength check",
    "strength-or-dexterity": "The better of a Strength and a Dexterity check",
    "constitution": "A Constitution check",
    "skill": "A skill check",
    "grapple": "A grapple check",
    "fort": "A Fortitude save",
    "ref": "A Reflex save",
    "melee": "An attack with each melee weapon in hand",
    "melee-or-unarmed": "An attack with each melee weapon in hand, and unarmed",
    "unarmed": "An unarmed attack, and one with each weapon made for it",
    "thrown": "An attack with a thrown flask",
    "damage": "The damage of each melee weapon in hand",
    "unarmed-damage": "Unarmed damage",
    "critical": "The critical damage of each weapon in hand",
    "ac": "Armor Class",
    "speed": "Speed",
    "double-speed": "Twice the speed, or once with only one action a turn",
    "run": "Running speed",
    "count": "A plain number",
}


@dataclass(frozen=True, slots=True, kw_only=True)
class ActionNumber:
    label: str
    basis: str
    skill: str = ""
    amount: int = 0
    size_counts: bool = False
    grip_counts: bool = False
    legs_count: bool = False
    base_attack_counts: bool = False
    defends: bool = False
    dc: int | None = None
    plus: str = ""
    against: str = ""
    check_key: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class CombatAction(Row):
    takes: str = "standard"
    provokes: str = "no"
    needs: str = ""
    switch: str = ""
    steps: str = ""
    common: bool = False
    numbers: tuple[ActionNumber, ...] = ()

    @property
    def step_list(self) -> list[str]:
        return [line.strip() for line in self.steps.splitlines() if line.strip()]


@dataclass(frozen=True, slots=True, kw_only=True)
class SkillTask(Row):
    skill: str = ""
    family: str = ""
    dc: int | None = None
    plus: str = ""
    against: str = ""
    untrained: bool = False
    check_key: str = ""


def sum_in_words(number: int, plus: str) -> str:
    return f"{number} + {plus}" if number and plus else plus or str(number)


def difficulty(row: ActionNumber | SkillTask) -> str:
    """Such as "DC 15 + spell level" or "against Spot"."""
    dc = "" if row.dc is None else f"DC {sum_in_words(row.dc, row.plus)}"
    return ", ".join(filter(None, (dc, row.against and f"against {row.against}")))
