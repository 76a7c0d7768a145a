"""Columns that rule tables share."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.apps import apps
from django.core.exceptions import ValidationError
from django.db import models

from inventory.goods.dice import parse_dice
from inventory.goods.lookup import Index


def labelled(words: Iterable[str]) -> list[tuple[str, str]]:
    return [(word, word.replace("-", " ").capitalize()) for word in words]


def validate_dice(text: str) -> None:
    try:
        parse_dice(text)
    except ValueError as error:
        raise ValidationError(str(error)) from error


class CommaSeparatedField(forms.CharField):
    def prepare_value(self, value: Any) -> Any:
        return ", ".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        return [word.strip() for word in super().clean(value).split(",") if word.strip()]

    def has_changed(self, initial: Any, data: Any) -> bool:
        return super().has_changed(self.prepare_value(initial), data)


class WordsField(models.JSONField):
    """A list of words: ticked off if `words` gives the allowed ones, else typed with commas.

    With `keys_of`, a model's label, each word is a key of that table, and perhaps a colon and a detail.
    """

    def __init__(self, *args: Any, words: Iterable[str] = (), keys_of: str = "", **kwargs: Any) -> None:
        self.words, self.keys_of = tuple(words), keys_of
        self.meanings = dict(words) if isinstance(words, Mapping) else {}
        super().__init__(*args, **{"default": list, "blank": True, **kwargs})

    def clean(self, value: Any, model_instance: models.Model | None) -> Any:
        words = super().clean(value, model_instance)
        return self._as_keys(words) if self.keys_of else words

    def _as_keys(self, words: list[str]) -> list[str]:
        """A name becomes its key."""
        model = apps.get_model(self.keys_of)
        parts = [word.partition(":") for word in words]
        typed = {key for key, _, _ in parts}
        if model.objects.filter(pk__in=typed).count() == len(typed):
            return words
        index = Index(model._meta.verbose_name, model.objects.values_list("pk", "name"))
        keys, faults = [], []
        for key, colon, detail in parts:
            try:
                keys.append(f"{index.find(key)}{colon}{detail.strip()}")
            except ValueError as error:
                faults.append(str(error))
        if faults:
            raise ValidationError(faults[:10])
        return keys

    def validate(self, value: Any, model_instance: models.Model | None) -> None:
        super().validate(value, model_instance)
        if not isinstance(value, list) or not all(isinstance(word, str) for word in value):
            raise ValidationError("Give a list of words.")
        for word in value:
            if self.words and word not in self.words:
                raise ValidationError(f"“{word}” is not one of: {', '.join(self.words)}.")

    def formfield(self, *args: Any, **kwargs: Any) -> forms.Field:
        common: dict[str, Any] = {
            "label": self.verbose_name.capitalize(),
            "help_text": self.help_text,
            "required": not self.blank,
        }
        if self.words:
            # An abbreviation, such as "lg", is spelled out.
            choices = [
                (word, self.meanings.get(word, label) if len(word) <= 2 else label)
                for word, label in labelled(self.words)
            ]
            return forms.MultipleChoiceField(choices=choices, widget=forms.CheckboxSelectMultiple, **common)
        return CommaSeparatedField(widget=forms.Textarea(attrs={"rows": 2}), **common)
