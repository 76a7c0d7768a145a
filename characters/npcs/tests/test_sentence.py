from dataclasses import replace

import pytest

from characters.npcs.drawing import Brief
from characters.npcs.sentence import read_briefs, write_sentence

READINGS = {
    "6 dwarf or human fighters and clerics, levels 3 to 5": Brief(
        6, ("dwarf", "human"), ("cleric", "fighter"), 3, 5
    ),
    "100 Half-Elves, half orcs & ELVES": Brief(100, ("elf", "half-elf", "half-orc")),
    "a dozen female dwarven monks, level 7–2": Brief(12, ("dwarf",), ("monk",), 2, 7, "female"),
    "an elvish wizard at level 20 with pc wealth": Brief(1, ("elf",), ("wizard",), 20, 20, wealth="pc"),
    "three 5th-level rogues with 1,500 gp 5 sp": Brief(3, (), ("rogue",), 5, 5, wealth=150_050),
    "4 2nd to 3rd level men and women": Brief(4, lowest=2, highest=3),
    "2 elf between levels 3 and 5 monks": Brief(2, ("elf",), ("monk",), 3, 5),
    "level 4 gnomes": Brief(6, ("gnome",), (), 4, 4),
    "level 14 cleric": Brief(1, (), ("cleric",), 14, 14),
    "Dwarf cleric 14, with 50 gp": Brief(1, ("dwarf",), ("cleric",), 14, 14, wealth=5000),
    "4 fighters and rogues 3-5": Brief(4, (), ("fighter", "rogue"), 3, 5),
    "2 level 9 NPCs with class wealth": Brief(2, lowest=9, highest=9, wealth="class"),
}


@pytest.mark.parametrize(("sentence", "brief"), READINGS.items())
def test_a_sentence_reads_as_its_ranges_and_writes_back(book, sentence, brief):
    assert read_briefs(book, sentence) == [brief]
    assert read_briefs(book, write_sentence(book, brief)) == [brief]


UNDERSTOOD = {
    "a fighter and a cleric": "1 fighter, level 1; 1 cleric, level 1",
    "a fighter or a cleric": "1 cleric or fighter, level 1",
    "fighter, cleric and rogue": "1 fighter, level 1; 1 cleric, level 1; 1 rogue, level 1",
    "a fighter, cleric or rogue": "1 cleric, fighter or rogue, level 1",
    "an elf and a dwarf": "1 elf character, level 1; 1 dwarf character, level 1",
    "a level 5 cleric and 3 fighters": "1 cleric, level 5; 3 fighters, level 1",
    "a rogue with 12.5 gp": "1 rogue, level 1, with 12 gp 5 sp",
    "3 elves with 500 gold": "3 elf characters, level 1, with 500 gp",
    "two dozen fighters": "24 fighters, level 1",
    "half a dozen monks and twenty-five bards": "6 monks, level 1; 25 bards, level 1",
    "a pair of fifth-level druids": "2 druids, level 5",
    "2 fighters 3 clerics": "2 fighters, level 1; 3 clerics, level 1",
    "fighter 5, wizard 3": "1 fighter, level 5; 1 wizard, level 3",
    "level 5 fighter and level 3 wizard": "1 fighter, level 5; 1 wizard, level 3",
    "an evil half-orc cleric 7 with 6 human fighters 2 and 2 rogue archers, levels 3 to 4": (
        "1 evil half-orc cleric, level 7; 6 human fighters, level 2; 2 rogue archers, levels 3 to 4"
    ),
    "3 fighters and 2 clerics, level 4": "3 fighters, level 4; 2 clerics, level 4",
    "3 fighters; 2 clerics, level 4": "3 fighters, level 1; 2 clerics, level 4",
    "3 fighters and 2 clerics of level 4": "3 fighters, level 1; 2 clerics, level 4",
    "level 4: a monk and a bard": "1 monk, level 4; 1 bard, level 4",
    "a monk and 2 rogues, all evil elves": "1 evil elf monk, level 1; 2 evil elf rogues, level 1",
    "5 dwarf fighters and elf clerics": "3 dwarf fighters, level 1; 2 elf clerics, level 1",
    "a fighter 2/rogue 3 and 2 monks": "1 fighter 2/rogue 3, level 5; 2 monks, level 1",
    "2 fighter 2 rogue 3": "2 fighter 2/rogue 3, level 5",
    "2 elf fighter/wizards 6": "2 elf fighter/wizards, level 6",
    "a fighter who is also a rogue": "1 fighter/rogue, level 2",
    "a fighter 2 who is also a rogue 3": "1 fighter 2/rogue 3, level 5",
    "a ranger assassin 9": "1 ranger/assassin, level 9",
    "a court wizard and 2 caravan guards": "1 wizard, level 1; 2 guards, level 1",
    "2 fighters who are also rogues": "2 fighter/rogues, level 2",
    "4 fighters/clerics": "4 clerics and fighters, level 1",
    "3 LE female monks, CR 2-4": "3 lawful evil female monks, CR 2 to 4",
    "a two-weapon ranger 6": "1 two-weapons ranger, level 6",
    "4 archers and a healer 3": "4 archers, level 1; 1 healer, level 3",
    "a cleric 3 with the war domain": "1 cleric, level 3, war domain",
    "an assassin": "1 assassin, level 6",
    "an illusion wizard": "1 wizard, level 1, illusion",
}


@pytest.mark.parametrize(("sentence", "understood"), UNDERSTOOD.items())
def test_each_group_is_said_back(book, sentence, understood):
    briefs = read_briefs(book, sentence)
    assert "; ".join(write_sentence(book, brief) for brief in briefs) == understood
    assert read_briefs(book, understood) == briefs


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
    (brief,) = read_briefs(book, f"3 elf {several} and bards")
    assert brief == Brief(3, ("elf",), ("bard", "new"))
    assert read_briefs(book, write_sentence(book, brief)) == [brief]


@pytest.mark.parametrize(
    ("sentence", "cause"),
    [
        ("6 dwarf figthers", "“figthers” is not a race, a class.*Did you mean “fighters”"),
        ("6 dragons", "“dragons” can mean several monsters.*Black dragon"),
        ("101 fighters", "count must be a whole number from 1 to 100"),
        ("0 fighters", "from 1 to 100"),
        ("2 fighters, levels 3 to 21", "from 1 to 20"),
        ("2 fighters of level", "“level” in figures"),
        ("2d4 fighters", "“2d4” is not"),
        ("2.5 fighters", "“2.5” will not do"),
        ("2 to 4 fighters", "what “to” means in “2 to 4”"),
        ("2 fighters or 3 clerics", "what “or” means"),
        ("a fighter with gold", "what “gold” means"),
        ("a level 3 fighter 5", "“level 3” and “level 5” cannot both"),
        ("a fighter 5, CR 3", "“level 5” and “cr 3” cannot both"),
        ("a good evil cleric", "“good” and “evil” cannot both"),
        ("6 evil fighters and paladins", "A paladin cannot be evil"),
        ("2 assassins, levels 3 to 8", "at least level 6"),
        ("a wizard archer", "A wizard has no plan called “archer”"),
        ("a fighter 2/rogue 3, level 7", "add up to 5 levels, not 7"),
        ("a rogue with 0.001 gp", "finer than a copper piece"),
        ("60 fighters and 60 clerics", "120 NPCs, and 100 is the most"),
        ("a monk, " * 21, "at most 20 groups"),
        ("2 fighters with 99,000,000 gp", "at most"),
        ("fighters " * 100, "at most 600 characters"),
    ],
)
def test_a_refusal_names_its_cause(book, sentence, cause):
    with pytest.raises(ValueError, match=cause):
        read_briefs(book, sentence)


def test_also_is_never_read_as_a_choice_of_classes(book):
    with pytest.raises(ValueError, match="not clear what “who is also an” means"):
        read_briefs(book, "a fighter who is also an evil rogue")
