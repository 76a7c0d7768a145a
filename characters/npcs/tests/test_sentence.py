from dataclasses import replace

import pytest

from characters.npcs.drawing import Brief
from characters.npcs.sentence import read_sentence, write_sentence

READINGS = {
    "6 dwarf or human fighters and clerics, levels 3 to 5": Brief(
        6, ("dwarf", "human"), ("cleric", "fighter"), 3, 5
    ),
    "100 Half-Elves, half orcs & ELVES": Brief(100, ("elf", "half-elf", "half-orc")),
    "a dozen female dwarven monks, level 7–2": Brief(12, ("dwarf",), ("monk",), 2, 7, "female"),
    "an elvish wizard at level 20 with pc wealth": Brief(1, ("elf",), ("wizard",), 20, 20, wealth="pc"),
    "three 5th-level rogues with 1,500 gp 5 sp": Brief(3, (), ("rogue",), 5, 5, wealth=150_050),
    "4 2nd to 3rd level men and women": Brief(4, lowest=2, highest=3),
    "level 4 gnomes": Brief(6, ("gnome",), (), 4, 4),
    "level 14 cleric": Brief(1, (), ("cleric",), 14, 14),
    "Dwarf cleric 14, with 50 gp": Brief(1, ("dwarf",), ("cleric",), 14, 14, wealth=5000),
    "4 fighters and rogues 3-5": Brief(4, (), ("fighter", "rogue"), 3, 5),
    "2 level 9 NPCs with class wealth": Brief(2, lowest=9, highest=9, wealth="class"),
}


@pytest.mark.parametrize(("sentence", "brief"), READINGS.items())
def test_a_sentence_reads_as_its_ranges_and_writes_back(book, sentence, brief):
    assert read_sentence(book, sentence) == brief
    assert read_sentence(book, write_sentence(book, brief)) == brief


@pytest.mark.parametrize(
    ("name", "several"),
    [
        ("Witch", "witches"),
        ("Knight of the Rose", "knights of the rose"),
        ("Spy", "spies"),
        ("Swordsman", "swordsmen"),
    ],
)
def test_homebrew_names_are_understood(book, name, several):
    book = replace(
        book, classes={**book.classes, "new": replace(book.classes["fighter"], key="new", name=name)}
    )
    brief = read_sentence(book, f"3 elf {several} and bards")
    assert brief == Brief(3, ("elf",), ("bard", "new"))
    assert read_sentence(book, write_sentence(book, brief)) == brief


@pytest.mark.parametrize(
    ("sentence", "cause"),
    [
        ("6 dwarf figthers", "“figthers” is not a race, a class.*Did you mean “fighters”"),
        ("6 dragons", "“dragons” is not a race"),
        ("101 fighters", "count must be a whole number from 1 to 100"),
        ("0 fighters", "from 1 to 100"),
        ("2 fighters, levels 3 to 21", "from 1 to 20"),
        ("2 fighters of level", "levels in figures"),
        ("2 fighters and 3 clerics", "one count"),
        ("2 fighters 3 clerics", "one count"),
        ("fighter 5, wizard 3", "one count"),
        ("2 fighters with 99,000,000 gp", "at most"),
        ("fighters " * 100, "at most 600 characters"),
    ],
)
def test_a_refusal_names_its_cause(book, sentence, cause):
    with pytest.raises(ValueError, match=cause):
        read_sentence(book, sentence)
