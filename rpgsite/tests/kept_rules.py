"""A copy of the loaded rules inside the test database, since a transactional test ends by emptying them."""

from django.db import connection, transaction

from inventory.models import RulesToken, ShippedDigest, ShippedRow
from inventory.ruletables.cache import rule_models


def _tables():
    links = [field.remote_field.through for model in rule_models() for field in model._meta.many_to_many]
    return [model._meta.db_table for model in (*rule_models(), *links, RulesToken, ShippedDigest, ShippedRow)]


@transaction.atomic
def keep_rules():
    with connection.cursor() as cursor:
        for number, table in enumerate(_tables()):
            cursor.execute(f"DROP TABLE IF EXISTS kept_{number}")
            cursor.execute(f'CREATE TABLE kept_{number} AS SELECT * FROM "{table}"')


def restore_rules():
    """The token comes back too, so the cached Rulebook stays good."""
    if not ShippedDigest.objects.exists():
        with transaction.atomic(), connection.cursor() as cursor:
            for number, table in enumerate(_tables()):
                cursor.execute(f'DELETE FROM "{table}"')
                cursor.execute(f'INSERT INTO "{table}" SELECT * FROM kept_{number}')
