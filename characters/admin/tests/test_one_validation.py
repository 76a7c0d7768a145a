"""The admin's forms and a spreadsheet take the same values, and refuse the same."""

import pytest

from characters.admin.spreadsheets.tests.sheets import load, refusal
from characters.models import CharacterClass, Creature, Effect, Feat, Prerequisite, Race
from inventory.models import ItemType, Material


@pytest.mark.parametrize(
    ("model", "table", "field", "typed", "cause"),
    [
        (ItemType, "items", "spells", "Fireball, nosuch", "There is no spell “nosuch”."),
        (Material, "materials", "not_for", "nosuch", "There is no item “nosuch”."),
        (Creature, "creatures", "feats", "nosuch", "There is no feat “nosuch”."),
        (ItemType, "items", "price_cp", "1.500", "“1.500” is ambiguous. Write 1500 or 1.5."),
        (ItemType, "items", "damage", "99999d99999", "The most is 999 dice of 999 sides"),
        (Race, "races", "name", "ELF", "The race “elf” has this name."),
        (CharacterClass, "classes", "name", "Bard", "The class “bard” has this name."),
    ],
)
def test_both_refuse_at_the_field(editor, model, table, field, typed, cause):
    values = {"key": "new", "name": "New", field: typed}
    assert cause in editor.refused(model, **values)[field]
    message = refusal(table, values)
    assert message.startswith(f"Row 2, column {field.removesuffix('_cp')}: ") and cause in message


@pytest.mark.parametrize(
    ("per", "cause"),
    [("class-level", "No class grants"), ("amount", "Only a condition"), ("power", "Only a feature")],
)
def test_both_refuse_steps_that_have_nothing_to_count(editor, per, cause):
    rows = {"effects": [{"target": "ac", "amount": 1, "per": per}]}
    assert cause in editor.refused(ItemType, name="Charm", rows=rows)["per"]
    assert cause in refusal("items", {"key": "charm", "name": "Charm", "effects": f"ac +1 per {per}"})


def test_both_take_names_where_they_take_keys(editor):
    editor.saved(ItemType, name="Typed", spells="Fireball, Bull's Strength")
    load("items", {"key": "read", "name": "Read", "spells": "Fireball, Bull's Strength"})
    effect = {"target": "skill", "target_qualifier": "Move Silently", "amount": 2, "when": ["!race:Half-Orc"]}
    needs = [
        {"kind": "ability", "subject": "Wisdom", "minimum": 13},
        {"kind": "feat", "subject": "Iron Will"},
    ]
    editor.saved(Feat, name="Typed", rows={"effects": [effect], "prerequisites": needs})
    row = {
        "key": "read",
        "name": "Read",
        "effects": '"skill:Move Silently" +2 when !race:Half-Orc',
        "prerequisites": "Wisdom 13; feat Iron Will",
    }
    load("feats", row)
    for key in ("typed", "read"):
        assert ItemType.objects.get(pk=key).spells == ["fireball", "bulls-strength"]
        stored = Effect.objects.values_list("target", "when").get(feat=key)
        assert stored == ("skill:move-silently", ["!race:half-orc"])
        assert {need.subject for need in Prerequisite.objects.filter(feat=key)} == {"wis", "iron-will"}
    assert load("feats", row).unchanged == 1


def test_two_races_that_already_share_a_name_stay_editable(editor):
    Race.objects.create(key="wood-elf", name="Elf")
    editor.saved(Race, "wood-elf", speed=35)
    assert load("races", "key,name,speed\nelf,Elf,40").changed == 1
    assert "has this name" in editor.confirm(Race, "copy", "elf", name="Dwarf", key="hill-dwarf").text
    editor.saved(Race, "wood-elf", retired="on")
    assert "has this name" in editor.refused(Race, "wood-elf", retired="")["name"]


def test_a_file_gets_all_its_errors_at_once(db):
    text = "key,name,speed,effects\na,A,30,skill:juggling +2\n,B,30,\nc,Elf,fast,luck +1\nd,D,30,ac; hp\n"
    lines = refusal("races", text).splitlines()
    assert [line.partition(":")[0] for line in lines] == [
        "Row 2, column effects",
        "Row 3, column key",
        "Row 4, column speed",
        "Row 4, column name",
        "Row 4, column effects",
        "Row 5, column effects",
    ]
    assert lines[-1].count("needs an amount") == 2
