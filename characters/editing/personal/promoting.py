"""Copies a personal rule into the site's own tables."""

import json
from typing import Any

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import Model

from characters import models
from characters.editing.personal.changes import with_those_named
from characters.editing.personal.forms import MODELS
from characters.formats.personal_rules import site_key
from characters.rules.book.rulebook import Rulebook
from characters.rules.build import Build, PersonalRule
from characters.rules.personal.overlay import faults_in, site_book, table_of
from characters.rules.personal.rows import Values
from inventory.goods.naming import fold
from inventory.services.refusals import Refusal

# The column by which a child row names its rule.
OWNER_COLUMNS = {
    "feat": "feat_id",
    "spell": "condition_id",
    "item": "item_type_id",
    "race": "race_id",
    "class": "character_class_id",
}


def may_promote(user: Any, table: str) -> bool:
    meta = MODELS[table]._meta
    return bool(user.is_staff and user.has_perm(f"{meta.app_label}.add_{meta.model_name}"))


def _new_key(site: Rulebook, rule: PersonalRule) -> str:
    key = site_key(rule.name) or rule.key.replace("_", "-")
    # A race would take the place of a creature with its key, and a spell's switch has the spell's.
    beside = {"race": site.creatures, "spell": site.conditions if "effects" in rule.values else {}}
    for table in (table_of(site, rule.table), beside.get(rule.table, {})):
        for row in table.values():
            if row.key == key or fold(row.name) == fold(rule.name):
                raise Refusal(f"The site already has {row.name}. To add this one too, it needs another name.")
    return key


def _row(model: Any, values: Values, **more: Any) -> Any:
    columns = {each.attname: values[each.name] for each in model._meta.concrete_fields if each.name in values}
    return model(**columns | more)


def _spell_parts(values: Values) -> list[Model]:
    spell = {"spell_id": values["key"]}
    parts: list[Model] = [_row(models.SpellRoll, roll, **spell) for roll in values.get("rolls", ())]
    for name, column in (("levels", "character_class_id"), ("domains", "domain_id")):
        parts += [
            models.SpellLevel(level=level, **spell, **{column: key})
            for key, level in values.get(name, {}).items()
        ]
    if "effects" in values:
        parts.append(_row(models.Condition, values, kind="buff"))
        parts.append(models.SpellCondition(condition_id=values["key"], **spell))
    return parts


def _rows(values: Values) -> list[Any]:
    """The rule's own row first, and each other after those that it refers to."""
    table, owner = values["table"], {OWNER_COLUMNS[values["table"]]: values["key"]}
    rows = [_row(MODELS[table], values)]
    if table == "spell":
        rows[0].lasts = "timed" if values.get("time_per_level") else ""
        rows[0].affects = "self" if "effects" in values else rows[0].affects
        rows += _spell_parts(values)
    children = {
        "effects": models.Effect,
        "prerequisites": models.Prerequisite,
        "features": models.ClassFeature,
    }
    return rows + [
        _row(model, each, **owner) for name, model in children.items() for each in values.get(name, ())
    ]


def checked_rows(book: Rulebook, build: Build, rule: PersonalRule) -> list[Any]:
    """Unsaved, and through the checks that the admin makes. Raises Refusal."""
    if named := with_those_named(build, rule)[1:]:
        raise Refusal(
            f"{rule.name} names the personal {named[0].table} {named[0].name}. "
            "Promote that first, and have its owner use the site's instead."
        )
    if faults := faults_in(book).get(rule.key):
        raise Refusal(f"{rule.name} cannot be promoted. {' '.join(faults)}")
    key = _new_key(site_book(book), rule)
    rows = _rows(json.loads(rule.text.replace(rule.key, key)))
    try:
        for row in rows:
            to_itself = [
                f.name for f in row._meta.concrete_fields if f.is_relation and f.value_from_object(row) == key
            ]
            row.full_clean(exclude=to_itself)
    except ValidationError as error:
        raise Refusal(f"{rule.name} cannot be promoted. {' '.join(error.messages)}") from error
    return rows


def promote(book: Rulebook, build: Build, rule: PersonalRule) -> None:
    own, *parts = checked_rows(book, build, rule)
    try:
        with transaction.atomic():
            for row in (own, *parts):
                row.save(force_insert=True)
            for field in own._meta.many_to_many:
                getattr(own, field.name).set(rule.values.get(field.name, ()))
            if isinstance(own, models.CharacterClass):
                own.fill_levels()
    except IntegrityError as error:
        raise Refusal(f"The site's rules changed meanwhile, so {rule.name} was not added.") from error
