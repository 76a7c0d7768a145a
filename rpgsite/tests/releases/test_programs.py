"""A program written against a release keeps working: its names, routes, commands and flags stay."""

import sys
from types import ModuleType

import pytest
from django.http import QueryDict

from characters.tests.builds import sheet_of
from compat import play_steps
from rpgsite.tests.releases import RELEASES
from rpgsite.tests.releases.interface import list_interface
from rpgsite.tests.releases.names import lost_names


def test_the_first_release_is_recorded():
    assert "9304500" in [release.name for release in RELEASES]


def test_python_names_keep_their_paths_and_arguments(release, expect_no):
    expect_no(lost_names((release / "names.txt").read_text().splitlines()))


def test_routes_commands_and_flags_stay(release, expect_no):
    today = set(list_interface())
    promised = (release / "interface.txt").read_text().splitlines()
    expect_no(line for line in promised if line not in today)


def losses_in(monkeypatch, source, *lines):
    module = ModuleType("dice")
    exec(source, vars(module))
    monkeypatch.setitem(sys.modules, "dice", module)
    return list(lost_names(["dice", *(f"  {line}" for line in lines)]))


def test_a_missing_module_name_or_method_is_reported(monkeypatch):
    losses = losses_in(monkeypatch, "class Die: pass", "Die()", "Die.roll(self)", "SIDES", "throw(count)")
    assert losses == ["dice.Die.roll is gone", "dice.SIDES is gone", "dice.throw is gone"]
    (loss,) = lost_names(["rpgsite.nowhere", "  throw(count)"])
    assert loss.startswith("rpgsite.nowhere cannot be imported")


@pytest.mark.parametrize(
    ("arguments", "fits"),
    [
        ("count, sides=6, *, seed=0", True),
        ("count=1, sides=6, bonus=0, seed=0, *, keep=0", True),
        ("count, sides=6, **options", True),
        ("count, sides=6", False),
        ("number, sides=6, *, seed=0", False),
        ("sides=6, count=1, *, seed=0", False),
        ("count, bonus=0, sides=6, *, seed=0", False),
        ("count, sides, *, seed=0", False),
        ("count, *, sides=6, seed=0", False),
        ("count, /, sides=6, *, seed=0", False),
        ("count, sides=6, *, seed=0, keep", False),
    ],
)
def test_arguments_may_be_added_but_not_changed(monkeypatch, arguments, fits):
    losses = losses_in(monkeypatch, f"def throw({arguments}): pass", "throw(count, sides=..., *, seed=...)")
    assert (not losses) == fits


def test_a_released_play_step_runs_on_a_sheet_alone(book):
    sheet = sheet_of(book, "fighter 1")
    run, _ = play_steps.STEPS["health"]
    run(book, sheet, QueryDict("change=damage&amount=3"))
    assert sheet.play.damage == 3
