from datetime import timedelta
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.utils import timezone

from rpgsite.accounts.belongings import abandoned_guests, delete_in_turns

MOST_DAYS = 36_500


class Command(BaseCommand):
    help = "Deletes guests who own nothing and have not visited lately. The site can keep running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--days", type=int, default=30, help="since their last visit; default 30")
        parser.add_argument("--dry-run", action="store_true", help="only count them")

    def handle(self, *args: Any, **options: Any) -> None:
        if not 0 <= options["days"] <= MOST_DAYS:
            raise CommandError(f"--days must be from 0 to {MOST_DAYS:,}, not {options['days']}.")
        guests = abandoned_guests(timezone.now() - timedelta(days=options["days"]))
        count = guests.count() if options["dry_run"] else delete_in_turns(guests)
        verb = "Would delete" if options["dry_run"] else "Deleted"
        self.stdout.write(f"{verb} {count:,} abandoned guest{'' if count == 1 else 's'}.")
