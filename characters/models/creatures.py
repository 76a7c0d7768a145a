"""The bestiary: types of creature, the creatures themselves, and how companions grow with their master."""

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from characters.models import creature_checks
from characters.rules.book.bestiary import ATTACK_KINDS, BESIDE_WEAPONS, MANEUVERABILITIES
from characters.rules.book.words import ALIGNMENTS, COMPANION_KINDS, MAX_HIT_DICE, SAVES
from inventory.goods.words import SIZES
from inventory.models.base import ChildRule, Rule
from inventory.models.checks import refuse
from inventory.models.fields import WordsField, labelled, validate_dice

SCORE = [MaxValueValidator(200)]


class SensesAndGuards(Rule):
    """What a type gives all its members, and a creature may add to."""

    senses = models.CharField(max_length=120, blank=True, help_text="Such as “darkvision 60 ft., scent”.")
    immunities = WordsField(help_text="Such as “fire, poison, mind-affecting”.")
    vulnerabilities = WordsField(help_text="Types of damage that it takes half again as much of.")
    resistances = WordsField(help_text="Such as “acid:10, cold:5”.")

    class Meta(Rule.Meta):
        abstract = True


class CreatureType(SensesAndGuards):
    racial_class = models.ForeignKey(
        "CharacterClass", models.PROTECT, null=True, blank=True, related_name="+",
        help_text="The class that its Hit Dice are levels of. Empty for a subtype.",
    )  # fmt: skip
    hit_dice_per_challenge = models.PositiveSmallIntegerField(
        default=4, validators=[MinValueValidator(1)], help_text="Added Hit Dice that raise the rating by 1."
    )

    def clean(self) -> None:
        refuse(**creature_checks.type_faults(self))


class Creature(SensesAndGuards):
    """A row holds causes, and the sheet works out the totals."""

    aliases = WordsField("other names", help_text="As a table says it: “black bear”.")
    family = models.CharField(max_length=60, blank=True, help_text="Shared by ages or sizes: “Red dragon”.")
    creature_type = models.ForeignKey(
        CreatureType, models.PROTECT, null=True, blank=True, related_name="+", verbose_name="type",
        help_text="Empty for an animal.",
    )  # fmt: skip
    subtypes = WordsField(keys_of="characters.CreatureType")
    size = models.CharField(max_length=12, choices=labelled(SIZES), default="medium")
    tall = models.BooleanField(default=False, help_text="A tall creature reaches farther than a long one.")
    space_ft = models.FloatField(
        "space (ft)", null=True, blank=True, validators=[MinValueValidator(0), MaxValueValidator(1000)],
        help_text="Only if it is unusual for the size.",
    )  # fmt: skip
    reach_ft = models.PositiveSmallIntegerField(
        "reach (ft)", null=True, blank=True, help_text="Only if it is unusual for the size."
    )
    quadruped = models.BooleanField(default=True, help_text="It goes on four legs, and so carries more.")
    hands = models.PositiveSmallIntegerField(
        default=2, validators=[MaxValueValidator(20)],
        help_text="Each one after the second holds a spare of the off hand's weapon.",
    )  # fmt: skip
    hit_dice = models.PositiveSmallIntegerField(
        default=1, validators=[MinValueValidator(1), MaxValueValidator(MAX_HIT_DICE)],
        help_text="Without class levels. A fraction counts as 1.",
    )  # fmt: skip
    die_fraction = models.PositiveSmallIntegerField(
        "share of the die", choices={1: "Whole", 2: "Half", 4: "Quarter", 8: "Eighth"}, default=1
    )
    good_saves = WordsField(words=(*SAVES, "none"), help_text="Empty for those of its type.")
    natural_armor = models.PositiveSmallIntegerField(default=0)

    strength = models.PositiveSmallIntegerField(default=10, validators=SCORE)
    dexterity = models.PositiveSmallIntegerField(default=10, validators=SCORE)
    constitution = models.PositiveSmallIntegerField(default=10, validators=SCORE)
    intelligence = models.PositiveSmallIntegerField(default=2, validators=SCORE)
    wisdom = models.PositiveSmallIntegerField(default=12, validators=SCORE)
    charisma = models.PositiveSmallIntegerField(default=6, validators=SCORE)
    base_scores = WordsField(
        "scores before race",
        help_text="Six numbers. Empty for 10s and 11s, or with class levels for 13, 11, 12, 10, 9, 8.",
    )

    speed = models.PositiveSmallIntegerField("land speed (ft)", default=30)
    fly = models.PositiveSmallIntegerField("fly (ft)", default=0)
    maneuverability = models.CharField(max_length=8, choices=labelled(MANEUVERABILITIES), blank=True)
    swim = models.PositiveSmallIntegerField("swim (ft)", default=0)
    climb = models.PositiveSmallIntegerField("climb (ft)", default=0)
    burrow = models.PositiveSmallIntegerField("burrow (ft)", default=0)

    ranks = WordsField(
        keys_of="characters.Skill", help_text="Its class skills, each as key:ranks or else the key alone."
    )
    skill_families = WordsField(
        help_text="Such as “craft”, where the entry says “any one”. All of their skills are class skills."
    )
    skill_bonuses = WordsField(
        keys_of="characters.Skill",
        help_text="Racial, as key:bonus. A climb or swim speed gives its +8 unless that skill is here.",
    )
    feats = WordsField(
        keys_of="characters.Feat", help_text="Feat keys, as key:choice where there is a choice."
    )
    bonus_feats = WordsField(keys_of="characters.Feat", help_text="These need no slot or prerequisite.")
    open_choices = models.BooleanField(
        default=False, help_text="The generator spends what is left, and the feats above are only its wishes."
    )
    traits = WordsField(keys_of="characters.Feature", help_text="Features that it has, such as evasion.")
    languages = WordsField()
    gear = WordsField(help_text="Each an item's key and its make: “longsword +1 flaming, javelin x3”.")

    damage_reduction = WordsField(help_text="By what overcomes it: “cold-iron:10”, or “none:5”.")
    spell_resistance = models.PositiveSmallIntegerField(default=0)
    casts_as = WordsField(keys_of="characters.CharacterClass", help_text="Such as “sorcerer:7”.")
    domains = WordsField(help_text="Those whose spells it prepares, without their powers.")

    base = models.CharField(
        "built on", max_length=80, blank=True,
        help_text="The key of a creature or race. It gives the body, and this row the scores and choices.",
    )  # fmt: skip
    class_levels = WordsField(keys_of="characters.CharacterClass", help_text="Such as “barbarian:4”.")
    templates = WordsField(
        keys_of="characters.Template",
        help_text="As key, or key:animal. The scores include them, and the Hit Dice do not.",
    )
    switches = WordsField(keys_of="characters.Condition", help_text="Those that are on, such as a form.")
    picks = WordsField(help_text="For its classes, as group:option, such as “favored-enemy:elf”.")

    environment = models.CharField(max_length=120, blank=True)
    organization = models.TextField(blank=True)
    treasure = models.CharField(max_length=200, blank=True, help_text="In words.")
    coins_percent = models.PositiveSmallIntegerField(
        default=0, help_text="Of the standard treasure for its rating."
    )
    goods_percent = models.PositiveSmallIntegerField(default=0)
    items_percent = models.PositiveSmallIntegerField(default=0)
    alignments = WordsField(words=ALIGNMENTS, help_text="Empty for any.")
    alignment_rule = models.CharField(
        "how often", max_length=8, choices=labelled(("always", "usually", "often")), blank=True
    )
    advancement = WordsField(help_text="Such as “9-16:huge, 17+:gargantuan”, or “class”.")
    level_adjustment = models.SmallIntegerField(null=True, blank=True, help_text="Empty if none is played.")
    challenge_rating = models.CharField(max_length=5, blank=True, help_text="Such as 7 or 1/2.")
    challenge_adjustment = models.SmallIntegerField(
        default=0,
        help_text="With class levels in place of its one Hit Die, its rating is its level plus this.",
    )
    npc_challenge_adjustment = models.SmallIntegerField(
        "NPC challenge adjustment", default=-1, help_text="And plus this, if any is in an NPC class."
    )
    relies_on = models.CharField(
        max_length=8, choices=labelled(("fighting", "stealth", "magic")), default="fighting",
        help_text="Decides which class levels raise its rating in full.",
    )  # fmt: skip
    favored_class = models.ForeignKey(
        "CharacterClass", models.PROTECT, null=True, blank=True, related_name="+"
    )

    companion_from = models.PositiveSmallIntegerField(
        null=True,
        blank=True,
        help_text="The least companion level that can have it. Empty if it is no companion.",
    )
    aquatic = models.BooleanField(default=False, help_text="The generator does not pick it.")
    mount_for = models.CharField(
        max_length=10, choices=labelled(SIZES), blank=True, help_text="The usual special mount for this size."
    )

    # Totals, which older rows hold. Left empty, they are worked out.
    hp = models.PositiveSmallIntegerField(
        "hit points", null=True, blank=True, help_text="With Constitution, before feats."
    )
    base_attack = models.PositiveSmallIntegerField(null=True, blank=True)
    base_fort = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="Saves are before abilities and feats."
    )
    base_ref = models.PositiveSmallIntegerField(null=True, blank=True)
    base_will = models.PositiveSmallIntegerField(null=True, blank=True)
    other_speeds = models.CharField(max_length=80, blank=True, help_text="Such as “fly 60 ft. (average)”.")
    specials = models.CharField("special attacks", max_length=300, blank=True)
    skills = models.CharField(
        max_length=200, blank=True, help_text="Totals with every bonus in them, such as “Hide +6, Spot +4”."
    )

    def clean(self) -> None:
        refuse(**creature_checks.creature_faults(self))


class AttackColumns(ChildRule):
    name = models.CharField(max_length=30, help_text="Of one: claw, bite.")
    count = models.PositiveSmallIntegerField(default=1)
    damage = models.CharField(max_length=12, blank=True, validators=[validate_dice])
    primary = models.BooleanField(default=True, help_text="A secondary attack takes -5.")
    strength_percent = models.PositiveSmallIntegerField(
        default=100, help_text="Of the Strength bonus, to damage."
    )
    extra = models.CharField(max_length=100, blank=True, help_text="Such as “1d6 fire plus poison”.")
    kind = models.CharField(max_length=12, choices=ATTACK_KINDS, default="melee")
    routine = models.PositiveSmallIntegerField(
        null=True, blank=True,
        help_text="Those of one number make a full attack. Empty is 1, or alone with over 100% Strength.",
    )  # fmt: skip
    beside_weapons = models.CharField(max_length=10, choices=BESIDE_WEAPONS, default="yes")
    range_ft = models.PositiveSmallIntegerField("range (ft)", default=0)
    threat = models.PositiveSmallIntegerField(
        default=20, validators=[MinValueValidator(2), MaxValueValidator(20)]
    )
    multiplier = models.PositiveSmallIntegerField(
        default=2, validators=[MinValueValidator(1), MaxValueValidator(10)]
    )
    damage_type = models.CharField(max_length=40, blank=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name


class NaturalAttack(AttackColumns):
    creature = models.ForeignKey(Creature, models.CASCADE, related_name="attacks")


class CompanionLevel(Rule):
    """Its numbers are totals, which replace those of the row before. Its lists add up."""

    kind = models.CharField(max_length=10, choices=labelled(COMPANION_KINDS))
    level = models.PositiveSmallIntegerField("from master's level")
    creature = models.ForeignKey(
        Creature, models.PROTECT, null=True, blank=True, related_name="+",
        help_text="That serves as this kind without being picked.",
    )  # fmt: skip
    bonus_hit_dice = models.PositiveSmallIntegerField(default=0)
    natural_armor = models.PositiveSmallIntegerField("added natural armor", default=0)
    strength = models.PositiveSmallIntegerField("added Strength", default=0)
    dexterity = models.PositiveSmallIntegerField("added Dexterity", default=0)
    intelligence = models.PositiveSmallIntegerField(default=0, help_text="0 keeps the creature's own.")
    tricks = models.PositiveSmallIntegerField("bonus tricks", default=0)
    speed = models.PositiveSmallIntegerField("added speed (ft)", default=0)
    spell_resistance = models.BooleanField(default=False, help_text="Equal to the master's level + 5.")
    multiattack = models.BooleanField(
        default=False,
        help_text="Secondary attacks take only -2, or with under three attacks it gains another.",
    )
    feats = WordsField(
        keys_of="characters.Feat",
        help_text="Feat keys that bonus Hit Dice buy, best first. A weapon feat suits its attack.",
    )
    skills = WordsField(
        keys_of="characters.Skill", help_text="Keys of the skills that share the points of bonus Hit Dice."
    )
    specials = WordsField(
        help_text="Names of the powers that begin at this level. A feature of that name works."
    )

    class Meta(Rule.Meta):
        ordering = ["kind", "level"]
