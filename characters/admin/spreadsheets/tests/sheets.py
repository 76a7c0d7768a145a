"""Exports, edits and imports tables as an outside program would."""

import csv
import io

import openpyxl
import pytest
from django.db.models import Q

from characters.admin.spreadsheets.exporting import export_table
from characters.admin.spreadsheets.importing import import_table
from inventory.ruletables.shipped.rows import read_table, tables
from inventory.ruletables.spreadsheets.names import find_table
from inventory.ruletables.spreadsheets.refusals import Refused


def exported(table):
    text = export_table(find_table(table), "csv").decode()
    return {row["key"]: row for row in csv.DictReader(io.StringIO(text, newline=""))}


def as_csv(*rows, delimiter=","):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), delimiter=delimiter)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def as_xlsx(*rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


def load(table, content, **options):
    """`content` is a file's bytes, its text, or one row."""
    content = as_csv(content) if isinstance(content, dict) else content
    return import_table(
        find_table(table), content.encode() if isinstance(content, str) else content, **options
    )


def refusal(table, content):
    with pytest.raises(Refused) as caught:
        load(table, content)
    return "\n".join(map(str, caught.value.problems))


def copy(table, key, **cells):
    return load(table, exported(table)[key] | {"key": "copy", "name": "Copy"} | cells)


def every_row():
    return {row: values for label in tables() for row, values in read_table(label, Q()).items()}
