"""A creature's special abilities: breath, poison, regeneration and the rest."""

from dataclasses import fields

from django.core.validators import MaxLengthValidator, MaxValueValidator, MinValueValidator
from django.db import models

from characters.models import effects
from characters.rules.book import specials, words
from characters.rules.book.special_faults import special_faults
from characters.rules.book.spell_numbers import SAVE_EFFECTS, SAVES
from inventory.models.base import ChildRule
from inventory.models.checks import refuse
from inventory.models.fields import WordsField, labelled


class SpecialAbility(ChildRule):
    """One case of a general mechanism. An empty field takes the mechanism's usual value."""

    OWNERS = ("creature", "template")

    creature = effects.owner("Creature", "special_abilities")
    template = effects.owner("Template", "special_abilities")

    kind = models.CharField(
        max_length=20, choices={key: row.name for key, row in specials.MECHANISMS.items()}, default="unique"
    )
    name = models.CharField(max_length=50, blank=True, help_text="Empty for the name of its kind.")
    nature = models.CharField(max_length=2, blank=True, choices=specials.NATURES)
    text = models.TextField(
        blank=True, validators=[MaxLengthValidator(2000)],
        help_text="Follows the wording that the other fields give, so leave out their numbers.",
    )  # fmt: skip

    attacks = WordsField(help_text="The natural attacks that carry it: bite, claw.")
    area = models.CharField(max_length=60, blank=True, help_text="Such as “30-ft. cone”.")
    largest = models.CharField(
        "largest victim", max_length=12, blank=True, choices=labelled(words.CREATURE_SIZES),
        help_text="It grows with the creature. Empty for one size smaller, where size matters.",
    )  # fmt: skip
    inflicts = WordsField(
        help_text="Such as: 6d6 fire, 1d6 con, 1d4 wis drain, shaken 4d6 rounds (5 Hit Dice or more)."
    )
    later = WordsField("inflicts later", help_text="A poison's secondary damage, written the same way.")
    delay = models.CharField(max_length=30, blank=True, help_text="Until then, or a disease's incubation.")
    strength_percent = models.PositiveSmallIntegerField(
        null=True, blank=True, validators=[MaxValueValidator(1000)],
        help_text="Of the Strength bonus, added to the first dice, which then grow with size.",
    )  # fmt: skip
    amount = models.PositiveSmallIntegerField(
        null=True, blank=True, validators=[MaxValueValidator(999)],
        help_text="Hit points a round, negative levels, rakes, turn resistance, a rock's range increment, "
        "the damage that cuts a way out, the temporary hit points that a drain gives, "
        "or how much harder a web is to burst than to slip.",
    )  # fmt: skip
    overcome_by = models.CharField(
        max_length=80, blank=True, help_text="What deals lethal damage despite regeneration: fire or acid."
    )

    save_kind = models.CharField("save", max_length=4, blank=True, choices=SAVES)
    save_effect = models.CharField(max_length=10, blank=True, choices=labelled(SAVE_EFFECTS))
    dc_ability = models.CharField("DC ability", max_length=3, blank=True, choices=words.ABILITY_NAMES)
    dc_bonus = models.SmallIntegerField(
        "racial bonus to the DC", default=0, validators=[MinValueValidator(-20), MaxValueValidator(20)]
    )
    fixed_dc = models.PositiveSmallIntegerField(
        "fixed DC",
        default=0,
        validators=[MaxValueValidator(99)],
        help_text="Only for one that never changes.",
    )
    all_hit_dice = models.BooleanField(default=False, help_text="Class levels count toward the DC too.")

    uses = models.PositiveSmallIntegerField(
        default=0, validators=[MaxValueValidator(99)], help_text="0 for no limit."
    )
    period = models.CharField(
        "uses renew each", max_length=5, choices=labelled(specials.PERIODS), default="day"
    )
    recharge = models.CharField(
        max_length=30, blank=True, help_text="The wait between uses, such as 1d4 rounds, or none."
    )
    switch = models.ForeignKey(
        "Condition", models.SET_NULL, null=True, blank=True, related_name="+",
        help_text="Using it switches this on for the creature itself.",
    )  # fmt: skip

    spells = models.TextField(
        blank=True, validators=[MaxLengthValidator(4000)],
        help_text="Such as “at will: darkness, fly (self only); 3/day from 5 HD: poison (CL 6)”.",
    )  # fmt: skip
    caster_level = models.PositiveSmallIntegerField(
        default=0, validators=[MaxValueValidator(100)], help_text="0 for its Hit Dice."
    )
    summons = WordsField(help_text="Each choice as how many, the creature's key and any chance: 2d4 imp 35%.")
    from_hit_dice = models.PositiveSmallIntegerField(default=0, help_text="The least Hit Dice that have it.")
    shared_with_family = models.BooleanField(
        default=False,
        help_text="Members of its creature's family with more Hit Dice have it too, as older dragons do.",
    )

    class Meta:
        verbose_name_plural = "special abilities"

    def __str__(self) -> str:
        return self.name or self.get_kind_display()

    def clean(self) -> None:
        if self.kind not in specials.MECHANISMS:
            return
        values = {
            field.name: self.serializable_value(field.name) for field in fields(specials.SpecialAbility)
        }
        values["switch"] = self.switch_id or ""
        row = specials.SpecialAbility(**values)
        refuse(**special_faults(effects.rulebook(), row))
