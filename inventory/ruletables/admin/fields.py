"""Form fields and widgets that every rule table's admin uses."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache
from typing import Any

from django import forms
from django.contrib.admin.widgets import AutocompleteSelect, AutocompleteSelectMultiple
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from inventory.goods.money import format_cp
from inventory.models.base import Rule
from inventory.models.checks import NamesOnOffer
from inventory.ruletables.spreadsheets.numbers import read_price

# What PostgreSQL's columns hold. SQLite would take more, and the rules could then not move over.
LARGEST_SMALL = 32_767
LARGEST = 2_147_483_647


def key_for(name: str) -> str:
    plain = unicodedata.normalize("NFKD", name.replace("'", "")).encode("ascii", "ignore").decode()
    return re.sub(r"[^a-z0-9]+", "-", plain.lower())[:80].strip("-")


def choice_label(rule: Rule) -> str:
    """With the key where it says more than the name, since several classes have a "Bonus feat"."""
    notes = [rule.key] * (sorted(rule.key.split("-")) != sorted(key_for(rule.name).split("-")))
    notes += ["retired"] * rule.retired
    return f"{rule.name} ({', '.join(notes)})" if notes else rule.name


class MoneyField(forms.CharField):
    """Copper in the database, "1,500 gp" on the page."""

    def prepare_value(self, value: Any) -> Any:
        return format_cp(value) if isinstance(value, int) else value

    def to_python(self, value: Any) -> Any:
        if isinstance(value, int):
            return value
        if not (text := super().to_python(value)):
            return None
        try:
            amount = read_price(text, "gp")
        except ValueError as error:
            raise ValidationError(str(error)) from error
        if amount > LARGEST:
            raise ValidationError(f"A price can be at most {format_cp(LARGEST)}.")
        return amount


class RuleSelect(AutocompleteSelect):
    """Django's widget looks up its chosen row by itself, which is a query for each row of an inline."""

    def __init__(self, field: Any, admin_site: Any) -> None:
        super().__init__(field, admin_site)
        rules = field.related_model.objects.only("name", "retired")
        # Each form gets a shallow copy of the widget, so they share this.
        self.labels: Callable[[], dict[str, str]] = cache(
            lambda: {rule.key: choice_label(rule) for rule in rules}
        )

    def optgroups(self, name: str, value: Any, attrs: Any = None) -> Any:
        chosen = [(key, self.labels()[key]) for key in value if key and key in self.labels()]
        options = [self.create_option(name, key, label, bool(key), 0) for key, label in [("", ""), *chosen]]
        return [(None, options, 0)]


class RuleSelectMultiple(AutocompleteSelectMultiple):
    def optgroups(self, name: str, value: Any, attrs: Any = None) -> Any:
        # A refused form looks up the keys that it was sent, and PostgreSQL takes no NUL.
        return super().optgroups(name, [key for key in value if "\0" not in key], attrs)


def column_label(field: Any) -> str:
    label = str(field.verbose_name).removesuffix(" (cp)").removesuffix(" cp")
    return label[0].upper() + label[1:]


class RuleFields:
    """For a ModelAdmin or an inline: prices in coin, autocomplete for references, bounded numbers."""

    model: Any
    admin_site: Any

    def get_autocomplete_fields(self, request: Any) -> list[str]:
        return [field.name for field in self.model._meta.many_to_many]

    def formfield_for_dbfield(self, db_field: Any, request: Any, **kwargs: Any) -> Any:
        if db_field.name.endswith("_cp"):
            return MoneyField(
                label=column_label(db_field),
                help_text=db_field.help_text,
                initial=db_field.get_default(),
                required=not db_field.blank,
            )
        if db_field.many_to_one:
            kwargs["widget"] = RuleSelect(db_field, self.admin_site)
        elif db_field.many_to_many:
            kwargs["widget"] = RuleSelectMultiple(db_field, self.admin_site)
        elif isinstance(db_field, models.TextField):
            kwargs["widget"] = forms.Textarea(attrs={"rows": 2})
        elif isinstance(db_field, models.CharField) and not db_field.choices:
            kwargs.setdefault("widget", forms.TextInput({"size": min(db_field.max_length or 32, 32)}))
        elif isinstance(db_field, models.IntegerField | models.FloatField) and not db_field.choices:
            most = LARGEST_SMALL if isinstance(db_field, models.SmallIntegerField) else LARGEST
            kwargs["validators"] = [MinValueValidator(-most), MaxValueValidator(most)]
        field = super().formfield_for_dbfield(db_field, request, **kwargs)  # type: ignore[misc]
        if db_field.is_relation and field:
            field.label_from_instance = choice_label
            field.widget.can_delete_related = field.widget.can_view_related = False
        return field


class RuleForm(forms.ModelForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if "key" in self.fields:
            self.fields["key"].required = False

    def clean(self) -> dict[str, Any]:
        super().clean()
        values = self.cleaned_data
        if values.get("key") == "":
            values["key"] = key_for(values.get("name", ""))
            if not values["key"]:
                self.add_error("key", "Give a key of lower-case letters, digits and hyphens.")
        renamed = {"name", "retired"} & set(self.changed_data) and "name" in values
        if isinstance(self.instance, Rule) and renamed and not values.get("retired"):
            key = values.get("key", self.instance.key)
            if fault := NamesOnOffer(type(self.instance)).fault(key, values["name"]):
                self.add_error("name", fault)
        for name, field in self.fields.items():
            # Ticks come back in the order of their boxes, which must not count as an edit.
            untouched = name in values and name in self.initial and name not in self.changed_data
            if untouched and isinstance(field, forms.MultipleChoiceField):
                values[name] = self.initial[name]
        return values
