import pytest

from characters.models import Character
from characters.npcs.sentence import foes_of_sentence, read_briefs, write_sentence
from characters.rules.compute import compute_sheet

UNDERSTOOD = {
    "6 orcs and an ogre barbarian 2": "6 orcs; 1 ogre barbarian, level 2",
    "a fiendish dire wolf": "1 fiendish dire wolf",
    "a vampire sorcerer 8": "1 vampire sorcerer, level 8",
    "a hill giant and 2 trolls": "1 hill giant; 2 trolls",
    "a young black dragon": "1 young black dragon",
    "3 dire wolves, 2 harpies and 4 lizardfolk": "3 dire wolves; 2 harpies; 4 lizardfolk",
    "a 12 HD owlbear": "1 owlbear with 12 HD",
    "5 skeletons": "5 human warrior skeletons",
    "2 wolf zombies": "2 zombie wolves",
    "a werewolf": "1 werewolf human form",
    "a grizzly": "1 brown bear",
    "an elf and 2 orcs": "1 elf character, level 1; 2 orcs",
    "6 orcs and wolves": "3 orcs; 3 wolves",
    "6 orc and goblin warriors": "6 goblin or orc warriors, level 1",
    "six orcs and their ogre leader": "6 orcs; 1 ogre",
    "6 orcs and their chief": "6 orcs; 1 orc warrior leader, level 3",
    "a druid and 2 wolves, level 5": "1 druid, level 5; 2 wolves",
    "a lich wizard": "1 lich wizard, level 11",
    "3 orcs with rolled hit points": "3 orcs with rolled hit points",
}


@pytest.mark.parametrize(("sentence", "understood"), UNDERSTOOD.items())
def test_monsters_are_said_back(book, sentence, understood):
    briefs = read_briefs(book, sentence)
    assert "; ".join(write_sentence(book, brief) for brief in briefs) == understood
    assert read_briefs(book, understood) == briefs


@pytest.mark.parametrize(
    ("sentence", "cause"),
    [
        ("a black dragon", "Say which age.*Wyrmling black dragon, Very young black dragon"),
        ("2 owlbaers", "Did you mean “owlbears”"),
        ("2 dire wlofs", "Did you mean “dire wolves”"),
        ("a wolf fighter 2", "need Intelligence 3 or more, and its own is 2"),
        ("a 40 HD owlbear", "from 5 to 15 Hit Dice, not 40"),
        ("a 6 HD ogre barbarian", "only for a monster without a class"),
        ("a lich fighter 3", "caster level 11"),
        ("a vampire wolf", "humanoid"),
        ("an orc wolf", "not clear what “wolf” means"),
    ],
)
def test_a_refusal_names_its_cause(book, sentence, cause):
    with pytest.raises(ValueError, match=cause):
        read_briefs(book, sentence)


def test_foes_are_their_stat_blocks_unless_given_a_class(book):
    foes = foes_of_sentence(book, "2 trolls, an ogre barbarian 2 and a fiendish dire wolf", 1)
    sheets = [compute_sheet(book, each) for each in foes]
    assert [(each.hit_dice, each.level, each.challenge_rating) for each in sheets] == [
        (6, 0, 5), (6, 0, 5), (6, 2, 5), (6, 0, 4),
    ]  # fmt: skip
    assert [each.hp.total for each in sheets[:2]] == [63, 63]
    assert not any(each.problems for each in sheets)
    assert foes == foes_of_sentence(book, "2 trolls, an ogre barbarian 2 and a fiendish dire wolf", 1)


def test_hit_points_can_be_rolled(book):
    wolves = foes_of_sentence(book, "6 dire wolves", 1, rolled_hp=True)
    assert len({compute_sheet(book, each).hp.total for each in wolves}) > 1


def test_the_page_numbers_monsters_and_keeps_each_once(client, db):
    address = client.get("/cast/", {"sentence": "2 dire wolves and an orc", "rolled_hp": "on"}).url
    assert "2 dire wolves with rolled hit points" in client.get(address).text
    client.post(address, {"keep": "all"})
    client.post(address, {"keep": "all"})
    assert sorted(Character.objects.values_list("name", flat=True)) == ["Dire wolf I", "Dire wolf II", "Orc"]


def test_one_group_of_a_creature_with_a_class_has_a_page(client, db):
    assert "2 ogre barbarians, level 1" in client.get("/cast/?sentence=2+ogre+barbarians", follow=True).text


def test_monsters_have_a_limit_on_their_hit_dice_in_all(book):
    assert read_briefs(book, "25 great wyrm red dragons")[0].count == 25  # of 40 each
    for sentence, total in [
        ("25 great wyrm red dragons and an ogre", "1,004"),
        ("70 owlbears with 15 HD", "1,050"),
        ("50 ogres or tarrasques", "1,300"),
    ]:
        with pytest.raises(ValueError, match=f"{total} Hit Dice in all, and 1,000 is the most"):
            read_briefs(book, sentence)
