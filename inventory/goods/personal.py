"""An item that the tables lack carries its own rule, so it is the same in any pack, stash or shop."""

import json
import re
from dataclasses import fields
from typing import Any

# No site rule's key has an underscore.
PERSONAL_KEY = re.compile(r"[a-z0-9]+(?:-[a-z0-9]+)*_[0-9a-f]{10}")


def is_personal(key: str) -> bool:
    return "_" in key and PERSONAL_KEY.fullmatch(key) is not None


def as_text(rule: dict[str, Any]) -> str:
    """A rule is held as JSON text, which cannot change, and is equal wherever the rules are."""
    return json.dumps(rule, ensure_ascii=False, sort_keys=True, separators=(",", ":"))


def columns_for(row_type: Any, rule: dict[str, Any]) -> dict[str, Any]:
    """Those of the rule's values that this dataclass has a field for, with tuples for lists."""
    found = {field.name: rule[field.name] for field in fields(row_type) if field.name in rule}
    return {name: tuple(value) if isinstance(value, list) else value for name, value in found.items()}
