"""Makes a site large: more rules, fuller packs, more characters."""

from dataclasses import replace
from itertools import cycle, islice
from typing import Any
from uuid import uuid4

from django.db import connection, models, transaction

from benchmarks import wizard
from characters.generator.generate import generate
from characters.generator.request import Request
from characters.models import Character, ClassTaken, SpellLevel
from characters.storage import database
from characters.storage.rulebook import current_rulebook
from inventory.goods.crafting import new_gear
from inventory.models import Inventory, Item, LedgerLine
from inventory.ruletables.cache import rule_models
from rpgsite.accounts.models import User

OWNED_BY_EACH = 100


def _rule_copy(model: type[models.Model], row: dict[str, Any], number: int) -> models.Model:
    copy = dict(row)
    for field in model._meta.concrete_fields:
        name = field.attname
        if isinstance(field, models.AutoField):
            del copy[name]
        elif model is SpellLevel and field.name == "character_class":
            pass  # so that the wizard has ten times the spells to choose from
        elif row[name] and (field.primary_key or field.is_relation or name == "name"):
            copy[name] = f"{row[name]}-copy-{number}"
    return model(**copy)


@transaction.atomic
def multiply_rules(times: int) -> None:
    """Each copy refers to the other copies. A table with one row a level, such as wealth, cannot grow."""
    for model in rule_models():
        if any(field.unique and not field.primary_key for field in model._meta.concrete_fields):
            continue
        tables: list[Any] = [model, *(field.remote_field.through for field in model._meta.many_to_many)]
        for table in tables:
            rows = list(table.objects.values())
            table.objects.bulk_create(_rule_copy(table, row, n) for n in range(1, times) for row in rows)


def wizard_with(items: int, owner_of: str) -> str:
    """Saves one with a pack full of things to wear, for the owner of a sheet. Returns its address."""
    book = current_rulebook()
    data = generate(book, wizard.request(0))
    gear = data.loadout.items
    del gear[items:]
    # Every weapon adds a line to the sheet's attacks, and every wearable item a form.
    types = [key for key, row in book.catalogue.types.items() if row.for_sale and row.worn_at][::10]
    for number, key in enumerate(islice(cycle(types), items - len(gear))):
        spare = new_gear(book.catalogue, key)
        gear.append(replace(spare, name=f"{spare.name} {number}"))
    owner = Character.objects.get(pk=owner_of.split("/")[-2]).owner
    return database.save_new(owner, data).get_absolute_url()


def _new_owner() -> User:
    return User.objects.create_user(f"guest-{uuid4().hex}", is_guest=True)


def fill_with_characters(total: int) -> None:
    """Copies of a level 1 character with its items and ledger, a hundred to an owner."""
    missing = total - Character.objects.count() - 1
    model = database.save_new(_new_owner(), generate(current_rulebook(), Request(level=1, seed=0)))
    pack = model.inventory
    with connection.cursor() as cursor:
        # Otherwise SQLite writes the same index pages to disk thousands of times.
        cursor.execute("PRAGMA cache_size=-1000000")
        cursor.execute("PRAGMA temp_store=MEMORY")
    with transaction.atomic(), connection.cursor() as cursor:
        for number in range(missing):
            if number % OWNED_BY_EACH == 0:
                owner = _new_owner().pk
            character, inventory = uuid4().hex, uuid4().hex
            _insert_like(cursor, Inventory, "id", pack.pk.hex, id=inventory, owner_id=owner)
            _insert_like(
                cursor, Character, "id", model.pk.hex, id=character, owner_id=owner, inventory_id=inventory
            )
            _insert_like(cursor, ClassTaken, "character_id", model.pk.hex, id=None, character_id=character)
            for table in (Item, LedgerLine):
                _insert_like(cursor, table, "inventory_id", pack.pk.hex, id=None, inventory_id=inventory)


def _insert_like(cursor: Any, table: type[models.Model], column: str, value: str, **changes: object) -> None:
    """Copies the rows that have this value. Through the models, two million rows would take minutes."""
    columns = [field.column for field in table._meta.concrete_fields]
    names = ", ".join(f'"{name}"' for name in columns)
    values = ", ".join("%s" if name in changes else f'"{name}"' for name in columns)
    cursor.execute(
        f"INSERT INTO {table._meta.db_table} ({names}) "
        f"SELECT {values} FROM {table._meta.db_table} WHERE {column} = %s",
        [*(changes[name] for name in columns if name in changes), value],
    )
