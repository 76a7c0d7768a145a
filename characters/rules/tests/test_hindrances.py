"""What holds a character back, what frees it, and what speeds up one mode of movement."""

import pytest

from characters.rules.tests.playing import on, speeds
from characters.tests.builds import attack, main, sheet_of
from characters.tests.careers import career_sheet


@pytest.mark.parametrize("switch", ["solid-fog", "mired"])
def test_fog_and_mud_leave_five_feet_whatever_the_speed(book, switch):
    assert speeds(sheet_of(book, "fighter 6", play=on(switch, "haste", "spider-climb"))) == (5, "climb 5 ft.")


@pytest.mark.parametrize("switch", ["solid-fog", "mired", "ice-storm"])
def test_freedom_of_movement_ignores_magic_that_impedes(book, switch):
    ring = {"type_key": "ring-of-freedom-of-movement", "slot": "ring-1"}
    by_spell = sheet_of(book, "fighter 6", main("longsword"), play=on(switch, "freedom-of-movement"))
    by_ring = sheet_of(book, "fighter 6", main("longsword"), ring, play=on(switch))
    for sheet in (by_spell, by_ring):
        assert (sheet.speed.total, sheet.ac.total, attack(sheet, "longsword").bonuses) == (30, 10, [6, 1])


def test_consecrate_and_desecrate_cancel(book):
    sheet = sheet_of(book, "cleric 5", play=on("consecrate", "desecrate"))
    assert sheet.suspended.keys() == {"consecrate", "desecrate"}


def test_haste_doubles_the_climb_speed_of_slippers(book):
    slippers = {"type_key": "slippers-of-spider-climbing", "slot": "feet"}
    assert sheet_of(book, "fighter 6", slippers, play=on("haste")).movement == ["climb 40 ft."]


@pytest.mark.parametrize(
    ("terrain", "shape", "expected"),
    [
        ("aquatic", "shark-medium", (0, "swim 70 ft.")),
        ("mountains", "leopard", (40, "climb 30 ft.")),
        ("aquatic", "leopard", (40, "climb 20 ft.")),
    ],
)
def test_a_mastered_terrain_adds_to_its_own_speed(book, terrain, shape, expected):
    picks = {6: f"terrain-mastery:{terrain}"}
    assert (
        speeds(career_sheet(book, "druid 5/horizon-walker 1", picks=picks, play=on(shape=shape))) == expected
    )
