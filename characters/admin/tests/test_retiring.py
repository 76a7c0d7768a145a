import pytest

from characters.admin.tests.forms import address
from characters.models import CharacterClass, Condition, Creature, Effect, Feat, Feature, Race, Skill, Spell
from characters.models.preferences import WealthLevel
from characters.rules.book.words import ABILITIES
from characters.rules.build import Build, CharacterData, FeatPick, Level, PlayState, SpellPicks
from characters.storage.database import save_new
from inventory.goods.gear import Gear, Loadout
from inventory.models import ItemAbility, ItemType, Material, Merchant, MerchantKind, SettlementSize
from inventory.services.whole import create_inventory


@pytest.fixture
def wizard(owner):
    level = Level(
        "wizard", 4, skill_points={"forgery": 4}, feats=[FeatPick("weapon-focus", "dagger")],
        choices={"familiar": ["toad"]},
    )  # fmt: skip
    build = Build(
        name="Ilse", gender="female", race="elf", base_scores=dict.fromkeys(ABILITIES, 12), levels=[level],
        spells={"wizard": SpellPicks(known=["grease"])},
    )  # fmt: skip
    items = [
        Gear(type="dagger", name="Fang", enhancement=1, material="adamantine", abilities=("keen",)),
        Gear(type="scroll", name="Scroll", spell="web", spell_level=2, caster_level=3),
    ]
    return save_new(owner, CharacterData(build, Loadout(items), PlayState(active={"shaken": 0})))


@pytest.mark.parametrize(
    ("model", "key"),
    [
        (Race, "elf"), (CharacterClass, "wizard"), (Feat, "weapon-focus"), (Skill, "forgery"),
        (Feature, "low-light-vision"), (Creature, "toad"), (Spell, "grease"), (Spell, "web"),
        (Feat, "scribe-scroll"), (Condition, "shaken"), (ItemType, "dagger"), (Material, "adamantine"),
        (ItemAbility, "keen"),
    ],
)  # fmt: skip
def test_deleting_a_rule_that_a_character_uses_retires_it(editor, wizard, model, key):
    question = editor.client.get(address(model, "delete", key)).text
    assert "1 character " in question and "Ilse" not in question
    assert not model.objects.get(pk=key).retired
    assert "retired instead of deleted: 1 character " in editor.confirm(model, "delete", key).text
    assert model.objects.get(pk=key).retired


def test_an_unused_rule_is_deleted_with_its_child_rows(editor, wizard):
    editor.confirm(Feat, "delete", "acrobatic")
    assert not Feat.objects.filter(pk="acrobatic").exists()
    assert not Effect.objects.filter(feat="acrobatic").exists()


def test_a_rule_that_only_a_stash_or_another_rule_needs_is_retired_too(editor, owner):
    create_inventory("Chest", owner, Loadout([Gear(type="spyglass", name="Spyglass")]))
    assert "1 stash or shop uses it" in editor.confirm(ItemType, "delete", "spyglass").text
    assert "feat “great-cleave”" in editor.client.get(address(Feat, "delete", "cleave")).text
    editor.confirm(Feat, "delete", "cleave")
    assert Feat.objects.get(pk="cleave").retired


def test_the_bulk_action_asks_then_deletes_some_and_retires_others(editor, wizard):
    keys = ["grease", "alarm"]
    action = {"action": "delete_selected", "_selected_action": keys}
    assert "1 character uses it" in editor.client.post(address(Spell, "changelist"), action).text
    assert Spell.objects.filter(pk__in=keys, retired=False).count() == 2
    editor.client.post(address(Spell, "changelist"), action | {"post": "yes"})
    assert list(Spell.objects.filter(pk__in=keys).values_list("key", "retired")) == [("grease", True)]


def test_a_kind_of_merchant_that_someone_rolled_is_retired(editor, owner):
    kind, settlement = MerchantKind.objects.first(), SettlementSize.objects.first()
    Merchant.objects.create(
        inventory=create_inventory("Shop", owner, Loadout()), kind=kind, settlement=settlement
    )
    for rule in (kind, settlement):
        assert "1 stash or shop uses it" in editor.confirm(type(rule), "delete", rule.key).text


@pytest.mark.parametrize(
    ("model", "key", "purpose"),
    [
        (ItemType, "custom-weapon", "the items that players create"),
        (ItemType, "wand", "every wand of a spell"),
        (Skill, "hide", "the rules for size"),
        (WealthLevel, "level-03", "the money of new characters of that level"),
    ],
)
def test_a_rule_that_the_site_itself_needs_is_kept(editor, model, key, purpose):
    assert f"needed for {purpose}" in editor.client.get(address(model, "delete", key)).text
    assert "Kept, because the site needs it" in editor.confirm(model, "delete", key).text
    assert not model.objects.get(pk=key).retired


def test_the_switch_of_a_feat_is_retired_and_the_feat_is_named(editor):
    assert "feat “power-attack”" in editor.client.get(address(Condition, "delete", "power-attack")).text
    editor.confirm(Condition, "delete", "power-attack")
    assert Condition.objects.get(pk="power-attack").retired
