"""A table's variants, as a character's owner or a game master chooses them."""

from django import forms

from characters.rules.book import variants as rules
from characters.rules.book.variants import Variants
from characters.sheet.forms import whole_number


class VariantFields(forms.Form):
    point_buy = whole_number("The point-buy total", 0, rules.MOST_POINTS, required=False)
    hit_points = forms.ChoiceField(label="Hit points after 1st level", choices=rules.HIT_POINTS)
    fractional = forms.TypedChoiceField(
        label="Base attack and saves",
        choices={False: "By the tables", True: "Fractional"},
        coerce=lambda sent: sent == "True",
    )
    xp_penalty = forms.ChoiceField(label="Multiclass XP penalty", choices=rules.XP_PENALTY)
    extra_feats = whole_number("Extra feats", 0, rules.MOST_EXTRA_FEATS, required=False)

    point_buy.label, extra_feats.label = "Point buy", "Extra feats at 1st level"
    point_buy.help_text = "A total that the scores must keep to. Leave it empty if they may be rolled."
    point_buy.widget.attrs["list"] = "point-totals"
    offered_points = rules.OFFERED_POINTS

    def variants(self) -> Variants:
        """Of a valid form."""
        values = {name: self.cleaned_data[name] for name in VariantFields.base_fields}
        values["extra_feats"] = values["extra_feats"] or 0
        return Variants(**values)
