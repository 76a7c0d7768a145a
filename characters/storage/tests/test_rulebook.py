from characters.models import CharacterClass, ClassLevel, Race
from characters.storage.rulebook import current_rulebook


def test_an_unchanged_rulebook_costs_one_query(db, django_assert_num_queries):
    book = current_rulebook()
    with django_assert_num_queries(1):
        assert current_rulebook() is book


def test_every_kind_of_edit_reloads_it(db):
    current_rulebook()
    Race.objects.filter(pk="elf").update(speed=35)
    assert current_rulebook().races["elf"].speed == 35
    Race.objects.get(pk="elf").languages.add("sylvan")
    assert "sylvan" in current_rulebook().races["elf"].languages


def test_a_class_that_borrows_slots_casts_as_their_lender_does(db):
    CharacterClass.objects.create(key="witch", name="Witch", spell_slots_id="sorcerer", spell_list_id="druid")
    witch = current_rulebook().classes["witch"]
    assert (witch.casting, witch.magic, witch.casting_ability, witch.spell_list) == (
        "spontaneous",
        "arcane",
        "cha",
        "druid",
    )
    assert (witch.at(1).slots[:2], witch.at(1).known[:2]) == ((5, 3), (4, 2))


def test_a_class_with_its_own_slots_casts_as_its_lists_lender_does(db):
    seer = CharacterClass.objects.create(key="seer", name="Seer", spell_list_id="wizard")
    ClassLevel.objects.update_or_create(character_class=seer, level=1, defaults={"slots": "2 1"})
    loaded = current_rulebook().classes["seer"]
    assert (loaded.casting, loaded.casting_ability, loaded.at(1).slots) == ("spellbook", "int", (2, 1))
