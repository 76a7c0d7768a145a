"""Matches PCGen's names to ours, with the help of `aliases.toml`.

A program wrote them, so a name that is merely like one of ours is another rule, and no slip of the pen.
"""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from characters.formats.written.names import Names


@cache
def aliases() -> dict[str, Any]:
    return tomllib.loads(files("characters.formats.pcgen").joinpath("aliases.toml").read_text("utf-8"))


def alias(table: str, name: str) -> Any:
    """In any letter case. None if the table lacks it."""
    return next((value for key, value in aliases()[table].items() if key.lower() == name.lower()), None)


def is_listed(patterns: str, name: str) -> bool:
    return any(re.fullmatch(pattern, name, re.IGNORECASE) for pattern in aliases()[patterns])


def key_by_pattern(table: str, name: str) -> str:
    found = (key for key, pattern in aliases()[table].items() if re.fullmatch(pattern, name, re.IGNORECASE))
    return next(found, "")


def rewritten(kind: str, name: str) -> str:
    for pattern, replacement in aliases()["rewrites"][kind]:
        name = re.sub(pattern, replacement, name, flags=re.IGNORECASE)
    return name


def find(names: Names, kind: str, name: str) -> str:
    """Our key, or ""."""
    return names.exact(name) or names.exact(rewritten(kind, name))


def stem(name: str) -> str:
    """Without what its brackets say."""
    return name.partition("(")[0].strip()
