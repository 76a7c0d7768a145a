import sys
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from characters.admin.spreadsheets.exporting import export_table
from characters.admin.spreadsheets.importing import Change, import_table
from inventory.ruletables.shipped.rows import Table
from inventory.ruletables.spreadsheets.names import find_table, rule_tables
from inventory.ruletables.spreadsheets.refusals import MAX_BYTES, Refused, shown

PROBLEMS_SHOWN = 10
ROWS_A_REPORT = 1000


def _describe(change: Change) -> str:
    if change.is_new:
        return f"Row {change.row}: add {change.key} {shown(change.name)}"
    cells = (f"{cell.column} {shown(cell.old, 200)} to {shown(cell.new, 200)}" for cell in change.cells)
    return f"Row {change.row}: change {change.key}: {', '.join(cells)}"


class Command(BaseCommand):
    help = "Exports a rule table to a CSV or XLSX file, or imports one."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("action", choices=("export", "import"))
        parser.add_argument("table", metavar="TABLE", help=f"One of: {', '.join(rule_tables())}.")
        parser.add_argument(
            "file", metavar="FILE", help="A .csv or .xlsx file, or - for standard input or output."
        )
        parser.add_argument(
            "--dry-run", action="store_true", help="Show what an import would do, and do nothing."
        )

    def handle(self, *args: Any, **options: Any) -> None:
        exporting, name = options["action"] == "export", options["file"]
        if exporting and options["dry_run"]:
            raise CommandError("--dry-run is for imports only.")
        try:
            table = find_table(options["table"])
            if exporting:
                self.export(table, name)
            else:
                self.load(table, name, options["dry_run"])
        except OSError as error:
            raise CommandError(
                f"{name} cannot be {'written' if exporting else 'read'}: {error.strerror}."
            ) from error
        except Refused as refusal:
            lines = [str(problem) for problem in refusal.problems[:PROBLEMS_SHOWN]]
            if more := len(refusal.problems) - len(lines):
                lines.append(f"And {more:,} more.")
            raise CommandError(
                " ".join(lines if exporting else [*lines, "Nothing was imported."])
            ) from refusal

    def export(self, table: Table, name: str) -> None:
        if name == "-":
            self.stdout.write(export_table(table, "csv").decode(), ending="")
            return
        file_format = Path(name).suffix.lower().removeprefix(".")
        if file_format not in ("csv", "xlsx"):
            raise CommandError(f"{name} must end in .csv or .xlsx, which decides the format.")
        Path(name).write_bytes(export_table(table, file_format))
        self.stdout.write(f"Wrote {table.model.objects.count():,} rows to {name}")

    def load(self, table: Table, name: str, dry_run: bool) -> None:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
        outcome = import_table(table, raw, dry_run=dry_run, progress=self.report)
        for change in outcome.changes:
            self.stdout.write(_describe(change))
        if dry_run and outcome.how_it_was_read:
            self.stdout.write(outcome.how_it_was_read)
        self.stdout.write(f"Dry run, nothing saved: {outcome}." if dry_run else f"Imported: {outcome}.")

    def report(self, stage: str, done: int) -> None:
        if done % ROWS_A_REPORT == 0:
            self.stderr.write(f"{stage}: {done:,} rows", style_func=str)
            self.stderr.flush()
