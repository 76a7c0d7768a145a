"""Lists the site's routes and commands, one promise a line.

The recorder runs this file inside a release, so it imports nothing from the project.
"""

import re

import django
from django.core.management import BaseCommand, get_commands, load_command_class
from django.urls import URLResolver, get_resolver

PACKAGES = ("rpgsite", "characters", "inventory")


def list_interface():
    return [*_routes(get_resolver().url_patterns, "/", ""), *_commands()]


def _routes(patterns, path, namespace):
    for entry in patterns:
        # The admin spells out its apps in a pattern, and may gain one.
        address = path + re.sub(r"\(\?P(<\w+>)[^)]*\)|[$^]", r"\1", str(entry.pattern))
        if isinstance(entry, URLResolver):
            inner = f"{namespace}{entry.namespace}:" if entry.namespace else namespace
            yield from _routes(entry.url_patterns, address, inner)
        else:
            yield f"route {address}" + (f" named {namespace}{entry.name}" if entry.name else "")


def _commands():
    of_django = {action.dest for action in BaseCommand().create_parser("", "")._actions}
    for name, app in sorted(get_commands().items()):
        if app.partition(".")[0] not in PACKAGES:
            continue
        actions = load_command_class(app, name).create_parser("rpgsite", name)._actions
        yield f"command {name}"
        # One more required argument would break every old call.
        yield f"command {name} requires {sum(action.required for action in actions)} arguments"
        positional = [action for action in actions if not action.option_strings]
        for action in actions:
            if action.dest in of_django:
                continue
            for flag in action.option_strings or [f"argument {positional.index(action) + 1}"]:
                yield f"command {name} {flag}" + (" VALUE" if action.nargs != 0 else "")
                yield from (f"command {name} {flag} {choice}" for choice in action.choices or ())


if __name__ == "__main__":
    django.setup()
    print(*list_interface(), sep="\n")
