"""For the admin: whether a rule is as shipped, edited or homebrew, and the way back to as shipped.

A rule counts together with its child rows, so adding an effect to a shipped feat makes the feat edited.
"""

from collections import defaultdict
from collections.abc import Collection
from typing import Literal

from django.db import transaction
from django.db.models import Q

from inventory.models import ShippedRow
from inventory.models.base import RuleData
from inventory.ruletables.shipped import rows
from inventory.ruletables.shipped.merge import drop_dead_references
from inventory.ruletables.shipped.rows import RowId, Rows
from inventory.ruletables.shipped.sync import lock_rules
from inventory.ruletables.shipped.writing import write_rows

Origin = Literal["shipped", "edited", "homebrew"]


def _by_family(found: Rows) -> dict[RowId, Rows]:
    families: dict[RowId, Rows] = defaultdict(dict)
    for row, values in found.items():
        families[rows.family_of(row, values)][row] = values
    return families


def _as_shipped(label: str, keys: Collection[str]) -> dict[RowId, Rows]:
    names = [rows.family_name(RowId(label, key)) for key in keys]
    return _by_family(rows.read_remembered(ShippedRow.objects.filter(family__in=names)))


def _on_site(label: str, keys: Collection[str]) -> dict[RowId, Rows]:
    found = rows.read_table(label, Q(pk__in=keys))
    for child_label, child in rows.tables().items():
        for name in child.owners:
            if child.targets[name] == label:
                found |= rows.read_table(child_label, Q(**{f"{name}__in": keys}))
    return _by_family(_without_homebrew_lists(found))


def _without_homebrew_lists(found: Rows) -> Rows:
    """A row with a second owner that is homebrew, as a spell's level in a new class, is that owner's."""
    others = {}
    for row, values in found.items():
        table = rows.tables()[row.table]
        owners = [RowId(table.targets[name], values[name]) for name in table.owners if values[name]]
        if len(owners) > 1:
            others[row] = owners[1]
    # With no second owner this asks for the empty name, so that every page makes the same queries.
    known = ShippedRow.objects.filter(family__in={"", *map(rows.family_name, others.values())})
    shipped = set(known.values_list("family", flat=True))
    return {
        row: values
        for row, values in found.items()
        if row not in others or rows.family_name(others[row]) in shipped
    }


def origins(model: type[RuleData], keys: Collection[str]) -> dict[str, Origin]:
    """The number of queries depends on the table, not on the number of keys."""
    label = model._meta.label_lower
    shipped, site = _as_shipped(label, keys), _on_site(label, keys)

    def origin(rule: RowId) -> Origin:
        if rule not in shipped:
            return "homebrew"
        return "shipped" if site[rule] == shipped[rule] else "edited"

    return {key: origin(RowId(label, key)) for key in keys}


def _existing_targets(family: Rows) -> set[RowId]:
    labels = {target for row in family for target in rows.tables()[row.table].targets.values()}
    return {
        RowId(label, key)
        for label in labels
        for key in rows.tables()[label].model.objects.values_list("pk", flat=True)
    }


@transaction.atomic
def reset(model: type[RuleData], key: str) -> list[str]:
    """Puts a rule and its child rows back as shipped, even a deleted one. Returns what could not go back."""
    lock_rules()
    rule = RowId(model._meta.label_lower, key)
    wanted = _as_shipped(rule.table, [key]).get(rule)
    if not wanted:
        return [f"{rule} is homebrew, so it has no shipped values."]
    site = _on_site(rule.table, [key])[rule]
    for row in wanted.keys() - site.keys():
        # A child row may have been moved to another rule.
        site |= rows.read_table(row.table, Q(pk=row.key))
    problems: list[str] = []
    drop_dead_references(wanted, _existing_targets(wanted) | set(wanted), problems)
    if rule in wanted:
        write_rows(site, wanted, problems)
    return problems
