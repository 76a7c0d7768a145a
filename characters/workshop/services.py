"""What a service, a spell or anything else that leaves no item costs."""

from typing import Any

from django import forms

from characters.rules.book.rulebook import Rulebook
from characters.rules.spell_items import spell_item
from inventory.forms.items import CoinsField, CountField, NameField, QuoteForm, cleaned
from inventory.goods.lookup import Index
from inventory.goods.phrases import uncapitalized
from inventory.models import Service
from inventory.services.refusals import BadInput

# A spell whose components bring it above this is not generally for hire.
RARE_ABOVE_CP = 3000_00


class ServiceForm(QuoteForm):
    service = forms.CharField(max_length=80, widget=forms.HiddenInput)
    count = CountField(label="How many")

    def chosen(self) -> Service:
        found = Service.objects.filter(pk=cleaned(self)["service"], retired=False).first()
        if found is None:
            raise BadInput("There is no such service.")
        return found


class OtherCostForm(forms.Form):
    what = NameField(label="For")
    amount = CoinsField()


class CastingForm(forms.Form):
    spell = forms.CharField(max_length=100, widget=forms.TextInput(attrs={"list": "spell-names"}))
    caster_level = CountField(max_value=20, required=False, help_text="Empty for the lowest.")

    def __init__(self, book: Rulebook, data: Any = None) -> None:
        super().__init__(data, label_suffix="")
        self.book = book

    def priced(self) -> tuple[str, int]:
        """Words for it, and its price with any material and XP components."""
        values, book = cleaned(self), self.book
        try:
            key = Index("spell", ((key, row.name) for key, row in book.spells.items())).find(values["spell"])
            usual = spell_item(book, "scroll", key)  # the same caster would write a scroll of it
        except ValueError as error:
            raise BadInput(str(error)) from error
        name, level = book.spells[key].name, values["caster_level"] or usual.caster_level
        if level < usual.caster_level:
            raise BadInput(f"{name} takes a caster level of at least {usual.caster_level}.")
        service = Service.objects.filter(spell_level=usual.spell_level, retired=False).order_by("pk").first()
        if service is None:
            raise BadInput(f"Nobody casts spells of level {usual.spell_level} for pay.")
        what = f"a casting of {uncapitalized(name)} at caster level {level}"
        return what, service.price_cp * level + usual.component_cost_cp
