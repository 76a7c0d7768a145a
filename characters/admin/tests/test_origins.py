from characters.admin.tests.forms import address
from characters.models import CharacterClass, Feat, Race
from characters.storage.rulebook import current_rulebook
from inventory.models import ShippedDigest


def listed(editor, origin):
    reply = editor.client.get(address(Race, "changelist"), {"origin": origin})
    return [(race.key, race.origin) for race in reply.context["cl"].result_list]


def test_the_list_marks_and_filters_shipped_edited_and_homebrew_rules(editor):
    editor.saved(Race, "elf", speed=35)
    editor.saved(Race, name="Goblin")
    assert listed(editor, "edited") == [("elf", "edited")]
    assert listed(editor, "homebrew") == [("goblin", "homebrew")]
    assert len(listed(editor, "shipped")) == 6


def test_only_an_edited_rule_offers_a_reset_which_restores_its_child_rows(editor, book):
    page = address(Feat, "change", "iron-will")
    assert "Reset to shipped" not in editor.client.get(page).text
    editor.saved(
        Feat, "iron-will", rows={"effects": [{"target": "ac", "amount": 1}]}, **{"effects-0-amount": 5}
    )
    assert "Reset to shipped" in editor.client.get(page).text
    editor.client.get(address(Feat, "reset", "iron-will"))
    assert len(current_rulebook().feats["iron-will"].effects) == 2
    editor.confirm(Feat, "reset", "iron-will")
    assert current_rulebook().feats["iron-will"] == book.feats["iron-will"]


def test_the_reset_action_leaves_homebrew_alone(editor, book):
    editor.saved(CharacterClass, "wizard", attack_progression="good")
    editor.saved(CharacterClass, name="Guard")
    action = {"action": "reset_selected", "_selected_action": ["wizard", "guard"], "post": "yes"}
    editor.client.post(address(CharacterClass, "changelist"), action)
    classes = current_rulebook().classes
    assert classes["wizard"] == book.classes["wizard"] and "guard" in classes


def test_the_first_page_shows_what_an_upgrade_could_not_apply(editor):
    ShippedDigest.objects.update(conflicts=["race “elf”: kept your speed “35”; it now ships as “40”."])
    assert "kept your speed" in editor.client.get("/admin/").text


def test_a_deleted_rule_comes_back_by_adding_its_key_and_resetting(editor, book):
    editor.confirm(Feat, "delete", "acrobatic")
    editor.saved(Feat, name="Anything", key="acrobatic")
    editor.confirm(Feat, "reset", "acrobatic")
    assert current_rulebook().feats["acrobatic"] == book.feats["acrobatic"]
