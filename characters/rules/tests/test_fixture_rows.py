"""Every shipped row is valid, and everything that it names exists."""

import pytest
from django.db import connection

from characters.models import Effect, Prerequisite
from characters.rules.book import validation
from inventory.goods.dice import parse_dice
from inventory.ruletables.cache import rule_models


@pytest.mark.parametrize("model", rule_models(), ids=lambda model: model.__name__)
def test_every_row_passes_its_fields_checks(db, book, model):
    references = [field.name for field in model._meta.fields if field.is_relation]
    rows = list(model.objects.all())
    assert rows
    for row in rows:
        row.clean_fields(exclude=references)
    connection.check_constraints([model._meta.db_table])


def test_every_effect_names_real_things(db, book):
    faults = {}
    for effect in Effect.objects.all():
        assert sum(getattr(effect, f"{owner}_id") is not None for owner in Effect.OWNERS) == 1, effect.key
        found = [
            validation.target_fault(book, effect.target),
            validation.operation_fault(effect.target, effect.operation),
            *(validation.tag_fault(book, tag) for tag in effect.when),
        ]
        if any(found):
            faults[effect.key] = found
        if effect.target.startswith("damage-dice"):
            parse_dice(effect.text)
    assert faults == {}


def test_every_prerequisite_names_real_things(db, book):
    faults = {
        row.key: validation.subject_fault(book, row.kind, row.subject) for row in Prerequisite.objects.all()
    }
    assert {key: fault for key, fault in faults.items() if fault} == {}


def test_every_staff_casts_real_spells(book):
    assert {key for row in book.catalogue.types.values() for key in row.spells} - book.spells.keys() == set()


@pytest.mark.parametrize("table", ["races", "classes", "features", "feats", "conditions", "spells"])
def test_every_rule_has_a_summary(book, table):
    assert [key for key, row in getattr(book, table).items() if not row.summary] == []


@pytest.mark.parametrize(
    ("target", "fault"),
    [
        ("luck", "“luck” is not a target."),
        ("skill", "“skill” needs a skill after a colon."),
        ("skill:yodel", "“yodel” is not a known skill."),
        ("ac:front", "Nothing can follow “ac”."),
        ("feat:juggling", "There is no feat “juggling”."),
        ("resistance:psychic", ""),
    ],
)
def test_a_bad_target_is_refused_with_its_cause(book, target, fault):
    assert validation.target_fault(book, target) == fault
