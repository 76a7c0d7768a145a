"""Tries a change to the rules without holding up players, and later makes it in one short transaction.

A change can be checked only once its rows are in the tables, and SQLite lets in one writer at a time. So
there it is tried on a copy of the rule tables in memory. PostgreSQL locks only rows, so a rollback will do.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from typing import Any

from django.db import DEFAULT_DB_ALIAS, OperationalError, connection, connections, transaction

from inventory.models import RulesToken, ShippedRow
from inventory.ruletables.cache import apart_from_the_site, rule_models


class RulesChanged(Exception):
    """Someone edited the rules after the rehearsal began."""


@dataclass
class Rehearsal:
    token: str
    writes: list[tuple[str, Any]] = field(default_factory=list)

    def _note(self, execute: Callable[..., Any], sql: str, params: Any, many: bool, context: Any) -> Any:
        result = execute(sql, params, many, context)
        if sql.startswith(("INSERT", "UPDATE", "DELETE")) and RulesToken._meta.db_table not in sql:
            self.writes += [(sql, each) for each in (params if many else [params])]
        return result

    def perform(self) -> None:
        """Repeats the SQL, which takes a small part of the time that the ORM took to build it."""
        with transaction.atomic(), connection.cursor() as cursor:
            if (
                RulesToken.objects.select_for_update().values_list("token", flat=True).first() or ""
            ) != self.token:
                raise RulesChanged
            RulesToken.replace()
            for sql, params in self.writes:
                cursor.execute(sql, params)


def _copy_table(name: str, source: Any, copy: Any) -> None:
    schema = "SELECT sql FROM sqlite_master WHERE tbl_name = ? AND sql IS NOT NULL ORDER BY type DESC"
    (table,), *indexes = source.execute(schema, [name]).fetchall()
    copy.execute(table)
    rows = source.execute(f'SELECT * FROM "{name}"')
    copy.executemany(f'INSERT INTO "{name}" VALUES ({", ".join("?" * len(rows.description))})', rows)
    for (index,) in indexes:
        copy.execute(index)


def _copying_as_needed(source: Any, copy: Any) -> Callable[..., Any]:
    """Most changes touch only a few of the rule tables, so each is copied when a query first misses it."""
    links = [link.remote_field.through for model in rule_models() for link in model._meta.many_to_many]
    models: list[Any] = [RulesToken, ShippedRow, *rule_models(), *links]
    names = {model._meta.db_table for model in models}

    def with_its_tables(execute: Callable[..., Any], *query: Any) -> Any:
        while True:
            try:
                return execute(*query)
            except OperationalError as error:
                if (name := str(error).removeprefix("no such table: ")) not in names:
                    raise
            _copy_table(name, source, copy)

    return with_its_tables


@contextmanager
def _on_a_copy() -> Iterator[None]:
    """Connections belong to a thread, so other requests go on using the site's database."""
    site = connections[DEFAULT_DB_ALIAS]
    copy = type(site)({**site.settings_dict, "NAME": ":memory:"}, DEFAULT_DB_ALIAS)
    copy.ensure_connection()
    connections[DEFAULT_DB_ALIAS] = copy
    try:
        copy.disable_constraint_checking()  # the tables are filled in any order
        with copy.execute_wrapper(_copying_as_needed(site.connection, copy.connection)):
            yield
    finally:
        connections[DEFAULT_DB_ALIAS] = site
        copy.connection.close()


@contextmanager
def rehearse() -> Iterator[Rehearsal]:
    """Inside it, use only the rule tables. What is written to them is noted, and not kept."""
    rehearsal = Rehearsal(RulesToken.current())
    place = _on_a_copy() if connection.vendor == "sqlite" else nullcontext()
    with place, apart_from_the_site(), transaction.atomic(), connection.execute_wrapper(rehearsal._note):
        yield rehearsal
        transaction.set_rollback(True)
