"""Features, feats, conditions and the groups that picks come from."""

from django.core.validators import MaxValueValidator
from django.db import models
from django.db.models import Q

from characters.rules.book import words
from inventory.models.base import Rule
from inventory.models.checks import loop_fault, refuse
from inventory.models.fields import WordsField, labelled

DETAIL = (
    "Shown after the name. {power} stands for the total of its power effects, {+power} signed: “+{power}d6”."
)


class ChoiceGroup(Rule):
    options = models.CharField(
        max_length=12, choices=labelled(words.OPTION_SOURCES), default="features",
        help_text="What is picked: the features in this group, or rows of another table.",
    )  # fmt: skip
    only = models.CharField(
        max_length=10, blank=True, choices=labelled(("simple", "martial", "exotic", "untrained")),
        help_text="Limits weapons to one group, or skills to those without ranks.",
    )  # fmt: skip
    raises = models.ForeignKey(
        "self", models.PROTECT, null=True, blank=True, related_name="+",
        help_text="A pick here names an earlier pick of that group, which then counts once more.",
    )  # fmt: skip
    optional = models.BooleanField(default=False, help_text="Leaving it unpicked is no problem.")
    once = models.BooleanField(default=False, help_text="A second class that offers it gives no second pick.")
    companion = models.CharField(
        max_length=10, choices=labelled(words.COMPANION_KINDS), blank=True,
        help_text="The pick is the key of a creature that serves as this.",
    )  # fmt: skip

    def clean(self) -> None:
        limits = "skills" if self.only == "untrained" else "weapons"
        misfit = self.only and self.options != limits
        refuse(raises=loop_fault(self, "raises"), only=f"This limits only {limits}." if misfit else "")


class Feature(Rule):
    """A racial trait, a class feature, or an option such as a domain."""

    kind = models.CharField(
        max_length=2, blank=True, choices={"ex": "Extraordinary", "su": "Supernatural", "sp": "Spell-like"}
    )
    detail = models.CharField(max_length=80, blank=True, help_text=DETAIL)
    check_ability = models.CharField(
        max_length=3,
        choices=words.ABILITY_NAMES,
        blank=True,
        help_text="Its power is a check of this ability, so bonuses on such checks add to it.",
    )
    period = models.CharField(
        "uses renew each", max_length=4, choices=labelled(("day", "week")), default="day"
    )
    replaces = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="+",
        help_text="A feature that stops working, and leaves the sheet, when this one arrives.",
    )  # fmt: skip
    second_time = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="+",
        help_text="Gained when a second class grants this feature.",
    )  # fmt: skip

    group = models.ForeignKey(
        ChoiceGroup, models.PROTECT, null=True, blank=True, related_name="features",
        help_text="It is an option in this group.",
    )  # fmt: skip
    option = models.SlugField(
        max_length=80,
        blank=True,
        db_index=False,
        help_text="Its key within the group. Empty for its own key.",
    )
    repeatable = models.BooleanField(default=False, help_text="The option can be picked more than once.")
    skill_cost = models.PositiveSmallIntegerField(default=0, help_text="Skill points that the option takes.")

    pick_from = models.ForeignKey(
        ChoiceGroup, models.PROTECT, null=True, blank=True, related_name="+",
        help_text="It gives picks from this group. In its effects, {choice} stands for the pick.",
    )  # fmt: skip
    picks = models.PositiveSmallIntegerField(default=1, validators=[MaxValueValidator(20)])
    picks_ability = models.CharField(
        max_length=3, choices=words.ABILITY_NAMES, blank=True, help_text="This modifier adds to the picks."
    )

    feat_slot = models.BooleanField("gives a bonus feat", default=False)
    feat_categories = WordsField(
        words=words.FEAT_CATEGORIES, help_text="With no options either, any feat will do."
    )
    feat_options = models.ManyToManyField("characters.Feat", blank=True, related_name="+")
    waives_prerequisites = models.BooleanField(
        default=False, help_text="The bonus feat can be taken without its prerequisites."
    )

    lost_by_ex_members = models.BooleanField(
        "lost by ex-members", default=False,
        help_text="It does nothing while the character has an alignment that its class does not allow.",
    )  # fmt: skip

    def _option_fault(self) -> str:
        option = self.option or self.key
        rivals = Feature.objects.filter(group=self.group_id).exclude(pk=self.key)
        rival = self.group_id and rivals.filter(Q(option=option) | Q(option="", key=option)).first()
        return f"“{option}” already stands for {rival} in this group." if rival else ""

    def clean(self) -> None:
        refuse(
            replaces=loop_fault(self, "replaces"),
            second_time=loop_fault(self, "second_time"),
            option=self._option_fault(),
        )


class Feat(Rule):
    categories = WordsField(words=words.FEAT_CATEGORIES, help_text="The bonus feat lists that it is on.")
    choice = models.CharField(
        max_length=16, choices=labelled(words.FEAT_CHOICES), blank=True,
        help_text="Taken once for each of these. In its effects, {choice} stands for the pick.",
    )  # fmt: skip
    stacks = models.BooleanField(default=False, help_text="Can be taken again as it is.")
    detail = models.CharField(max_length=80, blank=True, help_text=DETAIL)
    slot_increase = models.PositiveSmallIntegerField(
        default=0, help_text="Spell levels that a metamagic feat adds."
    )


class Condition(Rule):
    """A switch on the sheet. Its prerequisites decide who is offered it."""

    kind = models.CharField(
        max_length=10, choices=labelled(("tactic", "condition", "buff", "state", "special")),
        default="condition",
        help_text="A state follows from the numbers. Its row only explains it, and is no switch. "
        "A special one is switched on only by a creature's special ability.",
    )  # fmt: skip
    amount_label = models.CharField(
        max_length=30, blank=True, help_text="If it takes a number, what to call it: “Caster level”."
    )
    amount_max = models.PositiveSmallIntegerField(default=0, help_text="The highest that the number can be.")
    limited_by_base_attack = models.BooleanField(
        default=False, help_text="The number cannot exceed base attack."
    )
    spends = models.ForeignKey(
        Feature, models.SET_NULL, null=True, blank=True, related_name="+",
        help_text="Switching it on takes one of this feature's uses.",
    )  # fmt: skip
    replaces = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="+",
        help_text="A milder condition that does nothing while this one is on.",
    )  # fmt: skip
    ends_with_rest = models.BooleanField(default=True)
    opposes = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="+",
        help_text="While both are on, neither does anything. It is enough for one of the two to say so.",
    )  # fmt: skip
    descriptors = WordsField(help_text="Such as fear. An immunity to one of them switches it off.")
    creature_types = WordsField(help_text="It works only on these, such as humanoid. Empty for any.")
    rounds = models.PositiveSmallIntegerField(
        default=0, help_text="How long it lasts when it is switched on by hand. 0 for no end."
    )
    lasts_by_power = models.BooleanField(
        default=False, help_text="It lasts as many rounds as the power of the feature that it spends."
    )
    followed_by = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="+",
        help_text="Switched on when this one ends, for its own rounds or else for the rest of the fight.",
    )  # fmt: skip
    spared_by = models.ForeignKey(
        Feature, models.SET_NULL, null=True, blank=True, related_name="+",
        help_text="Nothing follows for a character with this feature.",
    )  # fmt: skip

    def clean(self) -> None:
        refuse(
            lasts_by_power="Name the feature it spends."
            if self.lasts_by_power and not self.spends_id
            else "",
            followed_by=loop_fault(self, "followed_by"),
            replaces=loop_fault(self, "replaces"),
            opposes="A condition cannot oppose itself." if self.opposes_id == self.key else "",
        )
