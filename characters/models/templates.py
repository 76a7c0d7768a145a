"""Templates: what turns a creature into a vampire, a skeleton or the like."""

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from characters.models import creature_checks
from characters.models.creatures import AttackColumns, CreatureType, SensesAndGuards
from characters.rules.book.bestiary import MANEUVERABILITIES
from characters.rules.book.templates import ARMOR_RULES, FLIGHT_RULES
from characters.rules.book.words import ALIGNMENTS
from inventory.goods.words import SIZES
from inventory.models.checks import refuse
from inventory.models.fields import WordsField, labelled

TYPES = "characters.CreatureType"


class Template(SensesAndGuards):
    """A column that is left empty changes nothing."""

    title = models.CharField(
        max_length=60, blank=True,
        help_text="Such as “{creature} skeleton”. {kind} names it by its animal. Empty puts its name first.",
    )  # fmt: skip
    aliases = WordsField("other names")
    family = models.CharField(
        max_length=60, blank=True, help_text="Shared by its varieties, of which a creature can have one."
    )
    acquired = models.BooleanField(
        default=False, help_text="It comes later in life, and leaves earlier feats and skill points alone."
    )

    for_types = WordsField("only for types", keys_of=TYPES, help_text="Empty for any.")
    barred_types = WordsField("not for types", keys_of=TYPES, help_text="Types or subtypes.")
    barred_classes = WordsField(
        "not beside classes", keys_of="characters.CharacterClass", help_text="Those that give the same."
    )
    for_alignments = WordsField("only for alignments", words=ALIGNMENTS, help_text="Empty for any.")
    most_hit_dice = models.PositiveSmallIntegerField(default=0, help_text="Racial ones. 0 for no limit.")

    creature_type = models.ForeignKey(
        CreatureType, models.PROTECT, null=True, blank=True, related_name="+", verbose_name="new type"
    )
    changes_types = WordsField(keys_of=TYPES, help_text="The types that become the new one. Empty for all.")
    subtypes = WordsField("added subtypes", keys_of=TYPES)
    lost_subtypes = WordsField(keys_of=TYPES)
    alignments = WordsField("new alignments", words=ALIGNMENTS, help_text="It moves to the nearest.")
    score_changes = WordsField(help_text="Such as “str:4, dex:-2”.")
    fixed_scores = WordsField(help_text="Such as “wis:10, con:0”. 0 takes the ability away.")
    least_scores = WordsField(help_text="Such as “int:3”.")
    hit_die = models.PositiveSmallIntegerField(
        default=0, validators=[MaxValueValidator(20)], help_text="Every smaller Hit Die becomes this one."
    )
    racial_die_steps = models.PositiveSmallIntegerField(
        default=0, validators=[MaxValueValidator(4)], help_text="Racial dice grow so many sizes, up to d12."
    )
    skill_points = models.PositiveSmallIntegerField(
        default=0, validators=[MaxValueValidator(20)], help_text="For each racial Hit Die. 0 keeps its own."
    )
    remakes = models.BooleanField(
        default=False,
        help_text="Class levels, skills, feats and special abilities go, and its dice are of the new type.",
    )
    hit_dice_times = models.PositiveSmallIntegerField(
        default=1, validators=[MinValueValidator(1), MaxValueValidator(4)],
        help_text="Multiplies the Hit Dice of a creature that it remakes.",
    )  # fmt: skip

    natural_armor = WordsField(help_text="One number, or one from each size up: “small:1, medium:2”.")
    armor_rule = models.CharField(max_length=8, choices=ARMOR_RULES, default="adds")
    fly = models.PositiveSmallIntegerField("fly (ft)", default=0, help_text="With a percentage, the most.")
    fly_percent = models.PositiveSmallIntegerField(
        default=0, validators=[MaxValueValidator(1000)], help_text="Of its land speed."
    )
    fly_from_size = models.CharField(max_length=12, choices=labelled(SIZES), blank=True)
    maneuverability = models.CharField(max_length=8, choices=labelled(MANEUVERABILITIES), blank=True)
    flight_rule = models.CharField(max_length=8, choices=FLIGHT_RULES, default="better")

    damage_reduction = WordsField(help_text="Such as “silver:10”. An effect can follow Hit Dice or a form.")
    skill_bonuses = WordsField(keys_of="characters.Skill", help_text="Racial, as key:bonus.")
    bonus_feats = WordsField(keys_of="characters.Feat")
    traits = WordsField(keys_of="characters.Feature", help_text="Features that it gives.")
    optional_abilities = WordsField(help_text="Names of those special abilities that are chosen among.")
    most_optional = models.PositiveSmallIntegerField(
        "most of those", default=0, help_text="The first so many are taken unless others are chosen."
    )

    animal_type = models.ForeignKey(
        CreatureType, models.PROTECT, null=True, blank=True, related_name="+",
        help_text="It takes a creature of this type, whose Hit Dice, feats and senses it gains.",
    )  # fmt: skip
    named_animals = WordsField(
        help_text="Each a name, a creature's key and any alignment: “werewolf:wolf:ce”."
    )
    animal_form = models.ForeignKey(
        "Condition", models.PROTECT, null=True, blank=True, related_name="+",
        help_text="The switch that gives it the animal's body.",
    )  # fmt: skip
    hybrid_form = models.ForeignKey(
        "Condition", models.PROTECT, null=True, blank=True, related_name="+",
        help_text="The switch that gives it the animal's scores, and this template's attacks.",
    )  # fmt: skip

    challenge = WordsField(
        help_text="Added to the rating: “2”, or from so many Hit Dice up: “4:1, 8:2”. With an animal, its "
        "dice count. If the template remakes, this is the whole rating."
    )
    least_challenge = models.PositiveSmallIntegerField(default=0)
    level_adjustment = models.SmallIntegerField(null=True, blank=True, help_text="Added to the creature's.")
    environment = models.CharField(max_length=120, blank=True)
    organization = models.TextField(blank=True)
    treasure = models.CharField(
        max_length=200,
        blank=True,
        help_text="In words. If given, it and the percentages replace the creature's.",
    )
    coins_percent = models.PositiveSmallIntegerField(default=0, validators=[MaxValueValidator(1000)])
    goods_percent = models.PositiveSmallIntegerField(default=0, validators=[MaxValueValidator(1000)])
    items_percent = models.PositiveSmallIntegerField(default=0, validators=[MaxValueValidator(1000)])

    def clean(self) -> None:
        refuse(**creature_checks.template_faults(self))


class TemplateAttack(AttackColumns):
    """Its dice are for Medium size. A creature that has the attack already keeps the better dice."""

    template = models.ForeignKey(Template, models.CASCADE, related_name="attacks")
    damage_by_size = WordsField(help_text="Where the usual steps do not hold: “huge:2d4, fine:none”.")
    needs_hands = models.BooleanField(default=False)
    overrides = models.BooleanField(
        default=False, help_text="The creature's own attack of this name is made as this row says."
    )

    def clean(self) -> None:
        refuse(**creature_checks.template_attack_faults(self))
