from typing import Any

from django.core.management import BaseCommand

from inventory.shipped.sync import sync_rules


class Command(BaseCommand):
    help = "Loads the shipped rules into the rule tables."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(f"Loaded the rules: {sync_rules():,} rows.")
