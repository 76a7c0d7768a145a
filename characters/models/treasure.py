"""The tables that hoards are rolled on. `characters.generator.hoards` does the rolling."""

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from characters.rules.book.treasure import HIGHEST_ENCOUNTER as HIGHEST_ENCOUNTER
from inventory.goods import words
from inventory.goods.crafting import MAX_ENHANCEMENT
from inventory.goods.money import COIN_NAMES
from inventory.models.base import Rule
from inventory.models.checks import refuse
from inventory.models.fields import WordsField, validate_dice

ENCOUNTER = [MinValueValidator(1), MaxValueValidator(HIGHEST_ENCOUNTER)]
MULTIPLIER = [MinValueValidator(1), MaxValueValidator(100_000)]


class TreasureTable(Rule):
    level = models.PositiveSmallIntegerField(
        "encounter level", null=True, blank=True, validators=ENCOUNTER,
        help_text="A hoard of this level rolls once on it. Empty if only other tables lead here.",
    )  # fmt: skip
    last_level = models.PositiveSmallIntegerField(
        "up to level", null=True, blank=True, validators=ENCOUNTER, help_text="If it serves several levels."
    )

    class Meta(Rule.Meta):
        ordering = ["key"]

    def clean(self) -> None:
        backwards = self.last_level is not None and self.last_level < (self.level or HIGHEST_ENCOUNTER + 1)
        refuse(last_level="This needs an encounter level at or below it." if backwards else "")

    def serves(self, level: int) -> bool:
        return self.level is not None and self.level <= level <= (self.last_level or self.level)


class TreasureResult(Rule):
    """One line of a table. It gives coins, an item, special items by price, further rolls, or nothing."""

    table = models.ForeignKey(TreasureTable, models.CASCADE, related_name="results")
    weight = models.PositiveSmallIntegerField(
        default=1,
        help_text="How often it comes up, against its table's other results. Those shipped total 100.",
    )
    amount = models.CharField(
        max_length=12, default="1", validators=[validate_dice], help_text="Dice for how many: 2d8, or just 1."
    )
    multiplier = models.PositiveIntegerField("times", default=1, validators=MULTIPLIER)

    coin = models.CharField(max_length=2, blank=True, choices=list(COIN_NAMES.items()))
    roll_on = models.ForeignKey(
        TreasureTable, models.PROTECT, null=True, blank=True, related_name="entrances"
    )
    item = models.ForeignKey("inventory.ItemType", models.CASCADE, null=True, blank=True, related_name="+")
    kinds = WordsField(
        words=words.KINDS, help_text="Any magic or specific item of these kinds that the store sells."
    )
    least_cp = models.PositiveIntegerField("lowest price (cp)", default=0)
    most_cp = models.PositiveIntegerField(
        "highest price (cp)", null=True, blank=True,
        help_text="Empty for no limit. It also limits what a special ability may bring the price to.",
    )  # fmt: skip

    # These also shape whatever `roll_on` gives.
    masterwork = models.BooleanField(default=False)
    enhancement = models.PositiveSmallIntegerField(default=0, validators=[MaxValueValidator(MAX_ENHANCEMENT)])
    special_ability = models.BooleanField(
        default=False, help_text="Adds a random one that the item can take."
    )
    strength_rating = models.PositiveSmallIntegerField(default=0, validators=[MaxValueValidator(20)])
    small_percent = models.PositiveSmallIntegerField(
        "Small (%)", default=0, validators=[MaxValueValidator(100)], help_text="The rest are Medium."
    )
    worth = models.CharField(
        "worth (gp)", max_length=12, blank=True, validators=[validate_dice],
        help_text="Dice for a price of its own, as an art object has.",
    )  # fmt: skip
    worth_multiplier = models.PositiveIntegerField("worth times", default=1, validators=MULTIPLIER)
    names = WordsField(help_text="The item takes one of these names, separated by commas.")

    class Meta(Rule.Meta):
        ordering = ["key"]

    def clean(self) -> None:
        given = [name for name in ("coin", "roll_on_id", "item_id", "kinds") if getattr(self, name)]
        only_one = "Choose only one of a coin, a table to roll on, an item and kinds."
        backwards = self.most_cp is not None and self.most_cp < (self.least_cp or 0)
        refuse(
            **{name.removesuffix("_id"): only_one for name in given[1:]},
            most_cp="This is below the lowest price." if backwards else "",
        )
