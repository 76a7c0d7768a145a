import json
import os
import re
import subprocess
import sys

import pytest
from django.conf import settings

from characters.formats.pcgen.tests.samples import feat, pcg
from rpgsite import api


@pytest.mark.slow
def test_the_manuals_example_runs_on_a_new_machine_and_prints_what_the_manual_says(tmp_path):
    manual = (settings.BASE_DIR / "docs" / "api.md").read_text(encoding="utf-8")
    program, printed = re.findall(r"```\w+\n(.*?)```", manual, re.DOTALL)
    environment = {
        name: value
        for name, value in os.environ.items()
        if name not in ("DJANGO_SETTINGS_MODULE", "DATABASE_URL")
    }
    environment["RPGSITE_DATA_DIR"] = str(tmp_path / "data")
    ran = subprocess.run(
        [sys.executable, "-c", program], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert ran.stdout == printed, ran.stderr
    assert json.loads((tmp_path / "brunna.json").read_bytes())["name"] == "Brunna"


def test_a_number_for_wealth_is_gold(db):
    rules = api.load_rules()
    file = api.write_character(rules, api.generate(rules, level=3, wealth=500))
    assert json.loads(file)["budget_cp"] == 50_000


def test_bad_input_raises_the_documented_errors(db):
    rules = api.load_rules()
    with pytest.raises(ValueError, match="20"):
        api.generate(rules, level=21)
    with pytest.raises(api.FileRefused, match="not a character file"):
        api.read_character(rules, b"[]")


def test_monsters_templates_pcgen_and_foundry(db):
    rules = api.load_rules()
    wolf = api.compute_sheet(rules, api.make_monster(rules, "dire wolf", templates=["fiendish"]))
    assert (wolf["hp"]["total"], wolf["type"], wolf["challenge_rating"]) == (45, "magical-beast", 4)
    vampire = api.generate(rules, race="human", character_class="fighter", level=5, templates=["vampire"])
    assert api.compute_sheet(rules, vampire)["type"] == "undead"
    odda, report = api.read_pcgen(rules, pcg(feat("Grit and Gristle")))
    assert any("Grit and Gristle" in line for lines in report.values() for line in lines)
    assert json.loads(api.write_foundry_actor(rules, odda))["name"] == "Odda"
