"""What can be done in a fight, and with a skill."""

from typing import Any

from django.db import models

from characters.rules.book import vocabulary
from characters.rules.book.action_tables import BASES, PROVOKES, TAKES
from inventory.models.base import ChildRule, Rule
from inventory.models.checks import refuse
from inventory.models.fields import labelled

_PLUS = "What the DC grows by: “spell level”."
_AGAINST = "The other side's roll, if any."
_CHECK_KEY = "Effects on special-check with this word add to the roll."


def _plus_fault(row: "ActionNumber | SkillTask") -> str:
    return "Give the DC that this adds to." if row.plus and row.dc is None else ""


def _optional(model: str, on_delete: Any, help_text: str) -> Any:
    return models.ForeignKey(model, on_delete, null=True, blank=True, related_name="+", help_text=help_text)


class CombatAction(Rule):
    takes = models.CharField(max_length=10, choices=TAKES, default="standard")
    provokes = models.CharField(
        max_length=6, choices=PROVOKES, default="no", help_text="Whether it draws attacks of opportunity."
    )
    needs = models.CharField(
        max_length=12, choices=labelled(tuple(vocabulary.ACTIONS)), blank=True,
        help_text="A state that forbids this forbids the action too.",
    )  # fmt: skip
    switch = _optional("Condition", models.SET_NULL, "Its numbers are worked out with this switched on.")
    steps = models.TextField(blank=True, help_text="How it goes, one step a line.")
    common = models.BooleanField(default=False, help_text="It has a link of its own on the sheet.")


class ActionNumber(ChildRule):
    action = models.ForeignKey(CombatAction, models.CASCADE, related_name="numbers")
    label = models.CharField(max_length=60)
    basis = models.CharField(max_length=24, choices=BASES, default="strength")
    skill = _optional("Skill", models.PROTECT, "For a skill check.")
    amount = models.SmallIntegerField(default=0, help_text="Always added.")
    dc = models.SmallIntegerField("DC", null=True, blank=True)
    plus = models.CharField(max_length=60, blank=True, help_text=_PLUS)
    against = models.CharField(max_length=160, blank=True, help_text=_AGAINST)
    check_key = models.SlugField(blank=True, db_index=False, help_text=_CHECK_KEY)
    size_counts = models.BooleanField(default=False, help_text="4 for each size above or below Medium.")
    grip_counts = models.BooleanField(default=False, help_text="+4 for a two-handed weapon, -4 for a light.")
    legs_count = models.BooleanField(default=False, help_text="+4 on four legs.")
    base_attack_counts = models.BooleanField(default=False)
    defends = models.BooleanField(default=False, help_text="Rolled when a foe acts, so no state forbids it.")

    def __str__(self) -> str:
        return self.label

    def clean(self) -> None:
        misfit = (self.basis == "skill") != bool(self.skill_id)
        refuse(skill="Name a skill for a skill check, and only then." * misfit, plus=_plus_fault(self))


class SkillTask(Rule):
    """A usual use of a skill. Its name says what is attempted."""

    skill = _optional("Skill", models.CASCADE, "Leave it empty for a task of a whole family.")
    family = models.SlugField(blank=True, db_index=False, help_text="Such as craft, for all of its skills.")
    dc = models.SmallIntegerField("DC", null=True, blank=True)
    plus = models.CharField(max_length=60, blank=True, help_text=_PLUS)
    against = models.CharField(max_length=160, blank=True, help_text=_AGAINST)
    check_key = models.SlugField(blank=True, db_index=False, help_text=_CHECK_KEY)
    untrained = models.BooleanField(
        default=False, help_text="It can be tried without a rank, even if the skill is trained only."
    )

    def clean(self) -> None:
        misfit = bool(self.skill_id) == bool(self.family)
        refuse(skill="Name a skill or a family, but not both." * misfit, plus=_plus_fault(self))
