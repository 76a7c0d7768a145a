"""Spells: their level on each list, what they roll, and the conditions that they give."""

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from characters.rules.book import spell_numbers
from characters.rules.book.words import ABILITY_NAMES, SCHOOLS, SPELL_ROLES
from inventory.goods.dice import split_dice
from inventory.models.base import ChildRule, Rule
from inventory.models.checks import refuse
from inventory.models.fields import WordsField, labelled, validate_dice

OWN_WORDING = "Leave it empty to have it written from the numbers. It is shown, and never counted."
NO_LIMIT = "0 for no limit."
CASE = "If it does not always apply, when it does: “against undead”."


class Spell(Rule):
    school = models.CharField(max_length=14, choices=labelled((*SCHOOLS, "universal")), default="universal")
    subschool = models.CharField(max_length=40, blank=True)
    descriptors = WordsField(help_text="In lower case: fire, mind-affecting, good, evil, lawful, chaotic.")
    components = models.CharField(max_length=80, blank=True, help_text="Such as V, S, M.")
    casting_time = models.CharField(max_length=120, default="1 standard action")
    range = models.CharField(max_length=160, blank=True)
    target = models.CharField("target, area or effect", max_length=400, blank=True)
    duration = models.CharField(max_length=200, blank=True, help_text=OWN_WORDING)
    saving_throw = models.CharField(max_length=160, blank=True, help_text=OWN_WORDING)
    spell_resistance = models.CharField(max_length=80, blank=True, help_text=OWN_WORDING)
    material_cost_cp = models.PositiveIntegerField(
        "material cost (cp)",
        default=0,
        help_text="Used up each casting. If it varies, what a scroll is priced for.",
    )
    xp_cost = models.PositiveIntegerField("XP cost", default=0)
    potion = models.BooleanField(default=False, help_text="Can be a potion or an oil.")
    oil = models.BooleanField(default=False, help_text="Its potion is an oil, put on an object.")
    from_memory = models.BooleanField(default=False, help_text="Can be prepared without a spellbook.")
    role = models.CharField(
        max_length=8, choices=labelled(SPELL_ROLES), default="utility", help_text="The generator mixes roles."
    )
    weight = models.PositiveSmallIntegerField(
        default=2, validators=[MaxValueValidator(5)],
        help_text="How readily an adventurer picks it: 0 only if nothing else is left, 5 a staple.",
    )  # fmt: skip
    affects = models.CharField(
        max_length=8, choices=spell_numbers.AFFECTS, blank=True,
        help_text="Whom it can be put on. Empty for a place or a thing.",
    )  # fmt: skip
    attack = models.CharField(max_length=12, choices=spell_numbers.ATTACKS, blank=True)
    save_kind = models.CharField(max_length=4, choices=spell_numbers.SAVES, blank=True)
    save_effect = models.CharField(
        max_length=10, choices=labelled(spell_numbers.SAVE_EFFECTS), default="negates"
    )
    harmless = models.BooleanField(default=False, help_text="Only the unwilling save or resist.")
    resistible = models.CharField(
        max_length=3, choices=labelled(("yes", "no")), blank=True,
        help_text="Whether spell resistance applies.",
    )  # fmt: skip
    lasts = models.CharField(
        max_length=18, choices=spell_numbers.LASTS, blank=True,
        help_text="If this and the time are empty, it lasts until it is ended.",
    )  # fmt: skip
    time = models.CharField(
        max_length=12, blank=True, validators=[validate_dice],
        help_text="The part that does not grow: a number, or dice such as 1d4+1.",
    )  # fmt: skip
    time_per_level = models.PositiveSmallIntegerField(default=0, help_text="Added for each caster level.")
    time_unit = models.CharField(max_length=12, choices=labelled(spell_numbers.ROUNDS_IN), default="round")
    time_every = models.PositiveSmallIntegerField(
        default=1, validators=[MinValueValidator(1)], help_text="3 if the time grows only every third level."
    )
    time_most = models.PositiveSmallIntegerField(default=0, help_text=f"The longest time. {NO_LIMIT}")
    dismissible = models.BooleanField(default=False)
    identifies = models.CharField(
        max_length=10, choices=spell_numbers.IDENTIFIES, blank=True,
        help_text="The unidentified items that a casting reveals.",
    )  # fmt: skip

    def clean(self) -> None:
        timed = bool(self.time or self.time_per_level)
        needs_time = self.lasts in ("timed", "concentration-plus")
        takes_time = needs_time or self.lasts == "concentration"
        refuse(
            time="Give a time, or a time per level." if needs_time and not timed else "",
            lasts="A time is given, so choose timed or concentration." if timed and not takes_time else "",
        )


class SpellRoll(ChildRule):
    """A number that a casting works out: dice, a bonus that grows with caster level, or both."""

    spell = models.ForeignKey(Spell, models.CASCADE, related_name="rolls")
    kind = models.CharField(max_length=16, choices=spell_numbers.ROLL_KINDS, default="damage")
    types = WordsField(
        help_text="A damage type such as fire (two share the damage evenly), an ability such as str, "
        "or what is counted."
    )
    dice = models.CharField(
        max_length=12, blank=True, validators=[validate_dice], help_text="Such as 1d6, 1d4+1 or 10."
    )
    dice_every = models.PositiveSmallIntegerField(
        default=0, help_text="The dice are rolled once for every so many caster levels. 0 if they never grow."
    )
    dice_most = models.PositiveSmallIntegerField(default=0, help_text=f"10 for at most 10d6. {NO_LIMIT}")
    bonus = models.PositiveSmallIntegerField(default=0, help_text="Added for each caster level.")
    bonus_every = models.PositiveSmallIntegerField(
        default=1, validators=[MinValueValidator(1)], help_text="2 if it is added only every second level."
    )
    bonus_most = models.PositiveSmallIntegerField(default=0, help_text=NO_LIMIT)
    total_most = models.PositiveSmallIntegerField(default=0, help_text=f"For dice and bonus. {NO_LIMIT}")
    count = models.PositiveSmallIntegerField(
        default=1, validators=[MinValueValidator(1)], help_text="Missiles or rays, each rolled by itself."
    )
    count_every = models.PositiveSmallIntegerField(
        default=0, help_text="One more for every so many caster levels. 0 for never."
    )
    count_after = models.PositiveSmallIntegerField(default=0, help_text="Counts only levels above this one.")
    count_most = models.PositiveSmallIntegerField(default=0, help_text=NO_LIMIT)
    repeats = models.BooleanField(default=False, help_text="Rolled anew each round, hit or use.")
    on_caster = models.BooleanField(default=False, help_text="It goes to the caster, not to the target.")
    case = models.CharField(max_length=80, blank=True, help_text=CASE)

    def __str__(self) -> str:
        return f"{self.kind} {self.dice}".strip()

    def clean(self) -> None:
        self.types = [str(word).lower() for word in self.types or ()]
        no_ability = self.kind.startswith("ability-") and not ABILITY_NAMES.keys() >= set(self.types)
        grows_no_dice = self.dice_every and "d" not in split_dice(self.dice)[0]
        refuse(
            dice="" if self.dice or self.bonus else "Give dice, a bonus, or both.",
            dice_every="Only dice grow this way. For a plain number, use the bonus." if grows_no_dice else "",
            types=f"Name abilities as {', '.join(ABILITY_NAMES)}." if no_ability else "",
        )


class SpellCondition(ChildRule):
    """A switch that a casting sets. Without a time of its own, it lasts as long as the spell."""

    spell = models.ForeignKey(Spell, models.CASCADE, related_name="conditions")
    condition = models.ForeignKey("Condition", models.PROTECT, related_name="+")
    time = models.CharField(
        max_length=12, blank=True, validators=[validate_dice],
        help_text="A number or dice, if it does not last as long as the spell.",
    )  # fmt: skip
    time_per_level = models.PositiveSmallIntegerField(default=0, help_text="Added for each caster level.")
    time_unit = models.CharField(max_length=12, choices=labelled(spell_numbers.ROUNDS_IN), default="round")
    time_most = models.PositiveSmallIntegerField(default=0, help_text=f"The longest time. {NO_LIMIT}")
    stays = models.BooleanField(default=False, help_text="It outlasts the spell, until it is switched off.")
    takes_roll = models.BooleanField(
        default=False, help_text="Its number is the first roll with the same case, not the caster level."
    )
    ends = models.BooleanField(default=False, help_text="The spell switches it off, not on.")
    on_caster = models.BooleanField(default=False, help_text="It goes to the caster, not to the target.")
    case = models.CharField(max_length=80, blank=True, help_text=CASE)

    def __str__(self) -> str:
        return str(self.condition_id)


class SpellLevel(ChildRule):
    spell = models.ForeignKey(Spell, models.CASCADE, related_name="levels")
    character_class = models.ForeignKey(
        "CharacterClass",
        models.CASCADE,
        null=True,
        blank=True,
        related_name="spell_levels",
        verbose_name="class",
    )
    domain = models.ForeignKey(
        "Feature", models.CASCADE, null=True, blank=True, related_name="spell_levels",
        help_text="Give a class or a domain.",
    )  # fmt: skip
    level = models.PositiveSmallIntegerField(validators=[MaxValueValidator(9)])

    def __str__(self) -> str:
        return f"{self.character_class_id or self.domain_id} {self.level}"

    def clean(self) -> None:
        if bool(self.character_class_id) == bool(self.domain_id):
            refuse(character_class="Give a class or a domain, and only one of the two.")
