"""Classes, their level tables and the levels at which features arrive."""

from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models

from characters.rules.book.progressions import base_attack, base_save
from characters.rules.book.words import (
    ABILITY_NAMES,
    ADVANCES,
    ALIGNMENTS,
    CLASS_KINDS,
    MAX_LEVEL,
    PROFICIENCIES,
    SAVES,
)
from inventory.models.base import ChildRule, Rule
from inventory.models.checks import loop_fault, refuse
from inventory.models.fields import WordsField, labelled, validate_dice

LEVEL = [MinValueValidator(1), MaxValueValidator(MAX_LEVEL)]
SAVE_PROGRESSIONS = labelled(("good", "poor"))
SPELL_ROW = RegexValidator(
    r"\A([0-9]{1,2}|-)( ([0-9]{1,2}|-)){0,9}\Z", "Give up to ten numbers with spaces between, and - for none."
)


class CharacterClass(Rule):
    chosen_by_name = True

    kind = models.CharField(
        max_length=8, choices=CLASS_KINDS, default="base",
        help_text="Only base classes are drawn at random. A prestige class costs no multiclass XP.",
    )  # fmt: skip
    last_level = models.PositiveSmallIntegerField(default=MAX_LEVEL, validators=LEVEL)
    hit_die = models.PositiveSmallIntegerField(
        choices={sides: f"d{sides}" for sides in (4, 6, 8, 10, 12)}, default=8
    )
    skill_points = models.PositiveSmallIntegerField(
        default=2, validators=[MaxValueValidator(20)], help_text="Each level, before Intelligence."
    )
    attack_progression = models.CharField(
        max_length=8, choices=labelled(("good", "average", "poor")), default="average"
    )
    fort_progression = models.CharField("Fortitude", max_length=4, choices=SAVE_PROGRESSIONS, default="poor")
    ref_progression = models.CharField("Reflex", max_length=4, choices=SAVE_PROGRESSIONS, default="poor")
    will_progression = models.CharField("Will", max_length=4, choices=SAVE_PROGRESSIONS, default="poor")
    class_skills = models.ManyToManyField("characters.Skill", blank=True, related_name="+")
    barred_skills = models.ManyToManyField(
        "characters.Skill", blank=True, related_name="+", help_text="Its levels cannot buy these at all."
    )
    proficiencies = WordsField(words=PROFICIENCIES)
    weapons = models.ManyToManyField(
        "inventory.ItemType",
        blank=True,
        related_name="+",
        help_text="Further weapons that it is proficient with.",
    )
    alignments = WordsField(words=ALIGNMENTS, help_text="Empty for any.")
    bonus_languages = models.ManyToManyField("characters.Language", blank=True, related_name="+")
    gold_dice = models.CharField("starting gold", max_length=12, default="4d4", validators=[validate_dice])
    gold_multiplier = models.PositiveSmallIntegerField(
        default=10, help_text="Gold pieces for each point rolled."
    )
    age_group = models.CharField(
        max_length=8, choices=labelled(("quick", "trained", "studied")), default="trained",
        help_text="Which of the race's age dice it uses.",
    )  # fmt: skip
    single_path = models.BooleanField(
        default=False, help_text="Whoever takes a level elsewhere cannot return."
    )

    ex_members_lose_all = models.BooleanField(
        "ex-members lose all", default=False,
        help_text="An alignment that it does not allow takes away its spells, features and companion.",
    )  # fmt: skip

    casting = models.CharField(
        max_length=12, blank=True, help_text="Empty if it casts no spells.",
        choices={
            "prepared": "Prepares from the whole list",
            "spellbook": "Prepares from a spellbook",
            "spontaneous": "Casts the spells it knows",
        },
    )  # fmt: skip
    magic = models.CharField(max_length=6, choices=labelled(("arcane", "divine")), blank=True)
    casting_ability = models.CharField(max_length=3, choices=ABILITY_NAMES, blank=True)
    half_caster_level = models.BooleanField(default=False, help_text="Caster level is half the class level.")
    spell_list = models.ForeignKey(
        "self",
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        verbose_name="borrows the spell list of",
    )
    spell_slots = models.ForeignKey(
        "self", models.PROTECT, null=True, blank=True, related_name="+", verbose_name="borrows the slots of",
        help_text="Also lends its way of casting, for whichever of the fields below are empty.",
    )  # fmt: skip

    advances = models.CharField(
        "advances the casting of", max_length=6, choices=ADVANCES, blank=True,
        help_text="“+1 level of existing class” at each level.",
    )  # fmt: skip
    advances_except = WordsField("except at levels", help_text="Its levels that advance nothing: “1, 5”.")
    advances_from = models.PositiveSmallIntegerField(
        "least spell level", default=0, validators=[MaxValueValidator(9)],
        help_text="The class that it advances must already cast spells of this level.",
    )  # fmt: skip
    advances_caster_level_only = models.BooleanField(
        "caster level only", default=False, help_text="It gives no slots and no spells known."
    )

    class Meta(Rule.Meta):
        verbose_name = "class"
        verbose_name_plural = "classes"

    def _lender_fault(self, field: str) -> str:
        lender = CharacterClass.objects.filter(pk=getattr(self, f"{field}_id")).first()
        silent = lender and not (lender.casting or lender.spell_list_id or lender.spell_slots_id)
        return loop_fault(self, field) or (f"{lender} casts no spells." if silent else "")

    def clean(self) -> None:
        # Naming itself as its list's lender keeps a class that borrows slots to its own spells.
        own_list = self.spell_list_id == self.key
        faults = {
            "spell_list": "" if own_list else self._lender_fault("spell_list"),
            "spell_slots": self._lender_fault("spell_slots"),
        }
        # A lender fills in whichever of these are empty.
        if not self.spell_slots_id and (own_list or not self.spell_list_id):
            if self.casting and not self.casting_ability:
                faults["casting_ability"] = "A class that casts spells needs an ability to cast them with."
            if self.casting and not self.magic:
                faults["magic"] = "Say whether its spells are arcane or divine."
            if self.casting_ability and not self.casting:
                faults["casting"] = "Say how it casts, or leave the casting ability empty."
        levels = [str(level) for level in range(1, MAX_LEVEL + 1)]
        if odd := [word for word in self.advances_except if word not in levels]:
            faults["advances_except"] = f"“{odd[0]}” is not a level. Put commas between levels."
        refuse(**faults)

    def regular_level(self, level: int) -> dict[str, int]:
        saves = {save: base_save(getattr(self, f"{save}_progression"), level) for save in SAVES}
        return {"base_attack": base_attack(self.attack_progression, level), **saves}

    def fill_levels(self, before: "CharacterClass | None" = None) -> None:
        """Adds missing levels. A number that still follows `before`'s progression moves to the new one."""
        rows = {row.level: row for row in ClassLevel.objects.filter(character_class=self)}
        for level, row in rows.items():
            old, new = (before or self).regular_level(level), self.regular_level(level)
            if moved := {name: new[name] for name in new if getattr(row, name) == old[name] != new[name]}:
                ClassLevel.objects.filter(pk=row.pk).update(**moved)
        if self.kind == "racial":  # its hundred levels follow the progressions, and have no rows
            return
        if missing := [level for level in range(1, self.last_level + 1) if level not in rows]:
            ClassLevel.objects.bulk_create(
                ClassLevel(character_class=self, level=level, **self.regular_level(level))
                for level in missing
            )


class ClassLevel(ChildRule):
    character_class = models.ForeignKey(CharacterClass, models.CASCADE, related_name="levels")
    level = models.PositiveSmallIntegerField(validators=LEVEL)
    base_attack = models.PositiveSmallIntegerField(default=0, validators=[MaxValueValidator(40)])
    fort = models.PositiveSmallIntegerField(default=0, validators=[MaxValueValidator(40)])
    ref = models.PositiveSmallIntegerField(default=0, validators=[MaxValueValidator(40)])
    will = models.PositiveSmallIntegerField(default=0, validators=[MaxValueValidator(40)])
    slots = models.CharField(
        "spells a day", max_length=30, blank=True, validators=[SPELL_ROW],
        help_text="From spell level 0, without domain slots: “- 1 0”. A 0 allows bonus spells; - does not.",
    )  # fmt: skip
    known = models.CharField(
        "spells known",
        max_length=30,
        blank=True,
        validators=[SPELL_ROW],
        help_text="Written the same way, for a class that casts the spells it knows.",
    )

    class Meta:
        ordering = ["level"]
        constraints = [
            models.UniqueConstraint(fields=["character_class", "level"], name="one_row_a_class_level")
        ]

    def __str__(self) -> str:
        return f"Level {self.level}"


class ClassFeature(ChildRule):
    character_class = models.ForeignKey(CharacterClass, models.CASCADE, related_name="features")
    level = models.PositiveSmallIntegerField(default=1, validators=LEVEL)
    feature = models.ForeignKey(
        "Feature", models.PROTECT, related_name="class_levels",
        help_text="List it at several levels only if it gives a pick or a feat each time.",
    )  # fmt: skip

    class Meta:
        ordering = ["level", "key"]

    def __str__(self) -> str:
        return f"{self.feature_id} at level {self.level}"
