"""Columns that rule tables share."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db import models

from inventory.goods.dice import parse_dice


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
    """A list of words: ticked off if `words` gives the allowed ones, else typed with commas."""

    def __init__(self, *args: Any, words: Iterable[str] = (), **kwargs: Any) -> None:
        self.words = tuple(words)
        super().__init__(*args, **{"default": list, "blank": True, **kwargs})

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
            choices = labelled(self.words)
            return forms.MultipleChoiceField(choices=choices, widget=forms.CheckboxSelectMultiple, **common)
        return CommaSeparatedField(widget=forms.Textarea(attrs={"rows": 2}), **common)
