from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser

from rpgsite.hosting.backups import restore
from rpgsite.hosting.startup import prepare_database


class Command(BaseCommand):
    help = "Replaces a SQLite site with a backup, after saving the site as it is. The site can keep running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        for note in restore(options["file"]):
            self.stdout.write(note)
        # The backup may be of an older release.
        prepare_database()
        self.stdout.write(f"Restored {options['file']}")
