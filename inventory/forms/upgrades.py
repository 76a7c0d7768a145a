"""What an item is to be upgraded to."""

from dataclasses import replace
from typing import Any, cast

from django import forms

from inventory.forms.items import CatalogueItemForm, cleaned
from inventory.goods import qualities, upgrades
from inventory.goods.catalogue import Catalogue
from inventory.goods.gear import Gear
from inventory.goods.money import format_cp

AS_IT_WAS_MADE = ("quantity", "size", "material", "charges")


class UpgradeForm(CatalogueItemForm):
    """Offers only what the item lacks. Whatever is left empty stays as it is."""

    def __init__(self, catalogue: Catalogue, old: Gear, data: Any = None) -> None:
        super().__init__(catalogue, catalogue.type_of(old), old.size, data)
        self.old = old
        for name in AS_IT_WAS_MADE:
            self.fields.pop(name, None)
        if steps := upgrades.steps_up(old, catalogue):
            prices = ((row, format_cp(row.price_cp - self.row.price_cp)) for row in steps)
            choices = [(row.key, f"{row.name} ({price})") for row, price in prices]
            self.fields = {"step": forms.ChoiceField(label="Upgrade to", choices=choices, required=False)}
        else:
            self._offer_what_it_lacks()

    def _offer_what_it_lacks(self) -> None:
        old, catalogue = self.old, self.catalogue
        ends = qualities.ends(old, catalogue)
        if len(ends) > 1:
            choices = [("first", "First"), ("second", "Second")]
            self.fields = {"end": forms.ChoiceField(choices=choices, required=False), **self.fields}
        if qualities.is_masterwork(old, catalogue):
            del self.fields["masterwork"]
        if "strength_rating" in self.fields:
            self.fields["strength_rating"].widget.attrs["placeholder"] = qualities.strength_rating(
                old, catalogue
            )
        least = min(qualities.enhancement(end, catalogue) for end in ends)
        has = set.intersection(*(set(qualities.abilities(end, catalogue)) for end in ends))
        for name, field in self.fields.items():
            if isinstance(field, forms.ChoiceField):
                offered = cast(list[tuple[Any, str]], field.choices)
                if name == "enhancement":
                    field.choices = [("", "As it is"), *(each for each in offered[1:] if each[0] > least)]
                else:
                    field.choices = [each for each in offered if each[0] not in has]

    def gear(self) -> Gear:
        """The item as it would be. Of a series, the next step unless another is chosen."""
        values, old = cleaned(self), self.old
        if "step" in values:
            return replace(old, type=values["step"] or upgrades.steps_up(old, self.catalogue)[0].key)
        second_end = values.get("end") == "second"
        better = upgrades.with_magic(
            old, self.catalogue, values["enhancement"] or 0, self.abilities(), second_end=second_end
        )
        better.masterwork |= values.get("masterwork", False)
        better.strength_rating = max(old.strength_rating, values.get("strength_rating") or 0)
        return better


def upgrade_to(old: Gear, new: Gear) -> list[tuple[str, str]]:
    """The fields that ask for its step, its enhancement bonus, or else the masterwork quality."""
    if new.type != old.type:
        return [("step", new.type)]
    return [("enhancement", str(new.enhancement)) if new.enhancement else ("masterwork", "on")]
