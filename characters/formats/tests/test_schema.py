import json
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from characters.formats import file_format
from characters.formats.schema import json_schema
from characters.generator.generate import generate
from characters.generator.request import Request
from characters.rules.book.rulebook import base_classes
from characters.tests.sample_files import everything, minimal, read, written

PUBLISHED = Path(__file__).parents[3] / "docs" / "character-file.schema.json"
VALIDATOR = Draft202012Validator(json_schema())


def test_the_published_schema_is_current():
    Draft202012Validator.check_schema(json_schema())
    command = f"python -m characters.formats.schema > docs/{PUBLISHED.name}"
    assert json.loads(PUBLISHED.read_text()) == json_schema(), f"Run: {command}"


def test_every_file_that_the_site_writes_fits_the_schema(book):
    files = [minimal(), everything(), written(book, read(book, everything()))]
    for seed, key in enumerate(row.key for row in base_classes(book)):
        files.append(written(book, generate(book, Request(character_class=key, level=20 - seed, seed=seed))))
    for file in files:
        VALIDATOR.validate(json.loads(json.dumps(file)))


@pytest.mark.parametrize(
    "change",
    [
        {"format": "other"},
        {"version": 99},
        {"name": None},
        {"name": " "},
        {"gender": "tree"},
        {"levels": []},
        {"purse": {"gp": -1}},
        {"items": [{"type": "dagger", "quantity": 1.5}]},
        {"play": {"ability_damage": {"luck": 1}}},
    ],
    ids=str,
)
def test_the_schema_refuses_what_an_import_refuses(book, change):
    assert not VALIDATOR.is_valid(minimal(**change))
    with pytest.raises(ValueError, match=next(iter(change))):
        read(book, minimal(**change))


def test_a_file_takes_a_newer_version_only_if_it_uses_a_newer_field(book, monkeypatch):
    monkeypatch.setattr(file_format, "ADDED_IN", {"play.damage": 2, "items.notes": 3})

    def version(**fields):
        return written(book, read(book, minimal(**fields)))["version"]

    assert version(items=[{"type": "dagger"}]) == 1
    assert version(play={"damage": 3}) == 2
    assert version(play={"damage": 3}, items=[{"type": "sack"}, {"type": "dagger", "notes": "Mine"}]) == 3
