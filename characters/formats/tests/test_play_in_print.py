"""The text sheet, the stat block, the paper sheet and the file say why their numbers are unusual."""

from characters.formats.paper import paper_sheet
from characters.formats.sheet_json import sheet_to_json
from characters.formats.stat_block import stat_block
from characters.formats.text_sheet import text_sheet
from characters.rules.compute import compute_sheet
from characters.rules.tests.playing import on
from characters.tests.builds import character, main


def rows_of(book, data):
    return dict(stat_block(book, data, compute_sheet(book, data)).rows)


def test_a_stat_block_names_what_is_in_effect_and_marks_cast_spells(book):
    play = on("divine-power", "shaken", prepared_cast={"cleric": [0, 2]})
    rows = rows_of(book, character(book, "cleric 7", wis=14, prepared=["bless", "bless", "doom"], play=play))
    assert rows["In Effect"] == "Divine power, Shaken"
    assert rows["1st (DC 13)"] == "Bless (×2, 1 cast), Doom (cast)"


def test_a_stat_block_at_rest_has_no_such_rows(book):
    rows = rows_of(book, character(book, "fighter 1", main("longbow")))
    assert not {"State", "In Effect", "Forbidden", "Setbacks"} & rows.keys()
    assert rows["Range Increments"] == "Longbow 100 ft."


def test_every_format_says_what_a_state_forbids(book):
    data = character(book, "fighter 1", play=on(damage=12))
    sheet = compute_sheet(book, data)
    assert rows_of(book, data)["Forbidden"] == "no actions while dying"
    assert "no actions while dying" in text_sheet(book, data, sheet)
    assert ("State", "Dying, unconscious, helpless") in paper_sheet(book, data, sheet)["facts"]
    assert sheet_to_json(sheet, [], book.catalogue)["states"] == ["dying", "unconscious", "helpless"]
