import io

import openpyxl
import pytest

from characters.admin.spreadsheets.exporting import export_table
from characters.admin.spreadsheets.resource import RuleResource
from characters.admin.spreadsheets.tests.sheets import as_csv, copy, every_row, exported, load
from characters.generator.generate import generate
from characters.generator.request import Request
from characters.models import ClassLevel, Effect, Feat, Race
from characters.rules.book.rulebook import spell_list
from characters.rules.compute import compute_sheet
from characters.storage.rulebook import current_rulebook
from inventory.models import ItemType, RulesToken
from inventory.ruletables.shipped.origins import origins
from inventory.ruletables.spreadsheets.names import find_table, rule_tables
from inventory.ruletables.spreadsheets.refusals import Refused

pytestmark = pytest.mark.django_db
FORMULAS = ["=1+1", "+1 sword", "-2 AC", "@home", "'=quoted", "''-twice", "'plain", '=HYPERLINK("x","y")']


@pytest.mark.parametrize("file_format", ["csv", "xlsx"])
@pytest.mark.parametrize("name", rule_tables())
def test_importing_an_unchanged_export_changes_nothing(name, file_format):
    table, token = find_table(name), RulesToken.current()
    outcome = load(name, export_table(table, file_format))
    assert (outcome.changes, outcome.unchanged) == ([], table.model.objects.count())
    assert RulesToken.current() == token


@pytest.mark.parametrize("name", rule_tables())
def test_every_shipped_cell_reads_back_as_the_value_it_was_written_from(name):
    resource = RuleResource(find_table(name))
    assert list(resource.fields)[:2] == ["key", "name"]
    assert len(resource.fields) == len(resource.columns)
    for record in resource.get_queryset():
        for attribute, value in record.values.items():
            column = resource.columns[attribute]
            assert column.read(str(column.export(record)), record.key) == value, (record.key, attribute)


@pytest.mark.parametrize("name", [name for name in rule_tables() if name != "wealth-by-level"])
@pytest.mark.slow
def test_every_shipped_row_can_be_copied_under_a_new_key_and_name(name):
    rows = exported(name).values()
    copies = [row | {"key": f"new-{row['key']}", "name": f"New {row['name']}"} for row in rows]
    assert load(name, as_csv(*copies)).added == len(copies)
    after = exported(name)
    for row in copies:
        assert after[row["key"]] == (row | {"option": ""} if "option" in row else row)


def test_a_copied_race_generates_with_its_traits_and_its_changes():
    copy("races", "dwarf", speed="40", effects="ac +2 natural")
    book = current_rulebook()
    data = generate(book, Request(race="Copy", character_class="wizard", level=1, seed=1))
    sheet = compute_sheet(book, data)
    assert book.races["copy"].traits == book.races["dwarf"].traits
    assert sheet.speed.total == 40
    assert [part.value for part in sheet.ac.parts if part.source == "Copy"] == [2]


@pytest.mark.parametrize("original", ["wizard", "cleric", "bard", "paladin", "monk"])
def test_a_copied_class_has_the_same_levels_and_spells_and_generates_legally(original):
    copy("classes", original)
    book = current_rulebook()
    assert book.classes["copy"].levels == book.classes[original].levels
    assert spell_list(book, "copy") == spell_list(book, original)
    sheet = compute_sheet(book, generate(book, Request(character_class="copy", level=12, seed=3)))
    assert not sheet.problems


def test_a_changed_progression_changes_the_levels_but_not_those_typed_in():
    load("classes", {"key": "fighter", "levels": "3: will 9"})
    load("classes", {"key": "fighter", "will_progression": "good"})
    wills = ClassLevel.objects.filter(character_class="fighter").values_list("will", flat=True)
    assert (list(wills[:4]), wills.last()) == ([2, 3, 9, 4], 12)


def test_a_new_class_needs_no_level_table():
    load("classes", {"key": "brute", "name": "Brute", "hit die": "d12", "attack progression": "Good"})
    attacks = ClassLevel.objects.filter(character_class="brute").values_list("base_attack", flat=True)
    assert list(attacks) == list(range(1, 21))


def test_an_effect_that_names_its_own_rule_names_the_copy():
    copy("features", "domain-fire")
    targets = {effect.target for effect in Effect.objects.filter(feature="copy")}
    assert targets == {"uses:copy", "power:copy", "use:turn", "turns:water", "rebukes:fire"}
    assert current_rulebook().spells["burning-hands"].domains["copy"] == 1


def test_missing_columns_and_rows_are_left_alone():
    before = every_row()
    load("items", "key,price\nring-of-protection-1,5 gp\n")
    changed = {row: values for row, values in every_row().items() if values != before.pop(row)}
    assert not before
    assert [(row.key, values["price_cp"]) for row, values in changed.items()] == [
        ("ring-of-protection-1", 500)
    ]


def test_an_empty_cell_clears_its_field():
    load("races", {"key": "dwarf", "favored_class": "", "traits": "", "speed": "", "summary": ""})
    dwarf = Race.objects.get(pk="dwarf")
    assert (dwarf.favored_class, dwarf.traits.count(), dwarf.speed, dwarf.summary) == (None, 0, 30, "")


def test_child_rows_keep_their_keys_so_that_the_old_export_makes_a_rule_shipped_again():
    original, before = exported("feats")["acrobatic"], every_row()
    jump = Effect.objects.get(feat="acrobatic", target="skill:jump")
    load("feats", {"key": "acrobatic", "effects": "hp +1; skill:jump +5"})
    assert Effect.objects.get(pk=jump.pk).amount == 5
    assert origins(Feat, ["acrobatic"]) == {"acrobatic": "edited"}
    load("feats", original)
    assert every_row() == before


def test_the_same_entries_in_another_order_or_spelling_are_no_change():
    assert not load(
        "feats", {"key": "acrobatic", "effects": "Skill:Tumble 2\n add skill:jump +2 untyped"}
    ).changes


def test_rows_can_refer_to_rows_further_down():
    load("feats", "key,name,prerequisites,effects\nb,B,feat a,grant feat:c\na,A,,\nc,C,,")
    load("items", "key,name,ammunition\ngun,Gun,Lead shot\nshot,Lead shot,")
    assert current_rulebook().feats["b"].prerequisites[0].subject == "a"
    assert ItemType.objects.get(pk="gun").ammunition_id == "shot"


@pytest.mark.parametrize("file_format", ["csv", "xlsx"])
def test_text_like_a_formula_stays_text_and_reads_back_unchanged(file_format):
    texts = {f"f{at}": text for at, text in enumerate([*FORMULAS, "two\nlines; “é” \x07 <b>"])}
    Feat.objects.bulk_create(Feat(key=key, name=key, summary=text) for key, text in texts.items())
    raw = export_table(find_table("feats"), file_format, texts)
    if file_format == "csv":
        assert not any(row["summary"].startswith(tuple("=+-@")) for row in exported("feats").values())
    else:
        cells = openpyxl.load_workbook(io.BytesIO(raw)).active["C"][1:5]
        assert [(cell.value, cell.data_type) for cell in cells] == [(text, "s") for text in FORMULAS[:4]]
    Feat.objects.filter(pk__in=texts).delete()
    load("feats", raw)
    assert dict(Feat.objects.filter(pk__in=texts).values_list("key", "summary")) == texts


def test_text_too_long_for_a_workbook_is_not_cut_short():
    Feat.objects.create(key="long", name="Long", summary="a" * 200_000)
    with pytest.raises(Refused, match=r"Row 2, column summary: .* Export as CSV"):
        export_table(find_table("feats"), "xlsx", ["long"])
    assert not load("feats", export_table(find_table("feats"), "csv", ["long"])).changes


def test_queries_do_not_grow_with_the_rows(django_assert_max_num_queries):
    with django_assert_max_num_queries(30):
        load("spells", export_table(find_table("spells"), "csv"))


def test_a_prestige_class_is_one_row():
    needs = 'race elf | gnome; skill-ranks knowledge 5 count 2; story "Has read the stars, twice"'
    row = {"key": "seer", "name": "Seer", "kind": "Prestige", "last_level": "3", "advances": "both"}
    load("classes", row | {"advances_except": "2", "prerequisites": needs})
    seer = current_rulebook().classes["seer"]
    assert (seer.kind, len(seer.levels), seer.advances, seer.advances_except) == (
        "prestige",
        3,
        "both",
        ("2",),
    )
    assert exported("classes")["seer"]["prerequisites"] == needs.replace(" | ", "|")
