"""What users type on the party pages."""

from django import forms
from django.core.validators import MaxLengthValidator
from django.http import QueryDict

from characters.models.treasure import HIGHEST_ENCOUNTER
from characters.parties.notes import LONGEST_NOTE
from characters.rules.playing.play import MOST_XP
from inventory.forms.items import CoinsField, CountField, NameField, cleaned
from inventory.goods.gear import Coins
from inventory.goods.money import format_cp
from inventory.models import SettlementSize
from inventory.services.refusals import BadInput

LONGEST_PARTY_NAME = 60


class PartyForm(forms.Form):
    name = NameField(
        validators=[MaxLengthValidator(LONGEST_PARTY_NAME)],
        error_messages={"required": "Give the party a name."},
    )


class NoteForm(forms.Form):
    text = forms.CharField(label="Note", max_length=LONGEST_NOTE)
    secret = forms.BooleanField(required=False)


class StoreForm(forms.Form):
    """Gives "open", "closed", or the key of a settlement size after "size:"."""

    store = forms.ChoiceField()

    def __init__(self, data: QueryDict | None = None) -> None:
        super().__init__(data, auto_id="party-%s")
        sizes = SettlementSize.objects.filter(retired=False).order_by("price_limit_cp", "pk")
        caps = {f"size:{size.key}": f"{size.name}: up to {format_cp(size.price_limit_cp)}" for size in sizes}
        choices = {"open": "Sells everything", **caps, "closed": "Closed"}
        self.fields["store"] = forms.ChoiceField(label="The store", choices=choices)


class HoardForm(forms.Form):
    level = CountField(label="Encounter level", max_value=HIGHEST_ENCOUNTER)


class AmountForm(forms.Form):
    amount = CoinsField()

    def coins(self) -> Coins:
        coins: Coins = cleaned(self)["amount"]
        if not coins.total_cp:
            raise BadInput("Enter an amount above 0.")
        return coins


class XpForm(forms.Form):
    xp = CountField(label="XP", min_value=-MOST_XP, max_value=MOST_XP)
    shared = forms.BooleanField(required=False)

    def each(self, count: int) -> int:
        """Rounded toward 0, as the game rounds."""
        values = cleaned(self)
        each = int(values["xp"] / count) if values["shared"] else values["xp"]
        if not each:
            raise BadInput("That comes to 0 XP each.")
        return each
