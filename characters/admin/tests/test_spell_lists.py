from importlib import import_module

import pytest
from django.apps import apps

from characters.admin.spreadsheets.tests.sheets import copy, exported, load
from characters.admin.tests.forms import FormValues, address
from characters.generator.generate import generate
from characters.generator.request import Request
from characters.models import CharacterClass, Spell, SpellLevel
from characters.rules.book.rulebook import spell_list
from characters.rules.compute import compute_sheet
from characters.storage.rulebook import current_rulebook

PAGE = address(CharacterClass, "spells", "witch")


def levels(key):
    tiers = enumerate(spell_list(current_rulebook(), key))
    return {spell.key: level for level, spells in tiers for spell in spells}


def save_list(editor, **changes):
    return editor.client.post(PAGE, FormValues(editor.client.get(PAGE).text).values | changes)


@pytest.mark.parametrize("borrowed", ["spell_list", "spell_slots"])
def test_a_class_has_the_borrowed_list_and_its_own_rows(editor, borrowed):
    cleric = levels("cleric")
    editor.saved(CharacterClass, name="Witch", **{borrowed: "cleric"})
    editor.saved(Spell, name="Hex", rows={"levels": [{"character_class": "witch", "level": 1}]})
    SpellLevel.objects.create(spell_id="bless", character_class_id="witch", level=2)
    assert levels("witch") == cleric | {"hex": 1, "bless": 2}
    assert levels("cleric") == cleric
    book = current_rulebook()
    data = generate(book, Request(character_class="witch", level=5, seed=1))
    assert data.build.spells["witch"].prepared and not compute_sheet(book, data).problems
    editor.confirm(CharacterClass, "copy", "witch", name="Hag")
    assert levels("hag") == levels("witch")


def test_an_upgrade_keeps_a_class_with_borrowed_slots_to_the_spells_that_it_had(db):
    for key in ("witch", "oracle"):
        CharacterClass.objects.create(key=key, name=key, spell_slots_id="cleric")
    SpellLevel.objects.create(spell_id="web", character_class_id="witch", level=2)
    import_module("characters.migrations.0007_own_spell_lists").keep_to_own_spells(apps, None)
    assert levels("witch") == {"web": 2}
    assert levels("oracle") == levels("cleric")


@pytest.mark.slow
def test_a_list_is_typed_on_one_page(editor):
    editor.saved(CharacterClass, name="Witch", spell_slots="cleric")
    typed = {"level_0": "light, Daze\r\n", "level_2": "Bull’s Strength\nweb", "borrows": ""}
    assert save_list(editor, **typed).status_code == 302
    assert levels("witch") == {"light": 0, "daze": 0, "bulls-strength": 2, "web": 2}
    save_list(editor, level_0="Light", level_1="Web", level_2="")
    assert levels("witch") == {"light": 0, "web": 1}
    assert load("classes", exported("classes")["witch"]).unchanged == 1
    copy("classes", "witch")
    assert levels("copy") == levels("witch")
    editor.confirm(CharacterClass, "delete", "copy")
    editor.saved(CharacterClass, "witch", hit_die=4)
    editor.confirm(CharacterClass, "delete", "witch")
    assert "witch" not in current_rulebook().classes


def test_saving_a_list_as_it_is_shown_changes_nothing(editor):
    page, wizard = address(CharacterClass, "spells", "wizard"), levels("wizard")
    assert editor.client.post(page, FormValues(editor.client.get(page).text).values).status_code == 302
    assert levels("wizard") == wizard


def test_every_slip_in_a_list_is_named_and_nothing_is_saved(editor):
    editor.saved(CharacterClass, name="Witch")
    errors = save_list(editor, level_1="Sleep\nFirebal", level_2="sleep").context["form"].errors
    assert errors == {
        "level_1": ["There is no spell “Firebal”. Did you mean “fireball”?"],
        "level_2": ["Sleep is also under level 1."],
    }
    assert not levels("witch")


def test_a_list_that_changed_meanwhile_is_replaced_only_on_a_second_save(editor):
    editor.saved(CharacterClass, name="Witch")
    opened = FormValues(editor.client.get(PAGE).text).values | {"level_1": "Sleep"}
    save_list(editor, level_2="Web")
    reply = editor.client.post(PAGE, opened)
    assert "changed after you opened it" in reply.text and levels("witch") == {"web": 2}
    editor.client.post(PAGE, FormValues(reply.text).values)
    assert levels("witch") == {"sleep": 1}


def test_resetting_a_spell_leaves_it_on_a_homebrew_list(editor):
    editor.saved(CharacterClass, name="Witch")
    save_list(editor, level_2="Fireball")
    assert editor.client.get(address(Spell, "change", "fireball")).context["origin"] == "shipped"
    editor.saved(Spell, "fireball", xp_cost=5, rows={"levels": [{"character_class": "bard", "level": 4}]})
    editor.confirm(Spell, "reset", "fireball")
    fireball = current_rulebook().spells["fireball"]
    assert (fireball.xp_cost, fireball.levels) == (0, {"sorcerer": 3, "wizard": 3, "witch": 2})
