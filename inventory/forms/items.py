"""What users type about items and money. `cleaned` turns a form's first error into a refusal."""

import unicodedata
from collections import Counter
from operator import itemgetter
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from inventory.goods import crafting, money, words
from inventory.goods.catalogue import Catalogue, ItemType
from inventory.goods.fitting import for_nonhumanoid
from inventory.goods.gear import Coins, Gear
from inventory.goods.naming import LONGEST_NAME, fold
from inventory.goods.stacks import LARGEST_STACK, size_matters
from inventory.models.fields import labelled, validate_dice
from inventory.services.keepers import spell_source
from inventory.services.refusals import BadInput

CREATED_KINDS = [
    ("custom-weapon", "Weapon"),
    ("custom-helmet", "Helmet"),
    ("custom-chestpiece", "Chestpiece"),
    ("custom", "Something else"),
]

# A longer family of abilities, such as bane with its foes, is a list to pick one from.
MOST_CHECKBOXES_A_FAMILY = 8
FAMILY = "family_"


def cleaned(form: forms.Form) -> dict[str, Any]:
    for name, errors in form.errors.items():
        raise BadInput(f"{form[name].label}: {errors[0]}" if name in form.fields else str(errors[0]))
    return form.cleaned_data


class NameField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=LONGEST_NAME, **kwargs)

    def to_python(self, value: Any) -> str:
        name = " ".join(unicodedata.normalize("NFC", super().to_python(value) or "").split())
        if any(unicodedata.category(letter) == "Cc" for letter in name):
            raise ValidationError("A name cannot hold control characters.")
        return name if any(letter.isprintable() for letter in fold(name)) else ""


class CountField(forms.IntegerField):
    def __init__(self, *, min_value: int = 1, max_value: int = LARGEST_STACK, **kwargs: Any) -> None:
        super().__init__(min_value=min_value, max_value=max_value, **kwargs)


class CoinsField(forms.CharField):
    def clean(self, value: Any) -> Coins | None:
        text = super().clean(value)
        try:
            return money.parse_coins(text) if text else None
        except ValueError as error:
            raise ValidationError(str(error)) from error


class QuantityForm(forms.Form):
    quantity = CountField(required=False)


class DamageForm(forms.Form):
    points = CountField(label="Damage")


class QuoteForm(forms.Form):
    quoted_cp = CountField(label="Price", min_value=0, max_value=10**30, required=False)


class NameForm(forms.Form):
    name = NameField()


class NotesForm(forms.Form):
    notes = forms.CharField(max_length=words.LONGEST_NOTES, required=False, widget=forms.Textarea)


class StowForm(QuantityForm):
    container = CountField(max_value=2**63, required=False)


class GemsForm(forms.Form):
    gem = forms.CharField(max_length=80)
    quantity = CountField()


class CoinsForm(forms.Form):
    """A typed amount. A bare number counts the chosen coin."""

    amount = forms.CharField()
    coin = forms.ChoiceField(choices=labelled(money.COIN_CP), required=False)

    def coins(self) -> Coins:
        values = cleaned(self)
        try:
            return money.parse_coins(values["amount"], values["coin"] or "gp")
        except ValueError as error:
            raise BadInput(str(error)) from error


class CreateForm(forms.Form):
    type = forms.ChoiceField(label="Kind", choices=CREATED_KINDS)
    name = NameField()
    value = CountField(label="Attack or defense", min_value=0, max_value=100, required=False)
    quantity = CountField(required=False)
    price = CoinsField(required=False)
    weight_lb = forms.FloatField(label="Weight", min_value=0, max_value=100_000, required=False)
    max_hp = CountField(label="Hit points", required=False)
    damage = forms.CharField(label="Damage dice", max_length=12, required=False, validators=[validate_dice])

    def gear(self, size: str) -> Gear:
        values = cleaned(self)
        gear = Gear(
            type=values["type"],
            name=values["name"],
            size=size,
            quantity=values["quantity"] or 1,
            price_cp=values["price"].total_cp if values["price"] else None,
            weight_lb=values["weight_lb"],
            max_hp=values["max_hp"],
        )
        if gear.type == "custom":
            return gear
        if values["value"] is None:
            raise BadInput(
                f"Give {gear.name} {'an attack' if gear.type == 'custom-weapon' else 'a defense'} value."
            )
        if gear.type == "custom-weapon":
            gear.attack, gear.damage = values["value"], values["damage"].replace(" ", "").lower() or None
        else:
            gear.defense = values["value"]
        return gear


class CatalogueItemForm(forms.Form):
    """How one catalogue item is made. It has only the fields that suit the type, and all are optional."""

    def __init__(
        self, catalogue: Catalogue, row: ItemType, size: str, data: Any = None, nonhumanoid: bool = False
    ) -> None:
        super().__init__(data, label_suffix="")
        self.catalogue, self.row, self.size, self.nonhumanoid = catalogue, row, size, nonhumanoid
        self.fields["quantity"] = CountField(initial=row.bundle)
        if size_matters(Gear(type=row.key, name=row.name), catalogue):
            self.fields["size"] = forms.ChoiceField(choices=labelled(words.SIZES), initial=size)
        if row.kind in words.SPELL_ITEMS:
            self.fields["spell"] = forms.CharField(max_length=80, widget=forms.HiddenInput)
            self.fields["caster_level"] = CountField(max_value=20, help_text="Empty for the lowest.")
        if row.charges:
            self.fields["charges"] = CountField(min_value=0, max_value=row.charges, initial=row.charges)
        if row.rating_price_cp:
            self.fields["strength_rating"] = CountField(
                min_value=0, max_value=20, initial=row.strength_rating
            )
        if row.kind in words.ARMS:
            self._add_crafting_fields()
        for field in self.fields.values():
            field.required = False

    def _add_crafting_fields(self) -> None:
        row, catalogue = self.row, self.catalogue
        bonuses = [(bonus, f"+{bonus}") for bonus in range(row.enhancement + 1, crafting.MAX_ENHANCEMENT + 1)]
        self.fields["enhancement"] = forms.TypedChoiceField(choices=[("", "None"), *bonuses], coerce=int)
        materials = [each for each in catalogue.materials.values() if crafting.takes_material(row, each)]
        if choices := [(each.key, each.name) for each in materials if not each.retired]:
            self.fields["material"] = forms.ChoiceField(choices=[("", "Ordinary"), *choices])
        self.fields["masterwork"] = forms.BooleanField()
        offered = (each for each in catalogue.abilities.values() if not each.retired)
        abilities = [each for each in offered if crafting.takes_ability(row, each)]
        sizes = Counter(each.family for each in abilities if each.family)
        long = [family for family, size in sizes.items() if size > MOST_CHECKBOXES_A_FAMILY]
        for family in long:
            choices = sorted(
                ((each.key, each.name) for each in abilities if each.family == family), key=itemgetter(1)
            )
            self.fields[FAMILY + family] = forms.ChoiceField(
                label=family.replace("-", " ").capitalize(), choices=[("", "None"), *choices]
            )
        if choices := [(each.key, each.name) for each in abilities if each.family not in long]:
            self.fields["abilities"] = forms.MultipleChoiceField(
                choices=choices, widget=forms.CheckboxSelectMultiple
            )

    def abilities(self) -> list[str]:
        """Those ticked, and those picked from a family's list."""
        values = cleaned(self)
        picked = [value for name, value in values.items() if name.startswith(FAMILY) and value]
        return [*values.get("abilities", ()), *picked]

    def gear(self) -> Gear:
        given = {name: value for name, value in cleaned(self).items() if value not in (None, "", [])}
        values = {name: value for name, value in given.items() if not name.startswith(FAMILY)}
        values["abilities"] = self.abilities()
        values.setdefault("quantity", self.row.bundle)
        values.setdefault("size", self.size)
        if values.get("charges") == self.row.charges:
            del values["charges"]
        if self.row.kind in words.SPELL_ITEMS:
            try:
                gear = spell_source().item(self.row.kind, values.get("spell", ""), values.get("caster_level"))
            except ValueError as error:
                raise BadInput(str(error)) from error
            gear.quantity, gear.charges = values["quantity"], values.get("charges")
            return gear
        gear = crafting.new_gear(self.catalogue, self.row.key, **values)
        if problems := crafting.crafting_problems(gear, self.catalogue):
            raise BadInput(" ".join(problems))
        gear.name = gear.name[:LONGEST_NAME].rstrip()
        # One of another size is for somebody else.
        return for_nonhumanoid(gear, self.catalogue) if self.nonhumanoid and gear.size == self.size else gear
