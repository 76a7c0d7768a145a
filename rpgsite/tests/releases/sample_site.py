"""Builds the sample site inside a release, and writes all that the tests need of it to a folder."""

import json
import sys
from math import ceil
from pathlib import Path

import database
import django
from django.apps import apps
from django.conf import settings
from django.utils.html import escape
from django.utils.text import slugify

# Bookkeeping, which an upgrade may rewrite. Sessions are tested by using their cookies.
NOT_THE_USERS = ("inventory.rulestoken", "inventory.tally", "sessions.session")
SHIPPED_ROWS_A_SPREADSHEET = 5


def _users_work(before, after):
    """By table, what users did: the ids of the rows added and deleted, and the columns of those edited."""
    work = {}
    for label in sorted(after.keys() - NOT_THE_USERS):
        old, new = before[label]["rows"], after[label]["rows"]
        work[label] = {
            "added": [key for key in new if key not in old],
            "deleted": [key for key in old if key not in new],
            "edited": {
                key: [column for column in row if row[column] != old[key][column]]
                for key, row in new.items()
                if old.get(key, row) != row
            },
        }
    return work


def _spreadsheets(admin):
    """Of every table, the homebrew, the edited rules and a few others, in the order in which they import."""
    from sample.homebrew import RULES

    from inventory.models.base import Rule

    models = {
        slugify(each._meta.verbose_name_plural): each for each in apps.get_models() if issubclass(each, Rule)
    }
    for number, name in enumerate({**RULES, **models}):
        keys = list(models[name].objects.order_by("key").values_list("key", flat=True))
        chosen = {row["key"] for row in RULES.get(name, ())}
        chosen.update(keys[:: ceil(len(keys) / SHIPPED_ROWS_A_SPREADSHEET)])
        page = f"/admin/{models[name]._meta.label_lower.replace('.', '/')}/"
        for kind in ("csv", "xlsx"):
            reply = admin.client.post(page, {"action": f"export_{kind}", "_selected_action": chosen})
            assert f"{name}.{kind}" in reply["Content-Disposition"]
            yield f"spreadsheets/{number:02} {name}.{kind}", reply.content


def _sees(person, path, text):
    reply = person.client.get(path)
    return reply.status_code == 200 and escape(text) in reply.text


def _visits(scene):
    """What the release itself shows to whom. It then takes the next steps, to prove that they work."""
    visits = {
        "people": {each.name: {"cookie": each.cookie, "password": each.password} for each in scene.people},
        "exports": [
            {"who": owner.name, "path": f"{character.get_absolute_url()}export.json", "id": str(character.pk)}
            for character, owner in scene.kept_characters()
        ],
        "pages": [],
        "next_steps": [],
    }
    for path, text in scene.pages().items():
        readers = [person.name for person in scene.people if _sees(person, path, text)]
        assert readers, f"Nobody sees {text} at {path}"
        visits["pages"].append({"path": path, "text": text, "readers": readers})
    for person, button, path, text in scene.next_steps():
        assert not _sees(person, path, text), path
        person.press(button)
        assert _sees(person, path, text), path
        visits["next_steps"].append({"who": person.name, "button": button, "path": path, "text": text})
    return visits


def _files():
    from sample.homebrew import add_homebrew
    from sample.scene import Scene

    from rpgsite.hosting.startup import prepare_database

    prepare_database()
    fresh = database.dump()
    add_homebrew()
    scene = Scene()
    tables = database.dump()
    yield "secret-key", settings.SECRET_KEY.encode()
    yield "database.json", json.dumps({"migrations": database.last_migrations(), "tables": tables}).encode()
    yield "work.json", json.dumps(_users_work(fresh, tables)).encode()
    yield from _spreadsheets(scene.master)
    for character, owner in scene.kept_characters():
        file = owner.client.get(f"{character.get_absolute_url()}export.json").content
        yield f"characters/{character.pk}.json", file
    yield "visits.json", json.dumps(_visits(scene)).encode()


if __name__ == "__main__":
    django.setup()
    for name, content in _files():
        path = Path(sys.argv[1], name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
