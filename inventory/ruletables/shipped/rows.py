"""Rule rows as plain values, read alike from the fixtures, from the tables and from the last sync."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import models

from inventory.models import ShippedRow
from inventory.models.base import Rule
from inventory.ruletables.cache import rule_models


class BadFixture(Exception):
    pass


class RowId(NamedTuple):
    table: str
    key: str

    def __str__(self) -> str:
        return f"{tables()[self.table].model._meta.verbose_name} “{self.key}”"


# By field name. A reference is a key, and a many-to-many field is a sorted list of keys.
Values = dict[str, Any]
Rows = dict[RowId, Values]


@dataclass(frozen=True)
class Table:
    model: Any
    columns: dict[str, Any]
    links: dict[str, Any]
    # Each column or link that refers to other rows, and their table.
    targets: dict[str, str]
    # The columns through which a child row can belong to a rule. The first that is filled counts.
    owners: tuple[str, ...]

    def defaults(self) -> Values:
        columns = {name: _plain(field, field.get_default()) for name, field in self.columns.items()}
        return columns | {name: [] for name in self.links}

    @cached_property
    def member_of(self) -> list[str]:
        """The columns that put a rule on another's own list, as a feature is among a group's options."""
        related = (name for name in self.targets if name in self.columns and issubclass(self.model, Rule))
        return [
            name for name in related if self.columns[name].null and not self.columns[name].remote_field.hidden
        ]

    def link_table(self, name: str) -> tuple[Any, str, str]:
        """A many-to-many field's model, its column for this table, and its column for the other."""
        link = self.links[name]
        return link.remote_field.through, f"{link.m2m_field_name()}_id", f"{link.m2m_reverse_field_name()}_id"


@cache
def tables() -> dict[str, Table]:
    found = {}
    for model in rule_models():
        columns: dict[str, Any] = {f.name: f for f in model._meta.concrete_fields if not f.primary_key}
        links: dict[str, Any] = {field.name: field for field in model._meta.many_to_many}
        related = {name: field for name, field in (columns | links).items() if field.is_relation}
        targets = {name: field.related_model._meta.label_lower for name, field in related.items()}
        cascading = (
            name for name, field in related.items() if field.remote_field.on_delete is models.CASCADE
        )
        owners = () if issubclass(model, Rule) else tuple(cascading)
        found[model._meta.label_lower] = Table(model, columns, links, targets, owners)
    return found


def family_of(row: RowId, values: Values) -> RowId:
    """The rule that a child row belongs to. A rule is its own."""
    table = tables()[row.table]
    return next((RowId(table.targets[name], values[name]) for name in table.owners if values[name]), row)


def family_name(rule: RowId) -> str:
    return f"{rule.table}:{rule.key}"


def _plain(field: Any, value: Any) -> Any:
    if isinstance(value, str):
        # A browser sends a text box's line ends as CRLF, which is no edit.
        return value.replace("\r\n", "\n")
    return field.to_python(value)


def _fixture_files() -> list[Path]:
    return sorted(path for folder in settings.FIXTURE_DIRS for path in Path(folder).glob("*.json"))


def fixtures_digest() -> str:
    """Fixtures leave defaults out, so a changed default changes the shipped rules too."""
    digest = hashlib.sha256(repr({label: table.defaults() for label, table in tables().items()}).encode())
    for path in _fixture_files():
        digest.update(path.read_bytes())
    return digest.hexdigest()


def read_fixtures() -> Rows:
    defaults = {label: table.defaults() for label, table in tables().items()}
    rows: Rows = {}
    for path in _fixture_files():
        try:
            for entry in json.loads(path.read_bytes()):
                # As for loaddata, the key can also be given among the fields.
                key = entry["pk"] if "pk" in entry else entry["fields"].pop("key")
                row, table = RowId(entry["model"], key), tables()[entry["model"]]
                if row in rows:
                    raise BadFixture(f"{path} repeats {row}.")
                rows[row] = defaults[row.table] | {
                    name: sorted(set(value)) if name in table.links else _plain(table.columns[name], value)
                    for name, value in entry["fields"].items()
                }
        except KeyError as error:
            raise BadFixture(f"{path} has a missing or unknown table or field: {error}.") from error
        except (OSError, TypeError, ValueError, ValidationError) as error:
            raise BadFixture(f"{path} cannot be read: {error}") from error
    if not rows:
        # Syncing would retire every rule.
        raise BadFixture(f"There are no rules in {settings.FIXTURE_DIRS[0]}. Install rpgsite again.")
    return rows


def read_table(label: str, wanted: models.Q) -> Rows:
    table = tables()[label]
    found = table.model.objects.filter(wanted).order_by()
    rows = {
        RowId(label, key): {
            name: _plain(field, value)
            for (name, field), value in zip(table.columns.items(), values, strict=True)
        }
        for key, *values in found.values_list("pk", *table.columns)
    }
    for name in table.links:
        through, own, other = table.link_table(name)
        linked = defaultdict(list)
        for key, to in sorted(through.objects.filter(**{f"{own}__in": found}).values_list(own, other)):
            linked[key].append(to)
        for row, values in rows.items():
            values[name] = linked[row.key]
    return rows


def read_remembered(stored: Iterable[ShippedRow]) -> Rows:
    """A column added since then counts as shipped with its default, which is what its migration gave it."""
    defaults = {label: table.defaults() for label, table in tables().items()}
    return {
        RowId(row.table, row.key): {
            name: row.values.get(name, default) for name, default in defaults[row.table].items()
        }
        for row in stored
        if row.table in defaults
    }
