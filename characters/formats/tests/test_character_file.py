import json
from dataclasses import fields
from pathlib import Path

import pytest

from characters.formats.character_file import MAX_BYTES, file_bytes, read_character
from characters.formats.file_format import ITEM
from characters.tests.sample_files import everything, holds, minimal, read, written
from inventory.goods.gear import Gear

ARMED = [{"type": "scale-mail", "slot": "chestpiece"}, {"type": "mace-heavy", "slot": "main-hand"}]


def rewritten(book, **changes):
    return written(book, read(book, minimal(**changes)))


def test_every_field_that_is_read_is_written_back(book):
    assert holds(written(book, read(book, everything())), everything())


def test_the_file_has_a_place_for_every_field_of_an_item(book):
    crossbow = {"type": "crossbow-light", "one_handed": True}
    assert holds(rewritten(book, items=[crossbow]), {"version": 2, "items": [crossbow]})
    tome = {"type": "spellbook-wizards", "spells": ["fly", "light"], "pages": 4}
    assert holds(rewritten(book, items=[{"type": tome["type"], "spells": tome["spells"]}]), {"items": [tome]})
    orb = {"type": "orb_0123456789", "rule": {"table": "item", "key": "orb_0123456789", "name": "Orb"}}
    assert holds(rewritten(book, items=[orb]), {"version": 2, "items": [orb | {"name": "Orb"}]})
    used = {name for item in [*everything()["items"], orb, crossbow, tome] for name in ITEM(item, "item")}
    assert used == {field.name for field in fields(Gear)} - {"id", "secret"}


def test_the_file_has_a_place_for_every_field_of_a_build_and_of_play(book):
    file = everything() | {"version": 2, "personality": "Hums while she reads.", "goal": "loremaster"}
    file["variants"] = {"point_buy": 32, "hit_points": "half", "fractional": True}
    file["play"] |= {"stable": True, "failed_copies": {"fly": 4}, "xp_wanted": 3200, "pins": ["skill:hide"]}
    file["personal"] = [{"table": "feat", "key": "grit_0123456789", "name": "Grit"}]
    file |= {"entry": "werewolf-human-form", "templates": [{"template": "vampire", "after": 1}]}
    file["training"] = {"familiar": {"creature": "bat", "name": "Pip"}}
    file["bond"] = {"kind": "summoned"}
    file["play"] |= {"shape": "wolf", "shape_by": "polymorph", "summoned": {"summons:a": {"creature": "dog"}}}
    file["play"]["timers"] = {"shape:wolf": {"rounds": 3000}}
    file["play"] |= {"always_accepts": True, "buff_sets": {"Usual": ["bless"]}}
    file["play"]["prepared_lists"] = {"Town": {"cleric": ["bless extend-spell"]}}
    data = read(book, written(book, read(book, file)))
    for part in (data.build, data.build.appearance, data.play):
        assert [field.name for field in fields(part) if not getattr(part, field.name)] == []


def test_writing_and_reading_gives_the_same_character(book):
    data = read(book, everything())
    assert read(book, written(book, data)) == data


def test_the_sheet_has_the_documented_numbers(book):
    sheet = rewritten(book, items=ARMED, sheet={"ac": "ignored"})["sheet"]
    armor = {"source": "Scale mail", "origin": "item", "type": "armor", "value": 4, "applies": True}
    assert (sheet["level"], sheet["base_attack"], sheet["size"]) == (1, 0, "medium")
    assert (sheet["total_defense"], sheet["check_penalty"], sheet["spell_failure"]) == (4, -4, 25)
    assert sheet["ac"]["total"] == 14
    assert armor in sheet["ac"]["parts"]
    assert any("giants" in note for note in sheet["ac"]["notes"])
    assert sheet["scores"]["con"]["total"] == 15
    assert holds(sheet["skills"]["heal"], {"total": 3, "ranks": 0})
    assert holds(sheet["attacks"][0], {"wielded": True, "bonuses": [2], "damage": "1d8+2", "threat": 20})
    assert holds(sheet["casting"], [{"class": "cleric", "caster_level": 1, "slots": [3, 2, *[0] * 8]}])
    assert sheet["load"] == {"weight_lb": 38, "category": "light", "limits": [58, 116, 175]}
    assert sheet["items"][0] == {
        "name": "Scale mail", "price_cp": 5000, "value_cp": 5000, "repair_cp": 0,
        "weight_lb": 30, "max_hp": 20, "broken": False,
    }  # fmt: skip
    assert "Stonecunning" in sheet["features"]


def test_only_extra_attacks_have_a_mode_and_they_come_last(book):
    sheet = rewritten(book, levels=[{"class": "monk", "hit_die": 8}], items=[{"type": "dagger"}])["sheet"]
    assert [attack.get("mode", "none") for attack in sheet["attacks"]] == ["none", "none", "thrown", "flurry"]
    assert {"feat": "improved-unarmed-strike", "choice": None} in sheet["feats"]


def test_an_item_left_bare_is_one_undamaged_in_the_pack_and_sized_for_its_owner(book):
    assert rewritten(book, race="halfling", items=[{"type": "chain-shirt"}])["items"] == [
        {
            "type": "chain-shirt", "name": "Chain shirt", "quantity": 1, "slot": None, "masterwork": False,
            "enhancement": 0, "material": None, "abilities": [], "hp": 10, "size": "small",
        }
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("item", "price_gp"),
    [
        ({"type": "wand", "spell": "magic-missile", "caster_level": 5}, 3750),
        ({"type": "potion", "spell": "cure-moderate-wounds"}, 300),
        ({"type": "wand", "spell": "stoneskin"}, 33500),
        ({"type": "scroll", "spell": "fireball"}, 375),
        ({"type": "wand", "spell": "cone-of-cold"}, 750 * 5 * 9),
        ({"type": "scroll", "spell": "owl-call", "spell_level": 2, "caster_level": 3}, 150),
    ],
)
def test_a_spell_item_takes_what_it_lacks_from_the_spell_table(book, item, price_gp):
    assert rewritten(book, items=[item])["sheet"]["items"][0]["price_cp"] == price_gp * 100


def test_what_the_site_lacks_is_kept_and_named(book):
    problems = written(book, read(book, everything()))["sheet"]["problems"]
    unknown = " ".join(problem["message"] for problem in problems if problem["code"] == "unknown-key")
    assert all(key in unknown for key in ("owl-eyes", "owl-call", "owl-cloak"))


def test_a_build_that_breaks_the_rules_is_computed_as_written(book):
    file = rewritten(book, levels=[{"class": "wizard", "hit_die": 12}], items=ARMED * 2)
    assert file["sheet"]["hp"]["total"] == 14
    assert file["sheet"]["ac"]["total"] == 14
    assert [item["slot"] for item in file["items"]] == ["chestpiece", "main-hand"] * 2
    assert file["sheet"]["problems"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_file_reads_the_same_however_it_was_saved(book, encoding):
    text = json.dumps(everything(), indent=2, ensure_ascii=False).replace("\n", "\r\n")
    assert read_character(book, text.encode(encoding)) == read(book, everything())


def test_null_whole_floats_and_other_programs_fields_are_accepted(book):
    loose = minimal(version=1.0, gender="Female", alignment=None, items=None, portrait="brunna.png")
    assert read(book, loose) == read(book, minimal())


def test_a_pack_full_of_weapons_still_makes_a_file_that_can_be_imported(book):
    daggers = [{"type": "dagger", "name": f"Dagger {number}", "enhancement": 1} for number in range(500)]
    raw = file_bytes(rewritten(book, items=daggers))
    assert len(raw) <= MAX_BYTES
    assert len(read_character(book, raw).loadout.items) == 500


def test_the_manuals_example_is_read_and_its_tables_name_every_field(book):
    manual = (Path(__file__).parents[3] / "docs" / "character-file.md").read_text(encoding="utf-8")
    assert read_character(book, manual.split("```")[1].removeprefix("json").encode()).build.name == "Odo"
    file = written(book, read(book, everything()))
    parts = [file, file["levels"][0], *file["items"], file["play"], file["sheet"], *file["sheet"]["attacks"]]
    assert {name for part in parts for name in part if f"`{name}`" not in manual} == set()
