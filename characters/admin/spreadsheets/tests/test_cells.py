import datetime

import pytest

from characters.admin.spreadsheets.resource import RuleResource
from characters.admin.spreadsheets.tests.sheets import as_xlsx, every_row, load, refusal
from characters.models import Effect, NaturalAttack, Prerequisite, Race, SpellLevel
from inventory.models import ItemType
from inventory.ruletables.spreadsheets.names import find_table

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("heading", "text", "field", "value"),
    [
        *(
            ("price", text, "price_cp", 150_000)
            for text in ("1,500 gp", "1500", "1,500", "1 500 GP", "150 pp")
        ),
        *(("price", text, "price_cp", 150_050) for text in ("1,500 gp 5 sp", "1.500,5", "1500,50 gp")),
        ("price", "1/2 gp", "price_cp", 50),
        ("price_cp", "150", "price_cp", 150),
        ("Price (gp)", "1.5E+3", "price_cp", 150_000),
        *(("weight", text, "weight_lb", 1.5) for text in ("1,5", "1.5 lb.", "1 1/2", "1½", "1,50")),
        ("Weight (lb)", "0,125", "weight_lb", 0.125),
        ("threat", "18–20", "threat", 18),
        ("critical multiplier", "x3", "multiplier", 3),
        ("check penalty", "−2", "check_penalty", -2),
        ("spell failure", "25%", "spell_failure", 25),
        ("hit points", "12.0", "hp", 12),
        *(("magic", text, "magic", True) for text in ("yes", "TRUE", "1", "Y")),
        *(("for sale", text, "for_sale", False) for text in ("No", "FALSE", "0")),
        ("effort", "Two Handed", "effort", "two-handed"),
        ("material", "Mithral", "material_id", "mithral"),
    ],
)
def test_a_value_is_read_as_people_type_it(heading, text, field, value):
    load("items", {"key": "new", "name": "New", heading: text})
    assert getattr(ItemType.objects.get(pk="new"), field) == value


@pytest.mark.parametrize(
    ("table", "column", "text", "cause"),
    [
        ("items", "price", "1.500 gp", "ambiguous. Write 1500 or 1.5"),
        ("items", "weight_lb", "1,500", "ambiguous. Write 1500 or 1.5"),
        ("items", "price", "-5 gp", "cannot be negative"),
        ("items", "price", "lots", "not a price"),
        ("items", "price", "900,000,000 gp", "at most"),
        ("items", "weight_lb", "nan", "not a number"),
        ("items", "weight_lb", "1e99", "at most"),
        *(
            ("items", "weight_lb", text, "is a date")
            for text in ("2-Jan", "1/2/2026", "01. Feb", "2026-01-02")
        ),
        ("items", "threat", "Jan-19", "is a date"),
        ("items", "damage", "2d", "not dice"),
        ("items", "magic", "maybe", "neither yes nor no"),
        ("items", "summary", "#NAME?", "spreadsheet's error"),
        ("items", "summary", "a\0b", "NUL"),
        ("items", "effects", "armour +2", "“armour” is not a target"),
        ("items", "effects", "ac +2 deflecton", "Did you mean “deflection”?"),
        ("items", "effects", "ac +2 when sunny", "“sunny” is not a known tag"),
        ("items", "effects", "ac +99999", "at most"),
        ("items", "effects", "ac", "needs an amount"),
        ("items", "effects", "ac +1 +2", "given twice"),
        ("items", "effects", "ac +1 per", "must follow"),
        ("items", "effects", 'ac +1 "open', "never closed"),
        ("items", "effects", ",", "cannot be empty"),
        ("races", "name", "", "cannot be empty"),
        ("races", "name", "n" * 101, "at most 100 characters"),
        ("races", "key", "Not a key!", "lower-case letters"),
        ("races", "size", "vast", "not one of: fine, diminutive, tiny, small"),
        ("races", "speed", "2.5", "not a whole number"),
        ("races", "speed", "9" * 5000, "not a number"),
        ("races", "traits", "hardy, antlers", "There is no feature “antlers”"),
        ("feats", "prerequisites", "feat new", "loop"),
        ("feats", "prerequisites", "luck 3", "not one of"),
        ("classes", "levels", "21: fort 1", "less than or equal to 20"),
        ("classes", "levels", "1: fort 1; 1: ref 2", "Level 1 is given twice"),
        ("classes", "levels", "1: luck 1", "base_attack, fort"),
        ("classes", "spell_list", "fighter", "casts no spells"),
        ("spells", "levels", "wizard", "then the spell level"),
        ("spells", "levels", "wizard 1; Wizard 2", "“wizard” is given two levels"),
        ("spells", "levels", "witch 3", "There is no class “witch”"),
        ("wealth", "level", "3", "“level-03” already has 3"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_bad_cell_is_refused_by_row_column_and_cause(table, column, text, cause):
    message = refusal(table, {"key": "new", "name": "New"} | {column: text})
    assert message.startswith(f"Row 2, column {column}: ")
    assert cause in message


@pytest.mark.parametrize("last", ["bad,Bad,fast,", "bad,Bad,30,luck +1"])
def test_one_bad_row_stops_them_all(last):
    before = every_row()
    assert refusal("races", f"key,name,speed,effects\nelf,Elf,50,hp +1\nnew,New,5,\n{last}").startswith(
        "Row 4,"
    )
    assert every_row() == before


def test_every_bad_cell_is_reported_by_its_row_in_the_spreadsheet():
    lines = refusal(
        "races", "My races\n\nkey,speed,size\nelf,x,y\n\nelf,1,small\nnew,1,small\n,1,"
    ).splitlines()
    assert [line.partition(":")[0] for line in lines] == [
        "Row 4, column speed",
        "Row 4, column size",
        "Row 6, column key",
        "Row 7, column name",
        "Row 8, column key",
    ]


def test_a_date_in_a_workbook_is_named_as_one():
    raw = as_xlsx(
        ["key", "threat", "weight"], ["dagger", datetime.date(2020, 1, 19), datetime.datetime(2026, 1, 2)]
    )
    assert refusal("items", raw).count("is a date") == 2


def test_a_dry_run_reports_and_changes_nothing():
    before = every_row()
    outcome = load("races", "key,name,speed\nelf,Elf,35\nnew,New,20\ndwarf,Dwarf,20", dry_run=True)
    assert str(outcome) == "1 added, 1 changed, 1 unchanged"
    assert outcome.changes[0].cells == [("speed", "30", "35")]
    assert every_row() == before


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("ac +2 deflection when !armored", {"amount": 2, "bonus_type": "deflection", "when": ["!armored"]}),
        ("ac +1 times wis positive", {"ability": "wis", "positive_only": True, "operation": "add"}),
        ("hp +1 per character-level from 5 every 4 max 3", {"start": 5, "every": 4, "maximum": 3}),
        ("feat:dodge per character-level from 3 once", {"operation": "grant", "every": 0}),
        ("speed 50%", {"operation": "multiply", "amount": 50}),
        ("saves +2 “against Fey; and so on”", {"operation": "note", "text": "against Fey; and so on"}),
        ('note will "a ""quote"""', {"text": 'a "quote"', "amount": 0}),
        ('extra-damage "1d6 fire"', {"operation": "set", "text": "1d6 fire"}),
        ("ac -1 when race:{self}, !shield", {"amount": -1, "when": ["race:new", "!shield"]}),
    ],
)
def test_the_notation_for_effects(text, fields):
    load("races", {"key": "new", "name": "New", "effects": text})
    assert Effect.objects.values(*fields).get(race="new") == fields
    resource = RuleResource(find_table("races"))
    record, column = resource.records.get("new"), resource.columns["effects"]
    assert column.read(column.export(record), "new") == record.values["effects"]


def test_the_notations_for_other_child_rows():
    load("feats", {"key": "new", "name": "New", "prerequisites": "Str 13, base-attack +4; feat Power Attack"})
    needs = Prerequisite.objects.filter(feat="new").values_list("kind", "subject", "minimum")
    assert sorted(needs) == [("ability", "str", 13), ("base-attack", "", 4), ("feat", "power-attack", 0)]

    load("spells", {"key": "new", "name": "New", "levels": "Wizard 3, Fire domain 4"})
    levels = SpellLevel.objects.filter(spell="new").order_by("level")
    assert list(levels.values_list("character_class", "domain")) == [("wizard", None), (None, "domain-fire")]

    load("creatures", {"key": "new", "name": "New", "attacks": "tail slap: count 2, damage 1d6, primary no"})
    attack = NaturalAttack.objects.get(creature="new")
    assert (attack.name, attack.count, attack.damage, attack.primary) == ("tail slap", 2, "1d6", False)

    load("races", {"key": "new", "name": "New", "traits": "Stonecunning; hardy"})
    assert {trait.key for trait in Race.objects.get(pk="new").traits.all()} == {"hardy", "stonecunning"}
