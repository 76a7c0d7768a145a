"""Making a personal rule, and giving it to a character."""

import secrets
import unicodedata
from hashlib import blake2b
from typing import Any

from characters.formats.personal_format import COLUMNS, COMMON, MAX_RULES, RULE
from characters.formats.shapes import FileRefused
from characters.rules.build import Build, PersonalRule
from inventory.goods.lookup import folded


def site_key(name: str) -> str:
    """The key that a site's rule of this name would have. Empty if it has no Latin letter or digit."""
    latin = unicodedata.normalize("NFKD", folded(name)).encode("ascii", "ignore").decode()
    return folded(latin)[:60].strip("-")


def make_rule(table: str, name: str, *, key: str = "", salt: str = "", **columns: Any) -> PersonalRule:
    """`table` is feat, spell, item, race or class. Raises FileRefused, a ValueError that names the cause.

    Its key ends in a random part, or with a `salt` in one that the same salt and name always give.
    """
    if odd := columns.keys() - COMMON.keys() - COLUMNS.get(table, columns).keys():
        raise FileRefused(f"A personal {table} has no column “{min(odd)}”.")
    name = " ".join(name.split())
    repeatable = blake2b(ascii((salt, table, name)).encode(), digest_size=5).hexdigest()
    key = key or f"{site_key(name) or table}_{repeatable if salt else secrets.token_hex(5)}"
    return PersonalRule.of(RULE(columns | {"table": table, "key": key, "name": name}, ""))


def changed_rule(rule: PersonalRule, **columns: Any) -> PersonalRule:
    """Under the same key. None empties a column."""
    return make_rule(**rule.values | columns)


def add_rule(build: Build, rule: PersonalRule) -> None:
    """It takes the place of one with its key. Raises FileRefused past the limit."""
    rules = {each.key: each for each in build.personal} | {rule.key: rule}
    if len(rules) > MAX_RULES:
        raise FileRefused(f"A character can have at most {MAX_RULES} personal rules.")
    build.personal = tuple(rules.values())
