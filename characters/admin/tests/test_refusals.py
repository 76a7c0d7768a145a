import pytest

from characters.admin.tests.forms import address
from characters.models import CharacterClass, Condition, Feat, Feature, Race, Spell
from inventory.models import ItemType


def test_a_key_is_made_from_the_name_and_never_changes(editor):
    editor.saved(Race, name="Zoë's Half-Giant")
    editor.saved(Race, "zoes-half-giant", name="Goliath", key="goliath")
    assert Race.objects.get(name="Goliath").key == "zoes-half-giant"
    assert "already exists" in editor.refused(Race, name="Dwarf")["key"]
    assert "Give a key" in editor.refused(Race, name="龍")["key"]


def test_a_price_is_typed_and_shown_in_coin(editor):
    editor.saved(ItemType, name="Spyglass of stars", price_cp="1,500 gp 5 sp")
    assert ItemType.objects.get(pk="spyglass-of-stars").price_cp == 150_050
    assert "1,500 gp 5 sp" in editor.client.get(address(ItemType, "change", "spyglass-of-stars")).text
    assert "1,500 gp 5 sp" in editor.client.get(address(ItemType, "changelist"), {"q": "of stars"}).text


@pytest.mark.parametrize(
    ("model", "field", "typed", "cause"),
    [
        (ItemType, "price_cp", "-5 gp", "negative"),
        (ItemType, "price_cp", "cheap", "Write an amount"),
        (ItemType, "price_cp", "99,000,000 gp", "at most"),
        (ItemType, "damage", "1d", "not dice"),
        (ItemType, "weight_lb", "1e300", "less than"),
        (Race, "height_dice", "2x10", "not dice"),
        (Race, "speed", "9" * 12, "less than"),
        (Race, "eye_colors", "Blue\0", "Null"),
        (Race, "favored_class", "wizard\0", "Null"),
        (Race, "size", "vast", "valid choice"),
    ],
)
def test_a_bad_value_is_refused_at_its_field(editor, model, field, typed, cause):
    errors = editor.refused(model, name="Homebrew", **{field: typed})
    assert list(errors) == [field] and cause in errors[field]


@pytest.mark.parametrize(
    ("effect", "field", "cause"),
    [
        ({"target": "luck"}, "target", "not a target"),
        ({"target": "skill", "target_qualifier": "juggling"}, "target", "not a known skill"),
        ({"target": "skill", "target_qualifier": "lucky"}, "target", "not a known skill"),
        ({"target": "skill"}, "target", "needs a skill"),
        ({"target": "feat", "target_qualifier": "lucky", "operation": "grant"}, "target", "itself"),
        ({"target": "ac", "operation": "grant"}, "operation", "takes add or note"),
        ({"target": "ac", "when": ["flying"]}, "when", "not a known tag"),
        ({"target": "ac", "amount": 0}, "amount", "does nothing"),
        ({"target": "ac", "amount": "many"}, "amount", "whole number"),
        ({"target": "ac", "operation": "note"}, "text", "when it applies"),
        ({"target": "extra-damage", "operation": "set", "text": "fire"}, "text", "not dice"),
    ],
)
def test_a_bad_effect_is_refused_at_its_field(editor, effect, field, cause):
    errors = editor.refused(Feat, name="Lucky", rows={"effects": [{"amount": 1} | effect]})
    assert list(errors) == [field] and cause in errors[field]
    assert not Feat.objects.filter(pk="lucky").exists()


def test_a_new_rules_effect_can_name_the_rule_itself(editor):
    uses = {"target": "uses", "target_qualifier": "roar", "amount": 3, "when": ["!armored", "race:dwarf"]}
    editor.saved(Feature, name="Roar", rows={"effects": [uses]})
    effect = Feature.objects.get(pk="roar").effects.get()
    assert (effect.target, effect.amount, effect.when) == ("uses:roar", 3, ["!armored", "race:dwarf"])


def test_a_loop_of_prerequisites_is_refused_and_spelled_out(editor):
    rows = {"prerequisites": [{"kind": "feat", "subject": "mobility"}]}
    assert "dodge needs mobility needs dodge" in editor.refused(Feat, "dodge", rows=rows)["subject"]
    editor.saved(Feat, "run", rows=rows)


def test_an_unknown_prerequisite_is_refused(editor):
    rows = {"prerequisites": [{"kind": "ability", "subject": "luck", "minimum": 13}]}
    assert "does not fit" in editor.refused(Feat, "dodge", rows=rows)["subject"]


def test_loops_of_borrowing_and_replacing_are_refused(editor):
    editor.saved(CharacterClass, name="Oracle", spell_list="cleric")
    errors = editor.refused(CharacterClass, "cleric", spell_list="oracle", spell_slots="cleric")
    assert "Cleric → Oracle → Cleric" in errors["spell_list"] and "loop" in errors["spell_slots"]
    assert "loop" in editor.refused(Condition, "fatigued", replaces="exhausted")["replaces"]
    assert "loop" in editor.refused(Feature, "evasion", replaces="evasion")["replaces"]


def test_a_caster_needs_an_ability_or_a_lender_that_casts(editor):
    errors = editor.refused(CharacterClass, name="Witch", casting="prepared", magic="arcane")
    assert list(errors) == ["casting_ability"]
    assert "casts no spells" in editor.refused(CharacterClass, name="Witch", spell_list="rogue")["spell_list"]


@pytest.mark.parametrize(
    ("row", "field"), [({}, "character_class"), ({"character_class": "wizard"}, "level")]
)
def test_a_spell_level_needs_a_list_that_the_spell_is_not_yet_on(editor, row, field):
    assert list(editor.refused(Spell, "fireball", rows={"levels": [{"level": 2} | row]})) == [field]


@pytest.mark.parametrize(
    ("kind", "fields"),
    [("weapon", {"effort", "worn_at"}), ("armor", {"armor_category", "worn_at"}), ("ring", {"worn_at"})],
)
def test_an_item_is_refused_without_what_its_kind_needs_to_be_used(editor, kind, fields):
    assert set(editor.refused(ItemType, name="Heirloom", kind=kind)) == fields


def test_an_item_whose_effects_could_never_apply_is_saved_with_a_warning(editor):
    editor.saved(ItemType, name="Charm", rows={"effects": [{"target": "ac", "amount": 1}]})
    assert "its effects do nothing" in editor.client.get("/admin/").text
