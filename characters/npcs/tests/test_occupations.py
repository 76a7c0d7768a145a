from dataclasses import replace

import pytest

from characters.formats.stat_block import stat_block
from characters.generator.generate import generate
from characters.generator.plans import plans_for
from characters.models.people import Occupation
from characters.npcs.drawing import draw_group
from characters.npcs.sentence import read_briefs, write_sentence
from characters.rules.compute import compute_sheet

UNDERSTOOD = {
    "six guards and their captain": "6 guards, level 1; 1 guard captain, level 3",
    "a captain with 4 town guards 5": "1 captain, level 7; 4 guards, level 5",
    "8 evil elf bandits and their chief": "8 evil elf bandits, level 1; 1 evil elf bandit leader, level 3",
    "3 monks 19 and a leader": "3 monks, level 19; 1 monk leader, level 20",
    "the captain of the guard": "1 guard captain, level 3",
    "an elf lady and her two servants": "1 female elf noble, level 3; 2 elf servants, level 1",
    "smith, maid and some townsfolk": "1 smith, level 2; 1 female servant, level 1; 6 villagers, level 1",
    "an evil cleric 5 and his guards": "1 evil cleric, level 5; 6 evil guards, level 1",
    "a wizard 5 and his apprentice": "1 wizard, level 5; 1 wizard apprentice, level 1",
    "a smith and her apprentice": "1 smith, level 2; 1 smith apprentice, level 1",
    "guards x6, 2x thug": "6 guards, level 1; 2 thugs, level 1",
    "4 bandit archers, CR 1/2": "4 bandit archers, CR 1/2",
    "3 bowmen": "3 bowmen, level 1",
    "a bandit gang": "6 bandits, level 1",
    "5 men-at-arms and thieves": "3 soldiers, level 1; 2 thieves, level 1",
    "a priestess 5 with npc wealth": "1 female priest, level 5, with npc wealth",
    "a wizard sage": "1 wizard sage, level 4",
    "an evil half-orc cleric 7 with 6 human warriors 2 and 2 rogue archers, levels 3 to 4": (
        "1 evil half-orc cleric, level 7; 6 human warriors, level 2; 2 rogue archers, levels 3 to 4"
    ),
}


def made(book, sentence, seed=1):
    return [generate(book, each) for each in draw_group(book, read_briefs(book, sentence), seed)]


def kit(data):
    return {gear.type for gear in data.loadout.items}


@pytest.mark.parametrize(("sentence", "understood"), UNDERSTOOD.items())
def test_everyday_words_are_said_back(book, sentence, understood):
    briefs = read_briefs(book, sentence)
    assert "; ".join(write_sentence(book, brief) for brief in briefs) == understood
    assert read_briefs(book, understood) == briefs


@pytest.mark.parametrize(
    ("sentence", "cause"),
    [
        ("6 gaurds", "“gaurds” is not.*Did you mean “guards”"),
        ("a guard or a bandit", "what “or” means"),
        ("an old sage", "“old” is not.*Write it like"),
        ("a village", "Say who is in the “village”"),
    ],
)
def test_a_refusal_names_the_word(book, sentence, cause):
    with pytest.raises(ValueError, match=cause):
        read_briefs(book, sentence)


def test_every_spelling_means_its_own_row(book):
    for row in book.people.occupations.values():
        for word in (row.name, *row.words, *row.female_words, *row.male_words):
            assert read_briefs(book, f"2 {word}")[0].occupations == (row.key,)


@pytest.mark.slow
def test_every_word_makes_legal_people_who_know_their_trade(book):
    for row in book.people.occupations.values():
        for data in (*made(book, f"3 {row.name}"), *made(book, f"{row.name} 9")):
            sheet, plan = compute_sheet(book, data), book.preferences.plans.get(data.build.plan)
            assert not sheet.problems, row.key
            if plan and plan.trade:
                trained = {key for level in data.build.levels for key in level.skill_points}
                assert plan.skills[0].split()[0] in trained, row.key


def test_a_smith_has_craft_and_tools_and_no_adventuring_kit(book):
    for data in made(book, "8 smiths"):
        assert data.build.class_levels() == {"expert": 2}
        assert sum(level.skill_points.get("craft-blacksmithing", 0) for level in data.build.levels) == 5
        assert kit(data) & {"artisans-tools", "artisans-tools-masterwork"}
        assert not kit(data) & {"backpack", "bedroll", "rations-trail", "torch", "rope-hempen", "leather"}


def test_a_stat_block_names_the_trade(book):
    (data,) = made(book, "a female dwarf smith")
    assert (
        stat_block(book, data, compute_sheet(book, data)).subtitle == "Female dwarf expert 2 (smith), Medium"
    )


def test_a_named_class_beats_the_word_s(book):
    ((knight,), (sage,)) = made(book, "a paladin knight"), made(book, "a bard sage")
    assert (knight.build.plan, sage.build.plan) == ("paladin-knight", "trade-sage")
    assert sage.build.class_levels() == {"bard": 4}


def test_words_work_with_a_site_s_own_warrior_and_leave_its_plans_alone(book):
    theirs = replace(book.classes["barbarian"], key="warrior", name="Warrior")
    plans = {
        key: row
        for key, row in book.preferences.plans.items()
        if row.trade or row.character_class != "warrior"
    }
    book = replace(
        book, classes={**book.classes, "warrior": theirs}, preferences=replace(book.preferences, plans=plans)
    )
    for data in made(book, "3 guards"):
        assert (data.build.plan, compute_sheet(book, data).problems) == ("trade-guard", [])
    assert "barbarian-berserker" in [plan.key for plan in plans_for(book, "warrior")]


def test_a_site_s_own_class_keeps_its_name(book):
    book = replace(book, classes={**book.classes, "x": replace(book.classes["bard"], key="x", name="Noble")})
    (brief,) = read_briefs(book, "3 nobles")
    assert (brief.classes, brief.occupations) == (("x",), ())


def test_a_word_that_is_added_works_at_once(client, db):
    Occupation.objects.create(key="warden", name="Warden", character_class_id="ranger", level=5)
    page = client.get("/cast/", {"sentence": "two wardens"}, follow=True)
    assert ["ranger 5" in card.block.subtitle for card in page.context["cards"]] == [True, True]
