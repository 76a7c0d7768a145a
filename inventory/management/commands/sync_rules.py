from typing import Any

from django.core.management import BaseCommand, CommandError

from inventory.ruletables.shipped.rows import BadFixture
from inventory.ruletables.shipped.sync import sync_rules


class Command(BaseCommand):
    help = "Merges the shipped rules into the rule tables, keeping edits, and lists the latest conflicts."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            report = sync_rules()
        except BadFixture as error:
            raise CommandError(error) from error
        self.stdout.write(
            f"Loaded the rules: {report.added:,} rows added, {report.changed:,} changed, "
            f"{report.removed:,} removed."
        )
        for conflict in report.conflicts:
            self.stdout.write(f"Conflict: {conflict}")
