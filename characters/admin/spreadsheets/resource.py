"""The django-import-export resource for any rule table. It works on Records and writes nothing itself."""

from collections.abc import Iterator
from typing import Any

from django.core.exceptions import ValidationError
from import_export.fields import Field
from import_export.instance_loaders import BaseInstanceLoader
from import_export.resources import Resource

from characters.admin.spreadsheets.notation import Notation
from characters.admin.spreadsheets.records import Record, Records
from inventory.ruletables.shipped.rows import Table
from inventory.ruletables.spreadsheets.names import folded
from inventory.ruletables.spreadsheets.reading import Grid, tidy
from inventory.ruletables.spreadsheets.refusals import Progress, quietly
from inventory.ruletables.spreadsheets.widgets import Indexes, Price, widget_for

UNIT_ENDINGS = ("_lb", "_ft", "_in", "_gp", "_adjustment")


class Column(Field):  # type: ignore[misc]
    def __init__(self, attribute: str, widget: Any) -> None:
        name = attribute.removesuffix("_cp").removeprefix("character_")
        super().__init__(attribute=attribute, column_name=name, widget=widget)
        # Most cells of a long file repeat, and validating them is the slow part.
        self.seen: dict[str, Any] = {}

    def export(self, instance: Record, **kwargs: Any) -> Any:
        value = instance.key if self.attribute == "key" else instance.values[self.attribute]
        return self.widget.render(value, key=instance.key)

    def read(self, text: str, key: str) -> Any:
        if "\0" in text:
            raise ValueError("It holds a NUL character.")
        if isinstance(self.widget, Notation) and "{" in text:
            return self.widget.clean(text, key=key)
        if text not in self.seen:
            self.seen[text] = self.widget.clean(text, key=key)
        return self.seen[text]


class RuleResource(Resource):  # type: ignore[misc]
    """After `import_data`, `edited` holds the Records that the file adds or alters."""

    class Meta:
        import_id_fields = ["key"]
        instance_loader_class = BaseInstanceLoader
        using_db = "default"
        use_transactions = False
        skip_diff = True
        report_skipped = False

    def __init__(self, table: Table, progress: Progress = quietly) -> None:
        super().__init__()
        self.table, self.progress = table, progress
        self.indexes = Indexes()
        self.records = Records(table, self.indexes)
        fields = {"key": table.model._meta.pk, **table.columns, **table.links}
        widgets: dict[str, Any] = {name: widget_for(field, self.indexes) for name, field in fields.items()}
        widgets |= {name: children.notation for name, children in self.records.children.items()}
        self.columns = {name: Column(name, widget) for name, widget in widgets.items()}
        self.fields = {column.column_name: column for column in self.columns.values()}
        self.required = [
            self.columns[name]
            for name, field in table.columns.items()
            if not field.blank and not field.has_default()
        ]
        self.row_numbers: list[int] = []
        self.first_rows: dict[str, int] = {}
        self.edited: list[Record] = []

    def headings(self) -> dict[str, str]:
        """Each heading that a column answers to: its own, the admin's label, or either without its unit."""
        known: dict[str, str] = {}
        for name, column in self.fields.items():
            others = [column.attribute, *(name.removesuffix(ending) for ending in UNIT_ENDINGS)]
            if not isinstance(column.widget, Notation):
                others.append(str(column.widget.field.verbose_name))
            if isinstance(column.widget, Price):
                others += [f"{name} {coin}" for coin in ("gp", "sp")]
            known |= {folded(other): name for other in others}
        return known | {folded(name): name for name in self.fields}

    def prepare(self, grid: Grid) -> None:
        self.row_numbers = list(grid.rows)
        for name, heading in zip(grid.columns, grid.headings, strict=True):
            unit = folded(heading).rpartition("-")[2]
            if isinstance(self.fields[name].widget, Price) and unit in ("sp", "cp"):
                self.fields[name].widget.unit = unit
        # A row may refer to one further down.
        rows = (dict(zip(grid.columns, cells, strict=True)) for cells in grid.rows.values())
        named = (
            (key.lower(), row.get("name") or key) for row in rows if self._is_key(key := row["key"] or "")
        )
        self.indexes[self.table.model].add(named)

    def _is_key(self, text: str) -> bool:
        try:
            return bool(self.fields["key"].read(text, ""))
        except ValueError:
            return False

    def get_queryset(self) -> Iterator[Record]:
        return map(self.records.get, self.records.stored)

    def export_resource(self, instance: Record, *args: Any, **kwargs: Any) -> list[Any]:
        return [column.export(instance) for column in self.fields.values()]

    def get_or_init_instance(self, instance_loader: Any, row: dict[str, Any]) -> tuple[Record, bool]:
        try:
            key = self.fields["key"].read(row["key"] or "", "")
        except ValueError as error:
            raise ValidationError({"key": str(error)}) from error
        if key in self.records.stored:
            return self.records.get(key), False
        return self.records.blank(key), True

    def import_row(self, row: dict[str, Any], instance_loader: Any, **kwargs: Any) -> Any:
        # Out here, because the library would take an exception for one row's error and go on.
        self.progress("Checking", kwargs["row_number"])
        return super().import_row(row, instance_loader, **kwargs)

    def import_instance(self, instance: Record, row: dict[str, Any], **kwargs: Any) -> None:
        instance.row = self.row_numbers[kwargs["row_number"] - 1]
        errors = {}
        if (first := self.first_rows.setdefault(instance.key, instance.row)) != instance.row:
            errors["key"] = f"“{instance.key}” is already the key of row {first}."
        for name, text in row.items():
            column = self.fields[name]
            # A cell that is as it was exported keeps its value exactly, whatever reading would make of it.
            if (
                text is None
                or name == "key"
                or (instance.before and text == tidy(str(column.export(instance))))
            ):
                continue
            try:
                instance.values[column.attribute] = column.read(text, instance.key)
            except ValueError as error:
                errors[name] = str(error)
        for column in self.required:
            if not instance.before and row.get(column.column_name) is None:
                errors[column.column_name] = f"“{instance.key}” is a new key, so it needs this column."
        if errors:
            # Its good cells are still checked, so that one reply lists every error.
            if "key" not in errors and all(
                instance.values[each.attribute] is not None for each in self.required
            ):
                self.save_instance(instance)
            raise ValidationError(errors)

    def skip_row(self, instance: Record, original: None, row: dict[str, Any], errors: Any = None) -> bool:
        return not errors and instance.values == instance.before

    def save_instance(self, instance: Record, *args: Any, **kwargs: Any) -> None:
        if not instance.before:
            self.records.part_from_original(instance)
        self.edited.append(instance)

    def save_m2m(self, *args: Any, **kwargs: Any) -> None:
        """A Record's links are among its values."""
