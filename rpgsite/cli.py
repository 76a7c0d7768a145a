"""The `rpgsite` command. Every subcommand is a Django management command."""

import io
import os
import sqlite3
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, execute_from_command_line, get_commands, load_command_class
from django.db import DatabaseError

from rpgsite.hosting.memory import loading_for_good

# These bring the database up to date by themselves.
NEED_DATABASE = ("serve", "generate", "monster", "encounter", "sheet", "rules", "sync_rules", "prune_guests")
OUR_COMMANDS = (*NEED_DATABASE, "backup", "restore")


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "rpgsite.settings")
    name, *arguments = sys.argv[1:] or ["serve"]
    if name.startswith(("--host", "--port")):
        name, arguments = "serve", [name, *arguments]
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Names come in any script, and a character file is UTF-8 whatever the console's code page.
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        with loading_for_good():
            django.setup()
        if name in OUR_COMMANDS:
            _run(name, arguments)
        elif name not in (*get_commands(), "help", "version") and not name.startswith("-"):
            raise CommandError(f"There is no command {name!r}. `rpgsite help` lists them.")
        else:
            execute_from_command_line(["rpgsite", name, *arguments])
        sys.stdout.flush()
    except (CommandError, ImproperlyConfigured) as error:
        sys.exit(_one_line(str(error).removeprefix("Error: ")))
    except (DatabaseError, sqlite3.Error) as error:
        from rpgsite.hosting.errors import disk_is_full

        cause = "its disk is full" if disk_is_full(error) else error
        sys.exit(_one_line(f"The database cannot be used: {cause}"))
    except BrokenPipeError:
        # The reader, such as `head`, has enough. Python would complain again as it closes the stream.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        sys.exit(130)


def _run(name: str, arguments: list[str]) -> None:
    """Unlike Django's own runner: no usage text around an error, and no system checks, which are slow."""
    from rpgsite.hosting.start_warnings import warn_of_a_lost_key
    from rpgsite.hosting.startup import prepare_database

    command = load_command_class(get_commands()[name], name)
    options = vars(command.create_parser("rpgsite", name).parse_args(arguments))
    if name in NEED_DATABASE:
        prepare_database(rules=name != "sync_rules")
        warn_of_a_lost_key()
    command.execute(*options.pop("args", ()), **options | {"skip_checks": True})


def _one_line(message: str) -> str:
    return "rpgsite: " + " ".join(message.split())
