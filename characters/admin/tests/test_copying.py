from dataclasses import replace

import pytest

from characters.models import CharacterClass, Feat, Feature, Race, Template, TreasureResult, TreasureTable
from characters.rules.book.rulebook import domain_spells, group_options, spell_list
from characters.storage.rulebook import current_rulebook
from inventory.models import ItemType
from inventory.ruletables.shipped.origins import origins


@pytest.mark.parametrize(
    ("model", "table", "key"),
    [
        (Race, "races", "dwarf"),
        (CharacterClass, "classes", "cleric"),
        (Feat, "feats", "weapon-specialization"),
        (Template, "templates", "lich"),
    ],
)
def test_a_copy_differs_only_in_key_and_name_and_leaves_the_original_alone(editor, book, model, table, key):
    editor.confirm(model, "copy", key, name="My Own")
    rows = getattr(current_rulebook(), table)
    original = getattr(book, table)[key]
    assert rows["my-own"] == replace(original, key="my-own", name="My Own")
    assert origins(model, [key, "my-own"]) == {key: "shipped", "my-own": "homebrew"}


def test_a_copied_item_has_its_own_effects(editor, book):
    editor.confirm(ItemType, "copy", "ring-of-protection-1", name="Band", key="lucky-band")
    assert current_rulebook().item_effects["lucky-band"] == book.item_effects["ring-of-protection-1"]
    editor.saved(ItemType, "lucky-band", **{"effects-0-amount": 4})
    assert current_rulebook().item_effects["ring-of-protection-1"][0].amount == 1


def test_a_copied_class_keeps_its_spells_plans_and_preferences(editor):
    editor.confirm(CharacterClass, "copy", "druid", name="Shaman")
    book = current_rulebook()
    assert spell_list(book, "shaman") == spell_list(book, "druid")
    plans = [plan.character_class for plan in book.preferences.plans.values()]
    assert plans.count("shaman") == plans.count("druid") > 0
    tags = [tag for row in book.preferences.shared for tag in row.when]
    assert tags.count("class:shaman") == tags.count("class:druid") > 0


def test_effects_follow_the_new_key_only_where_they_name_the_rule_itself(editor):
    scent = Feature.objects.create(key="nose", name="Nose")
    scent.effects.create(target="uses:nose", amount=2)
    scent.effects.create(target="sense:nose", amount=30)
    editor.confirm(Feature, "copy", "nose", name="Snout")
    assert {row.target for row in current_rulebook().features["snout"].effects} == {
        "uses:snout",
        "sense:nose",
    }


def test_a_copied_domain_is_a_new_option_with_the_same_spells(editor, book):
    fire = group_options(book, "domains")["fire"].key
    editor.confirm(Feature, "copy", fire, name="Ash")
    book = current_rulebook()
    assert group_options(book, "domains")["fire"].key == fire and "ash" in group_options(book, "domains")
    assert domain_spells(book, "ash") == domain_spells(book, fire)


@pytest.mark.parametrize(("key", "cause"), [("elf", "is taken"), ("Bad Key", "lower-case")])
def test_a_copy_is_refused_under_a_taken_or_malformed_key(editor, key, cause):
    assert cause in editor.confirm(Race, "copy", "dwarf", name="Duergar", key=key).text
    assert Race.objects.count() == 7


def test_a_copied_treasure_table_has_its_own_results_to_edit_on_its_page(editor):
    def weights(table):
        return list(TreasureResult.objects.filter(table=table).values_list("weight", flat=True))

    editor.confirm(TreasureTable, "copy", "gems", name="Dwarven gems")
    editor.saved(TreasureTable, "dwarven-gems", **{"results-0-weight": 5, "results-5-DELETE": "on"})
    assert weights("dwarven-gems") == [5, 25, 20, 20, 9]
    assert weights("gems") == [25, 25, 20, 20, 9, 1]
