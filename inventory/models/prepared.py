"""Queries that nearly every request makes. The ORM takes ten times longer to build one than it takes to run.

    _BY_NAME = Prepared(Item.objects.filter(name=Given("name", CharField())))
    _BY_NAME.all(name="Rope")

The ORM still writes the SQL and reads the rows. Only the writing happens once, and not for every request.
"""

from copy import copy
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, QuerySet

T = TypeVar("T")


class Given(Expression):
    """Stands for a value that comes with each run. It is never None."""

    def __init__(self, name: str, field: "Field[Any, Any]") -> None:
        super().__init__(field)
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        return "%s", [self]


class Among(Given):
    """Stands for a list of values, after `__in`. A query may have one."""

    MARK = "(<among>)"

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        return self.MARK, [self]


class Prepared(Generic[T]):
    def __init__(self, queryset: "QuerySet[Any, T]") -> None:
        self.queryset = queryset
        self._read_rows = vars(queryset)["_iterable_class"]  # as models, dicts, tuples or single values
        self._compiled: dict[str, Any] = {}  # by the kind of database

    def _compile(self, connection: Any) -> Any:
        compiler = self.queryset.query.clone().get_compiler(connection=connection)
        sql, params = compiler.as_sql()
        if compiler.has_extra_select:
            raise ValueError("A prepared query must select what it is ordered by.")
        converters = compiler.get_converters([column for column, _, _ in compiler.select])
        compiler.get_converters = lambda columns: converters
        return compiler, sql, params

    def all(self, **given: Any) -> list[T]:
        connection = connections[DEFAULT_DB_ALIAS]
        if connection.vendor not in self._compiled:
            self._compiled[connection.vendor] = self._compile(connection)
        shared, sql, params = self._compiled[connection.vendor]
        values = []
        for each in params:
            if isinstance(each, Among):
                if not (listed := given[each.name]):
                    return []
                sql = sql.replace(Among.MARK, f"({', '.join(['%s'] * len(listed))})")
                values += [each.output_field.get_db_prep_value(value, connection) for value in listed]
            elif isinstance(each, Given):
                values.append(each.output_field.get_db_prep_value(given[each.name], connection))
            else:
                values.append(each)
        with connection.cursor() as cursor:
            cursor.execute(sql, values)
            rows = cursor.fetchall()
        if not rows:
            return []
        # Copies, since each thread has a connection and rows of its own.
        compiler, query = copy(shared), copy(shared.query)
        compiler.connection, compiler.execute_sql = connection, lambda *args, **options: [rows]
        query.get_compiler = lambda using: compiler
        return list(self._read_rows(QuerySet(query.model, query, DEFAULT_DB_ALIAS)))

    def first(self, **given: object) -> T | None:
        """It adds no order and no limit to the query."""
        return next(iter(self.all(**given)), None)

    def get(self, **given: object) -> T:
        """For a query that cannot have two rows."""
        for row in self.all(**given):
            return row
        raise self.queryset.model.DoesNotExist
