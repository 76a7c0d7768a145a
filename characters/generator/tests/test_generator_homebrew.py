from dataclasses import replace

import pytest
from django.core.exceptions import ValidationError

from characters.models.preferences import Plan, Preference
from characters.rules.book import preferences
from characters.rules.book.options import pick_options
from characters.rules.book.preferences import LISTS, Preferences, read_entry
from characters.rules.book.tables import Effect, Feat
from characters.rules.book.vocabulary import TARGETS
from characters.rules.book.words import SCHOOLS, SPELL_ROLES
from characters.tests.generated import CLASSES, faults, feats_of, make, several, types_of, wealth_cp
from inventory.goods.catalogue import ItemType


def with_row(book, table, row):
    return replace(book, **{table: {**getattr(book, table), row.key: row}})


def with_items(book, *items, effects=()):
    catalogue = replace(book.catalogue, types={**book.catalogue.types, **{item.key: item for item in items}})
    return replace(book, catalogue=catalogue, item_effects={**book.item_effects, **dict(effects)})


@pytest.mark.parametrize("model", CLASSES)
def test_a_copied_class_follows_the_plans_of_its_original(book, model):
    changed = with_row(book, "classes", replace(book.classes[model], key="newcomer", name="Newcomer"))
    for data, sheet in several(changed, "newcomer", 6, seeds=2, wealth="npc"):
        assert book.preferences.plans[data.build.plan].character_class == model
        assert sheet.problems == []
        assert ("thieves-tools-masterwork" in types_of(data)) == (model == "rogue")


def test_a_copy_that_casts_by_another_ability_makes_its_own_plans(book):
    changed = with_row(book, "classes", replace(book.classes["wizard"], key="witch", casting_ability="wis"))
    assert make(changed, "witch", 5).build.plan not in book.preferences.plans


@pytest.mark.parametrize("model", CLASSES)
def test_a_new_class_without_a_plan_is_built_and_equipped(book, model):
    original = book.classes[model]
    changed = with_row(book, "classes", replace(original, key="newcomer", name="Newcomer"))
    changed = replace(changed, preferences=replace(book.preferences, plans={}))
    for data, sheet in several(changed, "newcomer", 12, seeds=4, race="human", wealth="pc"):
        assert sheet.problems == []
        assert sheet.ac.total >= 15
        assert (model == "monk") != any(gear.slot == "main-hand" for gear in data.loadout.items)
        assert all(casting.spell_failure == 0 and not casting.blocked for casting in sheet.casting)
        best = max(sheet.scores, key=lambda ability: sheet.scores[ability].total)
        leads_with_spells = model in ("bard", "cleric", "druid", "sorcerer", "wizard")
        assert best == original.casting_ability if leads_with_spells else best in ("str", "dex")


@pytest.mark.parametrize("character_class", CLASSES)
def test_characters_are_legal_with_no_preferences_at_all(book, character_class):
    bare = replace(book, preferences=Preferences())
    assert faults(bare, make(bare, character_class, 13, wealth=50_000_00)) == []


@pytest.mark.parametrize("character_class", CLASSES)
def test_a_large_race_gets_large_gear(book, character_class):
    changed = with_row(book, "races", replace(book.races["half-orc"], key="ogre", name="Ogre", size="large"))
    for level, wealth in ((1, "class"), (11, "pc")):
        data = make(changed, character_class, level, race="ogre", wealth=wealth)
        assert faults(changed, data) == []
        assert {gear.size for gear in data.loadout.items} == {"large"}


def test_a_large_character_pays_the_large_price_of_a_named_armor(book):
    changed = with_row(book, "races", replace(book.races["human"], key="tall", name="Tall", size="large"))
    longing = preferences.Preference(key="longing", name="Longing", magic_items=("celestial-armor 500",))
    changed = replace(
        changed, preferences=replace(book.preferences, shared=(*book.preferences.shared, longing))
    )
    made = [data for data, _ in several(changed, "rogue", 17, race="tall", wealth="pc")]
    assert any("celestial-armor" in types_of(data) for data in made)
    assert all(wealth_cp(changed, data) == data.build.budget_cp for data in made)


def test_a_warrior_with_borrowed_arcane_spells_wears_armor_that_seldom_spoils_them(book):
    bard, fighter = book.classes["bard"], book.classes["fighter"]
    levels = tuple(
        replace(own, slots=its.slots, known=its.known)
        for own, its in zip(fighter.levels, bard.levels, strict=True)
    )
    row = replace(
        bard, key="spellsword", features=(), effects=(), proficiencies=fighter.proficiencies, levels=levels
    )
    for data, sheet in several(with_row(book, "classes", row), "spellsword", 9, wealth="pc"):
        assert any(gear.slot == "chestpiece" for gear in data.loadout.items)
        assert sheet.spell_failure.total <= 10 and sheet.problems == []


def test_a_new_feat_is_sometimes_taken(book):
    changed = with_row(
        book, "feats", Feat(key="hardy", name="Hardy", effects=(Effect(target="hp", amount=5),))
    )
    taken = {pick.feat for seed in range(10) for pick in feats_of(make(changed, "barbarian", 15, seed))}
    assert "hardy" in taken


def test_a_new_spell_is_sometimes_prepared(book):
    changed = with_row(book, "spells", replace(book.spells["bless"], key="cheer", name="Cheer", weight=2))
    clerics = (make(changed, "cleric", 9, seed) for seed in range(60))
    assert any(each.spell == "cheer" for data in clerics for each in data.build.spells["cleric"].prepared)


def test_a_new_magic_item_is_valued_by_its_effects(book):
    vest = ItemType(key="lucky-vest", name="Lucky vest", kind="wondrous", worn_at="vest", price_cp=2000_00)
    luck = (Effect(target="ac", amount=2, bonus_type="luck"),)
    useless = (Effect(target="spell-dc", amount=2),)
    for effects, bought in ((luck, True), (useless, False)):
        changed = with_items(book, vest, effects={vest.key: effects})
        assert (vest.key in types_of(make(changed, "fighter", 10, wealth="pc"))) == bought


def test_retired_and_house_rule_rows_are_never_picked(book):
    def retired(rows, *keys):
        return {key: replace(row, retired=True) if key in keys else row for key, row in rows.items()}

    types = book.catalogue.types
    changed = replace(
        with_items(
            book, replace(types["longsword"], retired=True), replace(types["backpack"], house_rule=True)
        ),
        races=retired(book.races, "elf"),
        feats=retired(book.feats, "improved-initiative"),
        spells=retired(book.spells, "detect-magic"),
        skills=retired(book.skills, "spot"),
        features=retired(book.features, "domain-war"),
    )
    for seed in range(40):
        data = make(changed, level=6, seed=seed)
        for key in ("elf", "improved-initiative", "detect-magic", "war", "longsword", "backpack", "spot"):
            assert f"'{key}'" not in repr(replace(data.build, levels=[])) + repr(data.loadout)
            assert not any(
                key in (*level.skill_points, *level.choices.get("domains", ())) for level in data.build.levels
            )
            assert all(key not in (pick.feat, pick.choice) for pick in feats_of(data))


def test_every_shipped_preference_names_real_rules(book):
    items = book.catalogue.types
    options = {f"{group}:{key}" for group in book.groups for key in (*pick_options(book, group), "none")}
    metamagic = [key for key, feat in book.feats.items() if feat.slot_increase]
    known = {
        "skills": {*book.skills, *(skill.family for skill in book.skills.values())},
        "feats": {*book.feats, *(f"skill-focus:{key}" for key in book.skills)},
        "options": options
        | {f"school:{school}" for school in SCHOOLS}
        | {f"way-in:{key}" for key in book.classes},
        "spell_roles": SPELL_ROLES,
        "spells": {*book.spells, *(f"{feat}:{key}" for feat in metamagic for key in book.spells)},
        "supplies": {
            *items,
            *(f"{kind}:{key}" for kind in ("potion", "scroll", "wand") for key in book.spells),
        },
        "item_abilities": book.catalogue.abilities,
        "staples": {
            *(f"spell:{key}" for key in book.spells),
            *(f"skill:{name}" for key, skill in book.skills.items() for name in (key, skill.family)),
            *(f"material:{key}" for key in book.catalogue.materials),
        },
    }
    unknown = []
    for row in (*book.preferences.shared, *book.preferences.plans.values()):
        for column in LISTS:
            for key in (key for entry in getattr(row, column) for key in read_entry(entry)[0].split("|")):
                if column == "bonuses":
                    found = key.partition(":")[0] in (*TARGETS, "check-penalty", "magic-weapon")
                else:
                    found = key in known.get(column, items)
                unknown += [] if found else [(row.key, column, key)]
    assert unknown == []


def test_every_shipped_class_has_two_to_four_plans_besides_trades(book):
    owners = [plan.character_class for plan in book.preferences.plans.values() if not plan.trade]
    assert all(2 <= owners.count(key) <= 4 for key in CLASSES)


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("field", "value"), [("feats", ["dodge lots"]), ("when", ["tall"]), ("abilities", ["str", "str"])]
)
def test_a_badly_written_plan_is_refused_at_its_field(field, value):
    for row in (*Plan.objects.all()[:3], *Preference.objects.all()):
        row.clean_fields()
    with pytest.raises(ValidationError) as refusal:
        Plan(key="odd", name="Odd", character_class_id="monk", **{field: value}).full_clean()
    assert list(refusal.value.message_dict) == [field]


def test_a_race_with_odd_adjustments_is_still_sensible(book):
    brute = replace(book.races["human"], key="brute", name="Brute", str_adjustment=6, dex_adjustment=-4)
    sprite = replace(book.races["halfling"], key="sprite", name="Sprite", str_adjustment=-4)
    changed = with_row(with_row(book, "races", brute), "races", sprite)
    for data, _ in several(changed, "monk", 4, race="brute", scores="elite"):
        assert "weapon-finesse" not in {pick.feat for pick in feats_of(data)}
    for _, sheet in several(changed, "sorcerer", 4, race="sprite"):
        assert sheet.scores["str"].total >= 6 and sheet.load.category == "light"
