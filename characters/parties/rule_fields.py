"""The party page's form fields whose choices come from the rules, each drawn once."""

from dataclasses import asdict
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from characters.parties.forms import StoreForm
from characters.rules.book.rulebook import Rulebook, per_rulebook
from characters.rules.book.variants import Variants
from characters.sheet.variants_form import VariantFields
from inventory.forms.trade import RollForm


@per_rulebook
def merchant_fields(book: Rulebook) -> SafeString:
    labelled = ((field.id_for_label, field.label, field) for field in RollForm(auto_id="open-%s"))
    return format_html_join("", '<label class="visually-hidden" for="{}">{}</label>{}', labelled)


@per_rulebook
def store_field(book: Rulebook, settlement: str | None, closed: bool) -> SafeString:
    form = StoreForm()
    form.initial["store"] = f"size:{settlement}" if settlement else "closed" if closed else "open"
    return SafeString(form["store"])


@lru_cache(maxsize=64)
def variant_fields(chosen: Variants) -> SafeString:
    form = VariantFields(initial=asdict(chosen), auto_id="variant-%s", label_suffix="")
    return render_to_string("characters/variant_fields.html", {"form": form})
