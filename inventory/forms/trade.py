"""What users choose in the store and in a trade."""

from itertools import zip_longest
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.http import QueryDict

from inventory.forms.items import (
    FAMILY,
    CatalogueItemForm,
    CoinsField,
    CountField,
    QuantityForm,
    QuoteForm,
    cleaned,
)
from inventory.goods import words
from inventory.goods.catalogue import Catalogue
from inventory.goods.crafting import MAX_ENHANCEMENT
from inventory.goods.gear import Coins, Gear, WeaponEnd
from inventory.models import MerchantKind, SettlementSize
from inventory.models.fields import labelled
from inventory.services.refusals import BadInput
from inventory.services.store import is_sold
from inventory.services.swapping import Pick

MOST_PICKS = 30
BONUSES = range(1, MAX_ENHANCEMENT + 1)
SOLD_KINDS = [kind for kind in words.KINDS if kind not in ("art", "custom")]


class StoreFilters(forms.Form):
    kind = forms.ChoiceField(choices=[("", "Every kind"), *labelled(SOLD_KINDS)], required=False)
    least = CoinsField(label="Lowest price", required=False)
    most = CoinsField(label="Highest price", required=False)
    affordable = forms.BooleanField(required=False)
    usable = forms.BooleanField(required=False)
    order = forms.ChoiceField(
        choices=[("", "Best match"), ("cheap", "Cheapest first"), ("dear", "Dearest first")], required=False
    )


class OrderForm(CatalogueItemForm):
    """Something from the store: new, so fully charged."""

    def __init__(self, catalogue: Catalogue, size: str, data: QueryDict, nonhumanoid: bool = False) -> None:
        row = catalogue.types.get(data.get("type", ""))
        if row is None or not is_sold(row):
            raise BadInput("The store does not sell that.")
        super().__init__(catalogue, row, size, data.copy(), nonhumanoid)
        self.auto_id = "order-%s"
        self.fields.pop("charges", None)
        if "double" in row.traits and not row.magic:
            choices = [("", "No magic"), ("same", "The same magic"), *((f"{n}", f"+{n}") for n in BONUSES)]
            self.fields["other_end"] = forms.ChoiceField(choices=choices, required=False)
        for name, field in self.fields.items():
            if field.initial is not None and name not in data:
                self.data[name] = str(field.initial)  # type: ignore[index]

    def gear(self) -> Gear:
        values = cleaned(self)
        if other := values.get("other_end"):
            same = other == "same"
            values["other_end"] = WeaponEnd(
                enhancement=(values["enhancement"] or 0) if same else int(other),
                material=values.get("material") or None,
                abilities=tuple(self.abilities()) if same else (),
            )
        return super().gear()

    def chosen(self) -> list[tuple[str, str]]:
        """To send along with Buy."""
        data: Any = self.data
        return [(name, value) for name in ("type", *self.fields) for value in data.getlist(name)]


def order_for(catalogue: Catalogue, gear: Gear) -> list[tuple[str, str]]:
    """The fields that order one like this."""
    fields = OrderForm(catalogue, gear.size, QueryDict(urlencode({"type": gear.type}))).fields
    made = {
        "enhancement": gear.enhancement,
        "masterwork": gear.masterwork and "on",
        "material": gear.material,
        "strength_rating": gear.strength_rating,
    }
    order = [("type", gear.type), *((name, str(value)) for name, value in made.items() if value)]
    for key in filter(catalogue.abilities.__contains__, gear.abilities):
        family = FAMILY + catalogue.abilities[key].family
        order.append((family if family in fields else "abilities", key))
    return order


class DealForm(QuantityForm, QuoteForm):
    pass


class RollForm(forms.Form):
    kind = forms.ModelChoiceField(MerchantKind.objects.filter(retired=False), empty_label=None)
    settlement = forms.ModelChoiceField(
        SettlementSize.objects.filter(retired=False).order_by("price_limit_cp", "pk"), empty_label=None
    )


class _PickForm(QuantityForm):
    item = CountField(max_value=2**63)


class _CoinsForm(forms.Form):
    coins = CoinsField(required=False)


def typed_picks(data: QueryDict, side: str) -> list[tuple[str, str]]:
    """Each picked item of a side, "give" or "get", with its count, as typed."""
    rows = zip_longest(data.getlist(side), data.getlist(f"{side}_count"), fillvalue="")
    return [(item, count) for item, count in rows if item]


def read_side(data: QueryDict, side: str) -> tuple[list[Pick], Coins]:
    rows = typed_picks(data, side)
    if len(rows) > MOST_PICKS:
        raise BadInput(f"A trade takes at most {MOST_PICKS} items a side. Put more in a container.")
    picks = [cleaned(_PickForm({"item": item, "quantity": count})) for item, count in rows]
    coins = cleaned(_CoinsForm({"coins": data.get(f"{side}_coins")}))["coins"]
    return [(pick["item"], pick["quantity"]) for pick in picks], coins or Coins()
