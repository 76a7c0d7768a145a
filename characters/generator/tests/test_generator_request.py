from dataclasses import replace
from random import Random

import pytest

from characters.generator import request
from characters.generator.names import random_name
from characters.generator.wealth import budget_estimates, roll_budget


@pytest.mark.parametrize(
    ("typed", "cleaned"),
    [
        ("Jachom  Death--Bringer", "Jachom Death-Bringer"),
        ("Rand Al’Thor", "Rand Al'Thor"),
        ("Ann -' Marie", "Ann Marie"),
        ("Zoë", "Zoë"),
        ("Zoe\u0308", "Zoë"),
        ("  Mary–Jo\u00a0Lee ", "Mary-Jo Lee"),
        ("Ann -", "Ann"),
        ("अर्जुन", "अर्जुन"),
        ("a" * 12 + "  " + "b" * 12, "a" * 12 + " " + "b" * 12),
    ],
)
def test_a_name_is_cleaned(typed, cleaned):
    assert request.clean_name(typed) == cleaned


@pytest.mark.parametrize(
    ("typed", "rule"),
    [
        ("The 133t 0n3", "only letters"),
        ("<b>Ann</b>", "only letters"),
        ("An\0n", "only letters"),
        ("", "at least one letter"),
        ("-'", "at least one letter"),
        ("a" * 26, "at most 25"),
    ],
)
def test_a_refused_name_says_which_rule_failed(typed, rule):
    with pytest.raises(ValueError, match=rule):
        request.clean_name(typed)


def test_gender_is_read_in_any_letter_case():
    assert request.clean_gender(" FEMALE ") == "female"
    with pytest.raises(ValueError, match="Male or Female"):
        request.clean_gender("dragon")


@pytest.mark.parametrize("typed", ["half elf", "HALF-ELF", " Half-Elf "])
def test_a_race_is_found_by_name_or_key(book, typed):
    assert request.find_race(book, typed).key == "half-elf"


def test_an_unknown_or_retired_class_is_refused_with_the_choices(book):
    with pytest.raises(ValueError, match=r"no class called “ninja”.*Wizard"):
        request.find_class(book, "ninja")
    changed = replace(book, classes={**book.classes, "monk": replace(book.classes["monk"], retired=True)})
    with pytest.raises(ValueError, match="Monk is retired"):
        request.find_class(changed, "monk")


@pytest.mark.parametrize("typed", ["0", "21", "-1", "1.5", "", "ten", "²", "9" * 5000])
def test_a_level_is_a_whole_number_from_1_to_20(typed):
    assert request.clean_level(" 20") == 20
    with pytest.raises(ValueError, match="from 1 to 20"):
        request.clean_level(typed)


@pytest.mark.parametrize(
    ("typed", "wealth"), [("PC", "pc"), ("0", 0), ("1,500 gp", 150_000), ("12.5", 1250), ("2000", 200_000)]
)
def test_wealth_is_a_table_or_gold_pieces(typed, wealth):
    assert request.clean_wealth(typed) == wealth


@pytest.mark.parametrize("typed", ["-5", "lots", "1,5", "1e9", "nan", "9" * 5000])
def test_other_wealth_is_refused(typed):
    with pytest.raises(ValueError, match="Wealth"):
        request.clean_wealth(typed)


def test_a_level_10_bard_rolls_220d4_times_10_gp(book):
    bard = book.classes["bard"]
    assert budget_estimates(book, bard, 10) == {"class": 550_000, "npc": 1_600_000, "pc": 4_900_000}
    rolls = {roll_budget(book, bard, 10, "class", Random(seed)) for seed in range(20)}
    assert len(rolls) > 5
    assert all(480_000 < roll < 620_000 and roll % 1000 == 0 for roll in rolls)


def test_a_level_1_player_character_rolls_by_class(book):
    assert 500 <= roll_budget(book, book.classes["monk"], 1, "pc", Random(1)) <= 2000


def test_every_race_gets_names_that_the_form_accepts(book):
    nameless = replace(book.races["elf"], male_names=(), female_names=(), family_names=())
    for race in [*book.races.values(), nameless]:
        names = {random_name(book, race, "female", Random(seed)) for seed in range(30)}
        assert len(names) > 5
        assert all(request.clean_name(name) == name for name in names)
