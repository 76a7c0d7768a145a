"""Brings newly shipped rules into the tables, all or nothing."""

from dataclasses import dataclass

from django.db import transaction
from django.db.models import Q

from inventory.models import RulesToken, ShippedDigest, ShippedRow
from inventory.ruletables.shipped import merge, rows
from inventory.ruletables.shipped.writing import BATCH, write_rows


@dataclass(frozen=True)
class Report:
    added: int
    changed: int
    removed: int
    conflicts: list[str]


def rules_are_current() -> bool:
    return ShippedDigest.objects.filter(digest=rows.fixtures_digest()).exists()


def lock_rules() -> ShippedDigest:
    """Until the transaction ends, other syncs wait, and so does every rule edit, which needs the token."""
    state, _ = ShippedDigest.objects.select_for_update().get_or_create(pk=1)
    RulesToken.replace()
    return state


def _remember(before: rows.Rows, shipped: rows.Rows) -> None:
    for row in before.keys() - shipped.keys():
        ShippedRow.objects.filter(table=row.table, key=row.key).delete()
    ShippedRow.objects.bulk_create(
        [
            ShippedRow(
                table=row.table,
                key=row.key,
                family=rows.family_name(rows.family_of(row, values)),
                values=values,
            )
            for row, values in shipped.items()
            if values != before.get(row)
        ],
        batch_size=BATCH,
        update_conflicts=True,
        update_fields=["family", "values"],
        unique_fields=["table", "key"],
    )


@transaction.atomic
def sync_rules() -> Report:
    state = lock_rules()
    digest = rows.fixtures_digest()
    if digest == state.digest:
        return Report(0, 0, 0, state.conflicts)
    before = rows.read_remembered(ShippedRow.objects.all())
    shipped = merge.with_dropped_rules(before, rows.read_fixtures())
    site = {row: values for label in rows.tables() for row, values in rows.read_table(label, Q()).items()}
    conflicts: list[str] = []
    shipped = merge.around_homebrew(before, shipped, site, conflicts)
    wanted = merge.merge(before, shipped, site, conflicts)
    merge.drop_dead_references(wanted, set(wanted), conflicts)
    write_rows(site, wanted, conflicts)
    _remember(before, shipped)
    state.digest, state.conflicts = digest, conflicts
    state.save()
    changed = sum(wanted[row] != site[row] for row in wanted.keys() & site.keys())
    return Report(len(wanted.keys() - site.keys()), changed, len(site.keys() - wanted.keys()), conflicts)
