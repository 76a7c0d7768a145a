"""Effects and prerequisites, inline on their rule. All rows share the long lists, which a page has once."""

from dataclasses import fields
from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.widgets import AutocompleteSelect
from django.forms.models import BaseInlineFormSet
from django.utils.html import escape

from characters.admin import pick_lists
from characters.models import Effect, Prerequisite
from characters.rules.book import tables, vocabulary
from characters.rules.book.describe import describe_effect
from characters.rules.book.rulebook import Rulebook
from characters.storage.rulebook import current_rulebook
from inventory.ruletables.admin.base import RuleFormSet, RuleInline, group
from inventory.ruletables.admin.fields import RuleForm


class TargetSelect(forms.Select):
    """Each option tells the script which operations fit it, and which list qualifies it."""

    def create_option(self, name: str, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *args, **kwargs)
        if target := vocabulary.TARGETS.get(value):
            option["attrs"]["data-operations"] = " ".join(target.operations)
            option["attrs"]["data-list"] = target.qualifier
            option["attrs"]["data-optional"] = target.optional
        return option


class TargetWidget(forms.MultiWidget):
    def __init__(self) -> None:
        names = [("", "---------"), *((name, target.label) for name, target in vocabulary.TARGETS.items())]
        which = forms.TextInput({"aria-label": "Which one", "autocomplete": "off"})
        super().__init__({"": TargetSelect(choices=names), "qualifier": which})

    def id_for_label(self, id_: str) -> str:
        return f"{id_}_0"

    def decompress(self, value: str | None) -> list[str]:
        name, _, qualifier = (value or "").partition(":")
        return [name, qualifier]

    def value_from_datadict(self, data: Any, files: Any, name: str) -> Any:
        parts = super().value_from_datadict(data, files, name)
        return ":".join(part.strip() for part in parts if part and part.strip())


class TagsWidget(forms.SelectMultiple):
    """Carries only the chosen tags. The script adds the others from the shared list."""

    @property
    def media(self) -> forms.Media:
        select2: forms.Media = AutocompleteSelect(Effect._meta.get_field("race"), admin.site).media
        return select2 + forms.Media(js=["admin/js/jquery.init.js", "js/admin.js"])

    def optgroups(self, name: str, value: Any, attrs: Any = None) -> Any:
        return [(None, [self.create_option(name, tag, tag, True, 0) for tag in value], 0)]


class TagsField(forms.MultipleChoiceField):
    widget = TagsWidget({"class": "tags"})

    def valid_value(self, value: str) -> bool:
        """The model knows the tags, its own rule's included."""
        return True


class EffectForm(RuleForm):
    when = TagsField(label="Only while", required=False, help_text="All of these hold. Empty for always.")

    class Meta:
        widgets = {"target": TargetWidget}

    def __init__(self, *args: Any, book: Rulebook, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if "target" in self.fields and not self.instance._state.adding:
            values = {field.name: getattr(self.instance, field.name) for field in fields(tables.Effect)}
            values["when"] = tuple(values["when"])
            self.fields["target"].help_text = escape(describe_effect(book, tables.Effect(**values)))


class EffectFormSet(BaseInlineFormSet):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        self.book = current_rulebook()
        super().__init__(*args, **kwargs, form_kwargs={"book": self.book})

    def pick_lists(self) -> pick_lists.PickLists:
        return pick_lists.for_effects(self.book)


class EffectInline(RuleInline):
    model = Effect
    form = EffectForm
    formset = EffectFormSet
    template = admin.StackedInline.template
    fieldsets = [
        group(None, "target", ("operation", "amount", "bonus_type"), ("when", "text")),
        group(
            "Grows with level or an ability",
            ("per", "start", "every"),
            ("ability", "positive_only", "capped", "maximum"),
            note="For +1 at 4th level and every four after: amount 1, first step at 4, then every 4.",
            folded=True,
        ),
    ]


class SynergyInline(EffectInline):
    verbose_name = "synergy"
    verbose_name_plural = "synergies: effects that start at 5 ranks"


class PrerequisiteFormSet(RuleFormSet):
    def pick_lists(self) -> pick_lists.PickLists:
        return pick_lists.for_prerequisites(current_rulebook())


class PrerequisiteInline(RuleInline):
    model = Prerequisite
    formset = PrerequisiteFormSet
    fields = ["kind", "subject", "minimum", "count"]
