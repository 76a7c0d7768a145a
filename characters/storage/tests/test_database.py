import pytest
from django.db.models import ProtectedError

from characters.models import Character, CharacterClass, Race
from characters.rules.build import Level
from characters.storage import database
from characters.tests.factories import CharacterFactory

pytestmark = pytest.mark.django_db


def rename(name):
    return lambda data: setattr(data.build, "name", name)


def hurt(data):
    data.play.damage += 3
    return data.play.damage


def test_a_saved_character_reads_back_with_its_gear():
    data = database.data_of(Character.objects.get(pk=CharacterFactory().pk))
    assert (data.build.name, data.build.base_scores["str"], data.loadout.purse.gp) == ("Brunna", 18, 100)
    assert [gear.slot for gear in data.loadout.items] == ["main-hand", "chestpiece", None]


def test_the_columns_for_lists_follow_the_build():
    character = CharacterFactory()
    database.change(character, lambda data: data.build.levels.append(Level("rogue", 3)))
    database.change(character, rename("ÉOWA"))
    saved = Character.objects.get()
    assert (saved.level, saved.class_line, saved.name_key) == (2, "Fighter 1/Rogue 1", "éowa")
    assert saved.inventory.name == "ÉOWA"
    assert sorted(saved.classes.values_list("pk", flat=True)) == ["fighter", "rogue"]


def test_an_edit_from_a_form_opened_before_another_edit_is_refused():
    character = CharacterFactory()
    other_tab = Character.objects.get()
    database.change(character, rename("First"), revision=1)
    with pytest.raises(database.StaleEdit):
        database.change(other_tab, rename("Second"), revision=1)
    assert Character.objects.get().name == "First"


def test_steps_in_play_from_two_tabs_add_up_and_leave_open_forms_valid():
    character = CharacterFactory()
    other_tab = Character.objects.get()
    assert (database.change(character, hurt), database.change(other_tab, hurt)) == (3, 6)
    database.change(character, rename("Later"), revision=1)
    assert database.data_of(Character.objects.get()).play.damage == 6


def test_an_edit_that_raises_saves_nothing():
    def give_up(data):
        hurt(data)
        raise ValueError

    with pytest.raises(ValueError):
        database.change(CharacterFactory(), give_up)
    assert database.data_of(Character.objects.get()).play.damage == 0


@pytest.mark.parametrize(("table", "key"), [(Race, "human"), (CharacterClass, "fighter")])
def test_a_race_or_class_in_use_cannot_be_deleted(table, key):
    character = CharacterFactory()
    with pytest.raises(ProtectedError) as refusal:
        table.objects.get(pk=key).delete()
    assert {character, *character.classes_taken.all()} & set(refusal.value.protected_objects)
