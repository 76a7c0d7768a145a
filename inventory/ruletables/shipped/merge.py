"""The three-way merge: what was shipped last time, what is shipped now, and what the site holds."""

from typing import Any

from inventory.ruletables.shipped.rows import RowId, Rows, Values, family_of, tables


def with_dropped_rules(before: Rows, fixtures: Rows) -> Rows:
    """A rule that left the fixtures ships on as retired, with its child rows: characters may have it."""
    shipped = dict(fixtures)
    for row, values in before.items():
        family = family_of(row, values)
        if row not in fixtures and family not in fixtures and "retired" in tables()[family.table].columns:
            shipped[row] = values | {"retired": True} if row == family else values
    return shipped


def _taken(before: Rows, shipped: Rows, site: Rows) -> set[RowId]:
    return {row for row, values in shipped.items() if row not in before and site.get(row, values) != values}


def around_homebrew(before: Rows, shipped: Rows, site: Rows, conflicts: list[str]) -> Rows:
    """What ships to this site. Homebrew that has a new rule's key stays whole, and gains none of its rows.

    What is left out is not remembered as shipped either, so every later upgrade leaves it out too.
    """
    taken = _taken(before, shipped, site)
    if not taken:
        return shipped
    conflicts += [f"{row}: kept yours, although a rule with that key now ships." for row in sorted(taken)]
    kept = {}
    for row, values in shipped.items():
        table = tables()[row.table]
        # A child row can have two owners, as a spell's level has its spell and its class.
        if taken.isdisjoint([row, *(RowId(table.targets[name], values[name]) for name in table.owners)]):
            theirs = (name for name in table.member_of if RowId(table.targets[name], values[name]) in taken)
            kept[row] = values | dict.fromkeys(theirs)
    return kept


def _shown(value: Any) -> str:
    text = ", ".join(map(str, value)) if isinstance(value, list) else "" if value is None else str(value)
    return f"“{' '.join(text.split())}”"


def _merge_row(row: RowId, before: Values, shipped: Values, site: Values, conflicts: list[str]) -> Values:
    merged = dict(site)
    for name, new in shipped.items():
        old, ours = before[name], site[name]
        if new in (old, ours):
            continue
        if name in tables()[row.table].links:
            merged[name] = sorted((set(ours) - (set(old) - set(new))) | (set(new) - set(old)))
        elif ours == old:
            merged[name] = new
        else:
            conflicts.append(f"{row}: kept your {name} {_shown(ours)}; it now ships as {_shown(new)}.")
    return merged


def merge(before: Rows, shipped: Rows, site: Rows, conflicts: list[str]) -> Rows:
    """What the tables should hold. Wherever both sides changed the same thing, the site's version stays."""
    merged = dict(site)
    for row, values in around_homebrew(before, shipped, site, conflicts).items():
        if row not in before:
            merged[row] = values
        elif row in site:
            merged[row] = _merge_row(row, before[row], values, site[row], conflicts)
    for row in sorted((before.keys() & site.keys()) - shipped.keys()):
        if site[row] == before[row]:
            del merged[row]
        else:
            conflicts.append(f"{row}: no longer ships, but is kept because you edited it.")
    return merged


def drop_dead_references(rows: Rows, existing: set[RowId], conflicts: list[str]) -> None:
    """Shipped rows may refer to rules that this site deleted, and those stay deleted."""
    gone = set()
    for row, values in list(rows.items()):
        table = tables()[row.table]
        for name, target in table.targets.items():
            keys = values[name] if name in table.links else filter(None, [values[name]])
            for key in [key for key in keys if (target, key) not in existing and row in rows]:
                dead = RowId(target, key)
                if name in table.links:
                    values = rows[row] = values | {name: [kept for kept in values[name] if kept != key]}
                elif table.columns[name].null and name not in table.owners:
                    values = rows[row] = values | {name: None}
                else:
                    del rows[row]
                    gone.add(row)
                if family_of(row, values) != dead:
                    conflicts.append(f"{row}: refers to {dead}, which this site does not have.")
    if gone & existing:
        drop_dead_references(rows, existing - gone, conflicts)
