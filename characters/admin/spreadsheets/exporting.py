"""Writes a rule table as a file."""

from collections.abc import Iterable

from characters.admin.spreadsheets.resource import RuleResource
from inventory.ruletables.shipped.rows import Table
from inventory.ruletables.spreadsheets.names import table_name
from inventory.ruletables.spreadsheets.text_files import write_csv
from inventory.ruletables.spreadsheets.workbooks import write_xlsx


def export_table(table: Table, file_format: str, keys: Iterable[str] | None = None) -> bytes:
    """The whole table, or the rules with these keys, as "csv" or "xlsx"."""
    resource = RuleResource(table)
    chosen = None if keys is None else map(resource.records.get, sorted(keys))
    dataset = resource.export(chosen)
    if file_format == "xlsx":
        return write_xlsx(table_name(table), dataset.headers, list(dataset))
    return write_csv([dataset.headers, *dataset])
