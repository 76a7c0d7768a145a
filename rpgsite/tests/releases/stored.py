"""A release's stored site, and what an upgraded database has lost of it."""

import json
import tarfile


class StoredSite:
    def __init__(self, release):
        with tarfile.open(release / "site.tar.xz") as archive:
            members = (member for member in archive if member.isfile())
            self.files = {each.name.removeprefix("./"): archive.extractfile(each).read() for each in members}
        self.tables = self.read("database.json")["tables"]
        self.work = self.read("work.json")
        self.visits = self.read("visits.json")

    def read(self, name):
        return json.loads(self.files[name])

    def rule_tables(self):
        """Without the tables of child rows, whose keys are not promised."""
        with_shipped_rows = {row["table"] for row in _rows(self.tables, "inventory.shippedrow").values()}
        return sorted(label for label in with_shipped_rows if not self.tables[label]["owners"])

    def homebrew(self):
        return {(label, key) for label in self.rule_tables() for key in self.work[label]["added"]}


def _rows(tables, label):
    return tables[label]["rows"] if label in tables else {}


def holds(new, old):
    """Whether `new` has all that `old` has. A later release may add fields, at any depth."""
    if isinstance(old, dict):
        return isinstance(new, dict) and all(key in new and holds(new[key], old[key]) for key in old)
    if isinstance(old, list):
        return isinstance(new, list) and len(new) == len(old) and all(map(holds, new, old))
    return new == old


def lost_work(site, upgraded):
    """A sentence for each row that users added, edited or deleted, and that the upgrade did not leave so.

    A migration that moves such values on purpose needs a case here that finds them in their new place.
    """
    for label, work in site.work.items():
        old, new = _rows(site.tables, label), _rows(upgraded, label)
        yield from (f"{label} {key} was deleted, and is back" for key in work["deleted"] if key in new)
        for key, columns in ({key: old[key] for key in work["added"]} | work["edited"]).items():
            if key not in new:
                yield f"{label} {key} is gone"
                continue
            for column in columns:
                if column not in new[key]:
                    yield f"{label} {key} has no {column}"
                elif not holds(new[key][column], old[key][column]):
                    yield f"{label} {key}: {column} was {old[key][column]!r}, and is {new[key][column]!r}"


def lost_keys(labels, tables, upgraded):
    """A rule may be retired, but its key stays."""
    for label in labels:
        yield from (
            f"{label} {key} is gone" for key in _rows(tables, label) if key not in _rows(upgraded, label)
        )


def children_of(rules, tables):
    """Yields the table, id and columns of every child row and link that belongs to one of these rules."""
    for label, table in tables.items():
        for key, row in table["rows"].items():
            owner = next(((target, row[column]) for column, target in table["owners"] if row[column]), None)
            if owner in rules:
                yield label, key, row


def mixed_into_homebrew(site, upgraded):
    """A migration may give homebrew rows in a new table, so there only the shipped ones count."""
    shipped = {(row["table"], row["key"]) for row in _rows(upgraded, "inventory.shippedrow").values()}
    for label, key, _ in children_of(site.homebrew(), upgraded):
        if key not in _rows(site.tables, label) and (label in site.tables or (label, key) in shipped):
            yield f"{label} {key} was added to homebrew"
