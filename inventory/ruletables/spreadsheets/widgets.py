"""How each kind of model field reads from a cell and writes to one."""

import json
import re
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models
from django.db.backends.base.operations import BaseDatabaseOperations
from import_export.widgets import Widget

from inventory.goods.lookup import Index
from inventory.goods.money import format_cp
from inventory.models.fields import WordsField
from inventory.ruletables.spreadsheets.names import folded
from inventory.ruletables.spreadsheets.numbers import read_number, read_price, refuse_mangled
from inventory.ruletables.spreadsheets.refusals import shown

YES = ("yes", "y", "true", "t", "1", "1.0", "x", "on", "✓", "wahr", "vrai", "verdadero")
NO = ("no", "n", "false", "f", "0", "0.0", "off", "-", "falsch", "faux", "falso")
DASHES = ("-", "–", "—")
# What may stand around a number, by a word in its field's name or label.
UNITS = {
    "lb": r" ?(lbs?\.?|pounds?)$",
    "ft": r" ?(ft\.?|feet)$",
    "in": r" ?(in\.?|inches)$",
    "gp": r" ?gp$",
    "percent": r" ?%$",
    "multiplier": r"^[x×] ?",
    "threat": r" ?[-–] ?20$",
}


class Indexes(dict[Any, Index]):
    """By model. Each is read when first needed."""

    def __missing__(self, model: Any) -> Index:
        self[model] = Index(model._meta.verbose_name, model.objects.order_by().values_list("pk", "name"))
        return self[model]


def split_list(text: str) -> list[str]:
    return [" ".join(part.split()) for part in re.split("[,;\n]", text) if part.strip()]


class Text(Widget):  # type: ignore[misc]
    """Also the base of the others, which differ in `read` and `render`."""

    def __init__(self, field: Any, indexes: Indexes) -> None:
        super().__init__()
        self.field, self.indexes = field, indexes

    def read(self, text: str) -> Any:
        return text if isinstance(self.field, models.TextField) else " ".join(text.split())

    def render(self, value: Any, **kwargs: Any) -> Any:
        return "" if value is None else value

    def empty(self) -> Any:
        if self.field.null and self.field.blank:
            return None
        if self.field.blank:
            return "" if self.field.empty_strings_allowed else self.field.get_default()
        if not self.field.has_default() or self.field.primary_key:
            raise ValueError("It cannot be empty.")
        return self.field.get_default()

    def clean(self, value: str, row: Any = None, **kwargs: Any) -> Any:
        if not value:
            return self.empty()
        refuse_mangled(value)
        return self.checked(self.read(value))

    def checked(self, value: Any) -> Any:
        """The field's own validation, which for a reference would cost a query that the Index saves."""
        if self.field.is_relation or (value in self.field.empty_values and self.field.blank):
            return value
        try:
            return self.field.clean(value, None)
        except ValidationError as error:
            raise ValueError(" ".join(message[:300] for message in error.messages)) from error


class Key(Text):
    def read(self, text: str) -> str:
        return text.lower()


class Choice(Text):
    def read(self, text: str) -> Any:
        choices = self.field.flatchoices
        for value, label in choices:
            if folded(text) in (folded(str(value)), folded(str(label))) and not text.startswith("-"):
                return value
        if text in DASHES:
            return self.empty()
        if isinstance(self.field, models.IntegerField) and re.fullmatch(r"[0-9]{1,3}[.,]0+", text):
            return self.read(re.split("[.,]", text)[0])
        raise ValueError(f"{shown(text)} is not one of: {', '.join(str(value) for value, _ in choices)}.")


class Flag(Text):
    def read(self, text: str) -> bool:
        if text.lower() not in YES + NO:
            raise ValueError(f"{shown(text)} is neither yes nor no.")
        return text.lower() in YES

    def render(self, value: Any, **kwargs: Any) -> str:
        return "" if value is None else "yes" if value else "no"


class Number(Text):
    def __init__(self, field: Any, indexes: Indexes) -> None:
        super().__init__(field, indexes)
        words = folded(f"{field.name} {field.verbose_name}".replace("%", "percent")).split("-")
        self.units = "|".join(pattern for word, pattern in UNITS.items() if word in words)

    def read(self, text: str) -> Any:
        if text in DASHES:
            return self.empty()
        whole = isinstance(self.field, models.IntegerField)
        number = read_number(re.sub(self.units, "", text, flags=re.IGNORECASE), whole=whole)
        return int(number) if whole else float(number)

    def checked(self, value: Any) -> Any:
        # SQLite would store numbers that PostgreSQL cannot.
        least, most = BaseDatabaseOperations.integer_field_ranges.get(
            self.field.get_internal_type(), (-(10**9), 10**9)
        )
        if value is not None and not least <= value <= most:
            low, high = self.render(least), self.render(most)
            raise ValueError(f"It cannot be less than {low}." if value < 0 else f"It can be at most {high}.")
        return super().checked(value)

    def render(self, value: Any, **kwargs: Any) -> Any:
        return "" if value is None else int(value) if value % 1 == 0 else value


class Price(Number):
    """Stored in copper. A bare number is gold, unless the heading says otherwise."""

    unit = "gp"

    def read(self, text: str) -> Any:
        return self.empty() if text in DASHES else read_price(text, self.unit)

    def render(self, value: Any, **kwargs: Any) -> str:
        return "" if value is None else format_cp(value)


class Words(Text):
    def empty(self) -> list[str]:
        return []

    def read(self, text: str) -> list[str]:
        known = {folded(word): word for word in self.field.words}
        return [known.get(folded(word), word) for word in split_list(text)]

    def render(self, value: Any, **kwargs: Any) -> str:
        return ", ".join(value)


class Json(Text):
    def empty(self) -> Any:
        return self.field.get_default()

    def read(self, text: str) -> Any:
        try:
            return json.loads(text)
        except (ValueError, RecursionError) as error:
            raise ValueError(f"{shown(text)} is not JSON.") from error

    def render(self, value: Any, **kwargs: Any) -> str:
        return json.dumps(value, ensure_ascii=False)


class Reference(Text):
    def read(self, text: str) -> Any:
        return self.indexes[self.field.related_model].find(text)


class References(Words):
    def read(self, text: str) -> list[str]:
        return sorted({self.indexes[self.field.related_model].find(part) for part in split_list(text)})


def widget_for(field: Any, indexes: Indexes) -> Text:
    kinds: list[tuple[object, type[Text]]] = [
        (field.primary_key, Key),
        (field.many_to_many, References),
        (field.is_relation, Reference),
        (isinstance(field, WordsField), Words),
        (isinstance(field, models.JSONField), Json),
        (field.choices, Choice),
        (isinstance(field, models.BooleanField), Flag),
        (field.name.endswith("_cp"), Price),
        (isinstance(field, models.IntegerField | models.FloatField), Number),
    ]
    return next((kind for fits, kind in kinds if fits), Text)(field, indexes)
