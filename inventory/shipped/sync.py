"""Loads the fixtures into the rule tables."""

import hashlib
import json
from collections import defaultdict
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import transaction

from inventory.models import RulesToken, ShippedDigest
from inventory.rule_cache import rule_models


def _files() -> list[Path]:
    return sorted(path for folder in settings.FIXTURE_DIRS for path in Path(folder).glob("*.json"))


def _digest() -> str:
    return hashlib.sha256(b"".join(path.read_bytes() for path in _files())).hexdigest()


def rules_are_current() -> bool:
    return ShippedDigest.objects.filter(digest=_digest()).exists()


@transaction.atomic
def sync_rules() -> int:
    tables: dict[str, dict[str, Any]] = defaultdict(dict)
    for path in _files():
        for row in json.loads(path.read_bytes()):
            tables[row["model"]][row["pk"]] = row["fields"]
    for model in rule_models():
        meta, rows = model._meta, tables[model._meta.label_lower]
        columns = {field.name: field.attname for field in meta.concrete_fields if not field.primary_key}
        model.objects.bulk_create(
            [
                model(pk=key, **{columns[name]: value for name, value in row.items() if name in columns})
                for key, row in rows.items()
            ],
            update_conflicts=True,
            update_fields=list(columns),
            unique_fields=["pk"],
        )
        for field in meta.many_to_many:
            through: Any = field.remote_field.through
            own, other = f"{field.m2m_field_name()}_id", f"{field.m2m_reverse_field_name()}_id"
            through.objects.all().delete()
            through.objects.bulk_create(
                through(**{own: key, other: to})
                for key, row in rows.items()
                for to in row.get(field.name, ())
            )
    RulesToken.replace()
    ShippedDigest.objects.update_or_create(pk=1, defaults={"digest": _digest()})
    return sum(map(len, tables.values()))
