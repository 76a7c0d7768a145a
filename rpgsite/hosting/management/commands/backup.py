from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser

from rpgsite.hosting.backups import back_up, dated_path


class Command(BaseCommand):
    help = "Copies a SQLite site into one file. The site can keep running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", nargs="?", type=Path, help="default: a dated file in the data folder")

    def handle(self, *args: Any, **options: Any) -> None:
        path = options["file"] or dated_path("rpgsite")
        back_up(path)
        self.stdout.write(str(path))
