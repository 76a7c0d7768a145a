"""Writes a rule table as a file."""

from collections.abc import Iterable

from characters.spreadsheets.names import table_name
from characters.spreadsheets.resource import RuleResource
from characters.spreadsheets.text_files import write_csv
from characters.spreadsheets.workbooks import write_xlsx
from inventory.shipped.rows import Table


def export_table(table: Table, file_format: str, keys: Iterable[str] | None = None) -> bytes:
    """The whole table, or the rules with these keys, as "csv" or "xlsx"."""
    resource = RuleResource(table)
    chosen = None if keys is None else map(resource.records.get, sorted(keys))
    dataset = resource.export(chosen)
    if file_format == "xlsx":
        return write_xlsx(table_name(table), dataset.headers, list(dataset))
    return write_csv([dataset.headers, *dataset])
