"""The item tables that game masters edit."""

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from inventory.goods import item_spells, prerequisites, words
from inventory.models.base import Rule
from inventory.models.checks import loop_fault, refuse
from inventory.models.fields import WordsField, labelled, validate_dice

NOT_NEGATIVE = [MinValueValidator(0)]
WORN_AT, CATEGORIES = words.WORN_BY_KIND, words.CATEGORIES_BY_KIND
PREREQUISITES = (
    "What its maker needs beside the caster level, the item creation feat first: "
    "“feat:craft-rod, spell:wish|miracle, skill-ranks:climb:5”."
)


def _prerequisites_fault(written: list[str] | None) -> str:
    try:
        prerequisites.read_all(written or ())
    except ValueError as error:
        return str(error)
    return ""


class ItemType(Rule):
    kind = models.CharField(max_length=20, choices=labelled(words.KINDS), default="gear")
    price_cp = models.PositiveIntegerField(
        "price (cp)",
        default=0,
        help_text="For one bundle. A potion, scroll or wand costs this much × spell level × caster level.",
    )
    bundle = models.PositiveSmallIntegerField(
        default=1, validators=[MinValueValidator(1)], help_text="Pieces sold together: 20 for arrows."
    )
    weight_lb = models.FloatField(
        "weight (lb)", default=0, validators=NOT_NEGATIVE, help_text="For one bundle, at Medium size."
    )
    carried = models.BooleanField(default=True, help_text="Off for a vehicle: its weight adds no load.")
    lighter_when_small = models.BooleanField(
        default=False,
        help_text="A Small one weighs, and holds, a quarter. Arms and armor scale by themselves.",
    )
    hp = models.PositiveSmallIntegerField(
        "hit points", default=10, validators=[MinValueValidator(1)], help_text="At Medium size, before magic."
    )
    hardness = models.PositiveSmallIntegerField(default=0)
    made_of = models.CharField(max_length=10, choices=labelled(words.SUBSTANCES), default="other")
    metal_parts = models.BooleanField(
        default=False, help_text="It has a metal head or tip, which can be of a special metal."
    )
    worn_at = models.CharField(
        max_length=12, choices=labelled(words.WORN_AT), blank=True, help_text="Empty if it is never equipped."
    )
    magic = models.BooleanField(default=False)
    caster_level = models.PositiveSmallIntegerField(default=0)
    charges = models.PositiveSmallIntegerField(default=0, help_text="When new; 0 if it has none.")
    spent_price_cp = models.PositiveIntegerField(
        "price without charges (cp)", default=0, help_text="For an item that is still of use then."
    )
    consumable = models.BooleanField(default=False, help_text="Using one uses it up.")
    for_sale = models.BooleanField(default=True, help_text="The store offers it.")
    house_rule = models.BooleanField(default=False, help_text="Marked in the store; never generated.")
    capacity_lb = models.FloatField(
        "holds (lb)", default=0, validators=NOT_NEGATIVE, help_text="Above 0, it is a container."
    )
    weightless_contents = models.BooleanField(default=False, help_text="What it holds adds no load.")
    out_of_reach = models.BooleanField(
        default=False, help_text="What it holds is somewhere else, and has to be taken out to be used."
    )
    spells = WordsField(help_text="Keys of the spells that a staff casts.")
    spell_charges = WordsField(help_text="Those that take more than one charge, such as “wall-of-fire:2”.")
    daily_spells = WordsField(help_text="Keys of spells that it casts each day, and how often: “fly:3”.")
    daily_rounds = models.PositiveSmallIntegerField(
        default=0, help_text="How long a daily use lasts. 0 for the spell's own duration."
    )
    wearer_only = models.BooleanField(default=False, help_text="A daily use affects only its user.")
    other_keys = WordsField(help_text="Keys that a character file may also use for it.")
    counts_as = models.ForeignKey(
        "self", models.PROTECT, null=True, blank=True, related_name="+",
        help_text="The plain item whose proficiency and feats apply to this one.",
    )  # fmt: skip

    weapon_group = models.CharField(max_length=10, choices=labelled(words.WEAPON_GROUPS), blank=True)
    effort = models.CharField(
        max_length=12, choices=labelled(words.EFFORTS), blank=True,
        help_text="The hands it takes. Anything with an effort is a weapon.",
    )  # fmt: skip
    traits = WordsField(words=words.WEAPON_TRAITS)
    damage = models.CharField(
        max_length=12, blank=True, validators=[validate_dice], help_text="At Medium size."
    )
    other_damage = models.CharField(
        max_length=12, blank=True, validators=[validate_dice], help_text="A double weapon's second end."
    )
    threat = models.PositiveSmallIntegerField(
        default=20, validators=[MinValueValidator(2), MaxValueValidator(20)],
        help_text="The lowest roll that threatens a critical: 19 for 19–20.",
    )  # fmt: skip
    multiplier = models.PositiveSmallIntegerField("critical multiplier", default=2)
    other_multiplier = models.PositiveSmallIntegerField(
        default=0, help_text="The second end's, if it differs."
    )
    damage_type = models.CharField(max_length=40, blank=True, help_text="Such as “piercing or slashing”.")
    range_ft = models.PositiveSmallIntegerField("range increment (ft)", default=0)
    ammunition = models.ForeignKey("self", models.PROTECT, null=True, blank=True, related_name="+")
    rating_price_cp = models.PositiveIntegerField(
        "price of a Strength rating (cp)", default=0, help_text="Above 0, it is a composite bow."
    )
    strength_rating = models.PositiveSmallIntegerField(
        default=0, help_text="Built in, and included in the price."
    )

    armor_category = models.CharField(
        max_length=10, choices=labelled(words.ARMOR_CATEGORIES + words.SHIELD_CATEGORIES), blank=True
    )
    armor_bonus = models.PositiveSmallIntegerField(
        default=0, help_text="Of armor, a shield or a helmet, before enhancement."
    )
    max_dex = models.PositiveSmallIntegerField("maximum Dex bonus", null=True, blank=True)
    check_penalty = models.SmallIntegerField(
        default=0, validators=[MaxValueValidator(0)], help_text="0 or less."
    )
    spell_failure = models.PositiveSmallIntegerField("spell failure (%)", default=0)

    masterwork = models.BooleanField(
        default=False, help_text="Always masterwork. The price and check penalty above already include it."
    )
    enhancement = models.PositiveSmallIntegerField(
        default=0, help_text="Built in, and included in the price."
    )
    material = models.ForeignKey(
        "Material", models.PROTECT, null=True, blank=True, related_name="+",
        help_text="Built in. The price, weight and armor values above already include it.",
    )  # fmt: skip
    abilities = models.ManyToManyField(
        "inventory.ItemAbility",
        blank=True,
        related_name="+",
        help_text="Built in, and included in the price.",
    )

    series = models.SlugField(
        blank=True, db_index=False, help_text="It can be upgraded to any dearer item of the same series."
    )
    prerequisites = WordsField(help_text=f"{PREREQUISITES} A magic item without a feat cannot be made.")
    materials_cp = models.PositiveIntegerField(
        "materials (cp)", default=0,
        help_text="The part of the price that its maker pays in full, such as the masterwork sword.",
    )  # fmt: skip
    component_xp = models.PositiveIntegerField(
        "XP component", default=0, help_text="Its maker pays this too. The price includes 5 gp for each."
    )
    craft_skill = models.SlugField(
        max_length=80, blank=True, db_index=False, help_text="The key of the skill that makes and mends it."
    )
    craft_dc = models.PositiveSmallIntegerField("craft DC", default=0)
    tools_for = models.SlugField(
        max_length=80, blank=True, db_index=False,
        help_text="The key or family of the Craft skills that it is the tools for.",
    )  # fmt: skip
    tools_bonus = models.PositiveSmallIntegerField(default=0)
    pages = models.PositiveSmallIntegerField(default=0, help_text="Above 0, it is a spellbook.")
    page_cp = models.PositiveIntegerField(
        "price of a written page (cp)", default=0, help_text="Paid to write one, and added to its price."
    )

    class Meta(Rule.Meta):
        verbose_name = "item"

    def clean(self) -> None:
        faults = {"counts_as": loop_fault(self, "counts_as")}
        faults["prerequisites"] = _prerequisites_fault(self.prerequisites)
        if self.craft_skill and not self.craft_dc:
            faults["craft_dc"] = "Give the DC of making it."
        for name in ("spell_charges", "daily_spells"):
            try:
                item_spells.counts(getattr(self, name) or ())
            except ValueError as error:
                faults[name] = str(error)
        if self.kind == "weapon" and not self.effort:
            faults["effort"] = "Say whether the weapon is light, one-handed or two-handed."
        if self.kind in WORN_AT and self.worn_at != WORN_AT[self.kind]:
            faults["worn_at"] = f"An item of this kind is worn at: {WORN_AT[self.kind]}."
        elif self.kind == "weapon" and not self.worn_at and not {"unarmed", "built-in"} & {*self.traits}:
            faults["worn_at"] = "A weapon is held; otherwise it cannot be equipped."
        if self.kind in CATEGORIES and self.armor_category not in CATEGORIES[self.kind]:
            faults["armor_category"] = f"Choose one of: {', '.join(CATEGORIES[self.kind])}."
        refuse(**faults)


class Material(Rule):
    applies_to = WordsField(words=("weapon", "ammunition", "armor", "shield"))
    replaces = models.CharField(
        max_length=10, choices=labelled(words.SUBSTANCES), blank=True,
        help_text="Only items normally made of this qualify. Empty for any.",
    )  # fmt: skip
    not_for = WordsField(
        keys_of="inventory.ItemType", help_text="Keys of items that cannot be made of it all the same."
    )
    made_of = models.CharField(max_length=10, choices=labelled(words.SUBSTANCES), default="metal")
    masterwork = models.BooleanField(default=False, help_text="Items of it are always masterwork.")
    masterwork_included = models.BooleanField(default=False, help_text="The prices below cover masterwork.")
    base_price_percent = models.PositiveSmallIntegerField(
        default=100, help_text="200 doubles the item's price."
    )
    masterwork_price_percent = models.PositiveSmallIntegerField(default=100)
    ammunition_cp = models.PositiveIntegerField("a piece of ammunition (cp)", default=0)
    light_weapon_cp = models.PositiveIntegerField("light weapon (cp)", default=0)
    one_handed_cp = models.PositiveIntegerField("one-handed weapon (cp)", default=0)
    two_handed_cp = models.PositiveIntegerField("two-handed weapon (cp)", default=0)
    light_armor_cp = models.PositiveIntegerField("light armor (cp)", default=0)
    medium_armor_cp = models.PositiveIntegerField("medium armor (cp)", default=0)
    heavy_armor_cp = models.PositiveIntegerField("heavy armor (cp)", default=0)
    shield_cp = models.PositiveIntegerField("shield (cp)", default=0)
    per_pound_cp = models.PositiveIntegerField(
        "a pound (cp)", default=0, help_text="Where no price above applies."
    )
    enchanting_cp = models.PositiveIntegerField("extra for any magic (cp)", default=0)
    weight_percent = models.PositiveSmallIntegerField(default=100)
    extra_hp_thirds = models.PositiveSmallIntegerField("extra hit points, in thirds", default=0)
    hardness = models.PositiveSmallIntegerField(default=0)
    lighter_category = models.BooleanField(default=False, help_text="Armor counts as one category lighter.")
    max_dex_change = models.SmallIntegerField(default=0)
    check_penalty_change = models.SmallIntegerField(default=0, help_text="Replaces the 1 for masterwork.")
    spell_failure_change = models.SmallIntegerField(default=0)


class ItemAbility(Rule):
    applies_to = WordsField(
        words=("melee", "ranged", "thrown", "ammunition", "armor", "shield", "bashing-shield")
    )
    damage_types = WordsField(
        words=("bludgeoning", "piercing", "slashing"),
        help_text="The weapon needs one of these. Empty for any.",
    )
    bonus = models.PositiveSmallIntegerField(default=0, help_text="Priced as this much more enhancement.")
    price_cp = models.PositiveIntegerField("flat price (cp)", default=0)
    weight_lb = models.FloatField("added weight (lb)", default=0, validators=NOT_NEGATIVE)
    damage_steps = models.PositiveSmallIntegerField(
        default=0, help_text="The item hits as if it were this many sizes larger."
    )
    range_ft = models.PositiveSmallIntegerField(
        "range increment (ft)", default=0, help_text="Above 0, it lets a melee weapon be thrown."
    )
    frees_hand = models.BooleanField(default=False, help_text="A shield with it needs no hand.")
    other_keys = WordsField(help_text="Keys that a character file may also use for it.")
    mundane = models.BooleanField(default=False, help_text="Needs no enhancement, like armor spikes.")
    family = models.SlugField(blank=True, db_index=False, help_text="An item takes one ability of a family.")
    caster_level = models.PositiveSmallIntegerField(default=0)
    prerequisites = WordsField(help_text=PREREQUISITES)

    class Meta(Rule.Meta):
        verbose_name_plural = "item abilities"

    def clean(self) -> None:
        refuse(prerequisites=_prerequisites_fault(self.prerequisites))


class Service(Rule):
    """Something that is paid for and leaves no item."""

    price_cp = models.PositiveIntegerField("price (cp)", default=0, help_text="For one unit.")
    unit = models.CharField(max_length=20, default="day", help_text="What it is counted in: day, mile.")
    spell_level = models.PositiveSmallIntegerField(
        null=True, blank=True, validators=[MaxValueValidator(9)],
        help_text="For having a spell of this level cast. The price is then for each caster level.",
    )  # fmt: skip
