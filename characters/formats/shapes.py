"""Checks that parsed JSON has the expected shape, says where it does not, and describes it as JSON Schema.

A library such as msgspec would refuse `14.0`, `"Male"` and `null`, which files may hold, and its messages
leave out the value, the words that are allowed, or the key.
"""

import json
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any

# Takes a value and its place in the file, such as `items[3].hp`, and returns the value cleaned.
Check = Callable[[Any, str], Any]

# PostgreSQL cannot store NUL, and no encoding can write half of a surrogate pair.
UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


class FileRefused(ValueError):
    """Its message is one line that names the cause."""


@dataclass(frozen=True)
class Shape:
    """A check, and the JSON Schema of what it takes."""

    check: Check
    schema: dict[str, Any]

    def __call__(self, value: Any, where: str) -> Any:
        return self.check(value, where)


def _schema(shape: Check) -> dict[str, Any]:
    return shape.schema if isinstance(shape, Shape) else {}


def _or_null(schema: dict[str, Any]) -> dict[str, Any]:
    if "enum" in schema:
        return schema | {"enum": [*schema["enum"], None]}
    return schema | {"type": [schema["type"], "null"]} if "type" in schema else schema


def quote(value: Any) -> str:
    """A short, printable rendering of a value from a file."""
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    shown = json.dumps(value, ensure_ascii=False)
    shown = "".join(character if character.isprintable() else "?" for character in shown[:61])
    return shown if len(shown) <= 60 else f"{shown[:59]}…"


def wrong(where: str, expected: str, value: Any) -> FileRefused:
    return FileRefused(f"{where} must be {expected}, not {quote(value)}.")


def whole(least: int, most: int) -> Shape:
    def check(value: Any, where: str) -> int:
        # Some programs write 14 as 14.0. `type` rather than `isinstance`, which takes true for 1.
        if type(value) in (int, float) and least <= value <= most and value == int(value):
            return int(value)
        raise wrong(where, f"a whole number from {least:,} to {most:,}", value)

    return Shape(check, {"type": "integer", "minimum": least, "maximum": most})


def number(least: int, most: int) -> Shape:
    def check(value: Any, where: str) -> float:
        if type(value) in (int, float) and least <= value <= most:
            return float(value)
        raise wrong(where, f"a number from {least:,} to {most:,}", value)

    return Shape(check, {"type": "number", "minimum": least, "maximum": most})


def _flag(value: Any, where: str) -> bool:
    if not isinstance(value, bool):
        raise wrong(where, "true or false", value)
    return value


flag = Shape(_flag, {"type": "boolean"})


def text(longest: int, *, blank: bool = True) -> Shape:
    def check(value: Any, where: str) -> str:
        if not isinstance(value, str):
            raise wrong(where, "text", value)
        if len(value) > longest:
            raise FileRefused(f"{where} has {len(value):,} characters, and the most is {longest:,}.")
        if found := UNSTORABLE.search(value):
            name = "a NUL character" if found[0] == "\x00" else "half of a surrogate pair"
            raise FileRefused(f"{where} holds {name}, which is not text.")
        if not blank and not value.strip():
            raise FileRefused(f"{where} is empty.")
        return value

    return Shape(check, {"type": "string", "maxLength": longest} | ({} if blank else {"pattern": r"\S"}))


def one_of(words: Collection[str], *, blank: bool = False) -> Shape:
    """In any letter case. With `blank`, empty text is the same as null."""

    def check(value: Any, where: str) -> str | None:
        if blank and value == "":
            return None
        if isinstance(value, str) and value.strip().lower() in words:
            return value.strip().lower()
        raise wrong(where, f"one of {', '.join(words)}", value)

    return Shape(check, {"enum": [*words, ""] if blank else [*words]})


def list_of(entry: Check, most: int) -> Shape:
    def check(value: Any, where: str) -> list[Any]:
        if not isinstance(value, list):
            raise wrong(where, "a list", value)
        if len(value) > most:
            raise FileRefused(f"{where} has {len(value):,} entries, and the most is {most:,}.")
        return [entry(each, f"{where}[{index}]") for index, each in enumerate(value)]

    return Shape(check, {"type": "array", "maxItems": most, "items": _schema(entry)})


def mapping(key: Check, entry: Check, most: int) -> Shape:
    def check(value: Any, where: str) -> dict[str, Any]:
        if not isinstance(value, dict):
            raise wrong(where, "an object", value)
        if len(value) > most:
            raise FileRefused(f"{where} has {len(value):,} entries, and the most is {most:,}.")
        return {
            key(name, f"A key in {where}"): entry(each, f"{where}[{quote(name)}]")
            for name, each in value.items()
        }

    parts = {"propertyNames": _schema(key), "additionalProperties": _schema(entry)}
    return Shape(check, {"type": "object", "maxProperties": most, **parts})


def record(fields: Mapping[str, Check], required: Collection[str] = ()) -> Shape:
    """Null is the same as leaving a field out. Other fields are skipped: other programs may add their own."""

    def check(value: Any, where: str) -> dict[str, Any]:
        if not isinstance(value, dict):
            raise wrong(where, "an object", value)
        cleaned = {}
        for name, shape in fields.items():
            place = f"{where}.{name}" if where else name
            if value.get(name) is None:
                if name in required:
                    raise FileRefused(f"{place} is missing.")
            elif (field := shape(value[name], place)) is not None:
                cleaned[name] = field
        return cleaned

    properties = {
        name: _schema(shape) if name in required else _or_null(_schema(shape))
        for name, shape in fields.items()
    }
    return Shape(check, {"type": "object", "required": list(required), "properties": properties})
