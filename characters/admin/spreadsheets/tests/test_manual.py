import re

import pytest
from django.conf import settings

from characters.admin.spreadsheets.tests.sheets import as_csv, exported, load

pytestmark = pytest.mark.django_db
MANUAL = (settings.BASE_DIR / "docs" / "spreadsheets.md").read_text(encoding="utf-8")


def test_the_manuals_effects_import_and_export_as_written():
    section = MANUAL.partition("Example of `effects`")[2].partition("###")[0]
    examples = {f"new-{at}": text for at, text in enumerate(re.findall(r"^\| `(.+?)`", section, re.M))}
    load("feats", as_csv(*({"key": key, "name": key, "effects": text} for key, text in examples.items())))
    feats = exported("feats")
    assert examples
    assert {key: feats[key]["effects"] for key in examples} == examples


@pytest.mark.parametrize(
    ("table", "column", "text"), re.findall(r"^\| (\w+) \| `(\w+)` \| `(.+?)`", MANUAL, re.M)
)
def test_the_manuals_other_entries_import_and_export_as_written(table, column, text):
    load(table, {"key": "new", "name": "New", column: text})
    assert exported(table)["new"][column] == text
