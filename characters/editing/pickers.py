"""A list to pick from: what is legal first, then the rest with the reason. Anything on it can be picked."""

from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import quote, unquote

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from inventory.goods.personal import is_personal

NOTHING = "—"


def encode(*keys: str) -> str:
    """As a form value. An imported key can hold any text, and must come back unchanged."""
    return " ".join(quote(key, safe="") for key in keys)


def decode(value: str) -> list[str]:
    return [unquote(part) for part in value.split()]


def decode_all(values: Iterable[str]) -> list[str]:
    return [key for value in values for key in decode(value)]


@dataclass(frozen=True, slots=True)
class Option:
    value: str
    name: str
    why_not: str = ""
    summary: str = ""

    @property
    def label(self) -> str:
        name = f"{self.name} (personal)" if is_personal(self.value.partition(" ")[0]) else self.name
        return f"{name}: {self.why_not}" if self.why_not else name


def unknown(key: str) -> Option:
    return Option(encode(key), key, "is not in this site's rules")


def legal_first(options: Iterable[Option]) -> list[Option]:
    return sorted(options, key=lambda option: (bool(option.why_not), option.name.casefold()))


@dataclass(slots=True)
class Picker:
    name: str
    label: str
    options: list[Option]
    value: str = ""

    @property
    def chosen(self) -> Option | None:
        return next((option for option in self.options if option.value == self.value), None)

    def html_options(self) -> SafeString:
        """Drawn here because a page can hold thousands, and a template takes ten times as long."""
        options = legal_first(self.options)
        legal = self._html(option for option in options if not option.why_not)
        others = self._html(option for option in options if option.why_not)
        rest = format_html('<optgroup label="Against the rules">{}</optgroup>', others) if others else ""
        return format_html('<option value="">{}</option>{}{}', NOTHING, legal, rest)

    def _html(self, options: Iterable[Option]) -> SafeString:
        rows = (
            (
                option.value,
                " selected" * (option.value == self.value),
                option.label,
            )
            for option in options
        )
        return format_html_join("", '<option value="{}"{}>{}</option>', rows)
