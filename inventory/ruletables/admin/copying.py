"""“Copy as new”: a rule and its child rows under another key."""

from copy import copy
from typing import Any, TypeVar

from django import forms
from django.core.exceptions import ValidationError

from inventory.models.base import Rule, RuleData, random_key
from inventory.models.checks import NamesOnOffer
from inventory.ruletables.admin.fields import key_for
from inventory.ruletables.shipped.rows import tables

RowT = TypeVar("RowT", bound=RuleData)


def duplicate(row: RowT, key: str, **changes: Any) -> RowT:
    """Saves one row again under a new key, with its many-to-many links."""
    twin = copy(row)
    twin.pk, twin._state.adding = key, True
    for name, value in changes.items():
        setattr(twin, name, value)
    twin.save(force_insert=True)
    for link in row._meta.many_to_many:
        getattr(twin, link.name).set(getattr(row, link.name).all())
    return twin


def copy_rule(rule: Rule, key: str, name: str) -> Rule:
    twin = duplicate(rule, key, name=name, retired=False)
    for table in tables().values():
        for place, owner in enumerate(table.owners):
            if table.targets[owner] == rule._meta.label_lower:
                # A row belongs to its first owner: a spell's level is the spell's, not the class's.
                own = {owner: rule.pk} | dict.fromkeys(table.owners[:place])
                stem = random_key()
                # Child rows are read in the order of their keys, which the copies keep.
                for number, child in enumerate(sorted(table.model.objects.filter(**own), key=_key)):
                    duplicate(child, f"{stem}/{number:04}", **{owner: twin})
    return twin


def _key(row: RuleData) -> str:
    return str(row.pk)


class CopyForm(forms.Form):
    name = forms.CharField(max_length=100)
    key = forms.CharField(
        required=False, help_text="It never changes. Leave it empty to have it made from the name."
    )

    def __init__(self, model: type[Rule], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.model = model

    def clean_key(self) -> str:
        key: str = self.cleaned_data["key"] or key_for(self.cleaned_data.get("name", ""))
        if "name" in self.cleaned_data:
            self.model._meta.pk.clean(key, None)
            if self.model.objects.filter(pk=key).exists():
                raise ValidationError(f"The key “{key}” is taken. Choose another name or key.")
            if fault := NamesOnOffer(self.model).fault(key, self.cleaned_data["name"]):
                self.add_error("name", fault)
        return key
