"""What the tables are called, and how typed names are compared."""

from inventory.goods.lookup import folded as folded
from inventory.ruletables.shipped.rows import Table, tables
from inventory.ruletables.spreadsheets.refusals import Refused, shown


def table_name(table: Table) -> str:
    return folded(str(table.model._meta.verbose_name_plural))


def rule_tables() -> dict[str, Table]:
    """A child table has no file: its rows travel in their rule's cells."""
    return dict(sorted((table_name(table), table) for table in tables().values() if not table.owners))


def find_table(name: str) -> Table:
    """By its plural, its singular, or first words that only it has."""
    wanted, known = folded(name), rule_tables()
    for plural, table in known.items():
        if wanted in (plural, folded(str(table.model._meta.verbose_name))):
            return table
    starting = [table for plural, table in known.items() if plural.startswith(f"{wanted}-")]
    if len(starting) != 1:
        raise Refused(f"There is no table {shown(name)}. The tables are: {', '.join(known)}.")
    return starting[0]
