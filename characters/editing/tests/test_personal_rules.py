import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
from django.contrib.auth.models import Group
from django.core.files.uploadedfile import SimpleUploadedFile

from characters.admin.usage import rules_of
from characters.editing.personal.changes import digest
from characters.editing.tests.pages import level_up, page_of, saved, sheet_now
from characters.fights.joining import add_foes
from characters.fights.tests.table import Table
from characters.formats.personal_rules import changed_rule, make_rule
from characters.generator.reroll import REROLLS
from characters.models import Character, Feat, SentEffect
from characters.parties.tests.table import seat_in
from characters.rules.personal.overlay import book_with, table_of
from characters.rules.personal.tests.samples import CLASS, FEAT, ITEM, RACE, RULES, SPELL, lamplighter
from characters.storage import database
from characters.storage.rulebook import current_rulebook
from characters.tests.factories import CharacterFactory
from characters.tests.sample_files import read
from inventory.goods.pricing import value_cp
from inventory.services import moving
from inventory.services.action import act
from inventory.services.pack import Pack
from rpgsite.tests.factories import UserFactory


@pytest.fixture
def lamp(book, owner):
    return database.save_new(owner, read(book, lamplighter()))


@pytest.fixture
def brunna(owner):
    return CharacterFactory(owner=owner)


@pytest.fixture
def editor_client(client_for):
    editor = UserFactory(is_staff=True)
    editor.groups.add(Group.objects.get(name="Rule editors"))
    return client_for(editor)


def do(client, character, action, rule=None, **fields):
    sent = {"action": action, "key": rule.key if rule else "", **fields}
    return client.post(f"{character.get_absolute_url()}personal/act/", sent, follow=True).content.decode()


def editor_of(client, character, rule):
    return page_of(client, character, f"personal/edit/?key={rule.key}")


def give(character, *rules):
    database.change(character, lambda data: setattr(data.build, "personal", rules))


def hand_over(giver, taker):
    def move(source, target):
        moving.move(source, target, next(item for item in source.items if item.rule), rename=True)

    act(giver.owner, [(giver.inventory_id, "manage"), (taker.inventory_id, "manage")], move)


def promote(client, character, rule):
    Character.objects.filter(pk=character.pk).update(share_token="link")
    sent = {"key": rule.key, "digest": digest(rule.text)}
    return client.post("/shared/link/personal/", sent, follow=True)


def test_a_feat_is_added_given_an_effect_and_picked(book, owner_client, brunna):
    do(owner_client, brunna, "add", table="feat", name=" Stone  Hide ", token="t")
    do(owner_client, brunna, "add", table="feat", name=" Stone  Hide ", token="t")
    (feat,) = saved(brunna).build.personal
    editor_of(owner_client, brunna, feat).send({"target-0": "ac", "amount-0": 2, "bonus_type-0": "natural"})
    level = page_of(owner_client, brunna, "edit/level/1/")
    name = next(name for name, lists in level.options.items() if "Stone Hide (personal)" in lists[0])
    level.send({name: [feat.key]})
    assert sheet_now(book, brunna).ac.total == 16 + 2
    assert f'href="#personal-{feat.key}"' in page_of(owner_client, brunna, "").text


@pytest.mark.parametrize("table", ["spell", "item", "race", "class", "prestige-class"])
def test_a_name_is_enough_and_an_untouched_form_changes_nothing(owner_client, lamp, table):
    assert "Added Moth." in do(owner_client, lamp, "add", table=table, name="Moth")
    before = saved(lamp).build.personal
    assert "Saved Moth." in editor_of(owner_client, lamp, before[-1]).send().text
    assert saved(lamp).build.personal == before


def test_editing_keeps_what_the_form_has_no_field_for(owner_client, lamp):
    effects = [{"target": "ac", "amount": 1, "ability": "wis"}, {"target": "skill:psicraft", "amount": 2}]
    feat = changed_rule(FEAT, effects=effects, prerequisites=[{"kind": "base-attack", "minimum": 1}])
    job = changed_rule(CLASS, class_skills=["hide", "psicraft"], weapons=["whip"], spell_list="psion")
    give(lamp, RACE, job, feat, SPELL, ITEM)
    for rule in saved(lamp).build.personal:
        editor_of(owner_client, lamp, rule).send(summary="Noted.")
    rules = (RACE, job, feat, SPELL, ITEM)
    assert saved(lamp).build.personal == tuple(changed_rule(rule, summary="Noted.") for rule in rules)
    editor_of(owner_client, lamp, feat).send({"drop-1": "on"})
    assert saved(lamp).build.personal[2].values["effects"] == effects[:1]


@pytest.mark.parametrize(
    ("rule", "sent", "cause"),
    [
        (FEAT, {"name": " "}, "Give it a name."),
        (FEAT, {"amount-0": "0"}, "other than 0"),
        (FEAT, {"amount-1": "2"}, "Choose what this effect changes."),
        (FEAT, {"summary": "x" * 2001}, "the most is 2,000"),
        (ITEM, {"damage": "lots"}, "must be dice such as"),
        (ITEM, {"kind": "shield", "armor_category": "heavy"}, "buckler, shield, tower"),
        (ITEM, {"price_cp": "-3"}, "cannot be negative"),
        (CLASS, {"spell_slots": "", "casting": "prepared"}, "whose spells a day"),
        (SPELL, {"roll-dice_every": "2"}, "dice, a bonus, or both"),
    ],
)
def test_bad_input_is_refused_with_its_cause(owner_client, lamp, rule, sent, cause):
    page = editor_of(owner_client, lamp, rule).send(sent)
    assert (page.status, cause in page.text) == (422, True)
    assert saved(lamp).build.personal == RULES


def test_a_form_opened_before_another_edit_asks_first(owner_client, lamp):
    late = editor_of(owner_client, lamp, FEAT)
    editor_of(owner_client, lamp, FEAT).send(summary="First")
    asked = late.send(summary="Second")
    assert (asked.status, saved(lamp).build.personal[2].values["summary"]) == (409, "First")
    asked.send()
    assert saved(lamp).build.personal[2].values["summary"] == "Second"


def test_a_change_that_breaks_a_choice_keeps_it_and_says_so(owner_client, lamp):
    page = editor_of(owner_client, lamp, CLASS).send(hit_die=6, name="Wickman")
    assert "the first hit die counts in full, 6, not 10" in page.text
    assert saved(lamp).build.levels[0].hit_die == 10
    assert Character.objects.get(pk=lamp.pk).class_line == "Wickman 2"


@pytest.mark.parametrize(
    ("rule", "place"), [(RACE, "its race"), (CLASS, "level 2"), (FEAT, "level 1"), (SPELL, "its spells")]
)
def test_one_in_use_is_not_removed(owner_client, lamp, rule, place):
    assert re.search(
        f"cannot be removed while it is used by: [^<]*{place}", do(owner_client, lamp, "remove", rule)
    )
    assert saved(lamp).build.personal == RULES


def test_each_can_give_way_to_a_rule_of_the_site_and_then_be_removed(book, owner_client, lamp):
    others = {SPELL: "bless", CLASS: "cleric", RACE: "gnome", FEAT: "toughness", ITEM: "club"}
    for rule, other in others.items():
        do(owner_client, lamp, "use_instead", rule, other=other)
        assert f"Removed {rule.name}." in do(owner_client, lamp, "remove", rule)
    data = saved(lamp)
    assert (data.build.race, data.build.class_levels()) == ("gnome", {"cleric": 2})
    assert data.build.spells["cleric"].prepared[0].spell == "bless"
    assert [(gear.type, gear.name, gear.rule) for gear in data.loadout.items] == [("club", "Club", "")]
    assert "unknown-key" not in {each.code for each in sheet_now(book, lamp).problems}


def test_a_class_does_not_merge_into_one_that_the_character_has(owner_client, lamp):
    level_up(owner_client, lamp, character_class="cleric")
    assert "already has levels" in do(owner_client, lamp, "use_instead", CLASS, other="cleric")


def test_a_race_is_taken_on(book, owner_client, brunna):
    give(brunna, RACE)
    assert "Race: Human → Mothfolk." in do(owner_client, brunna, "become", RACE)
    assert sheet_now(book, brunna).size == "small"
    assert "Mothfolk" in owner_client.get("/characters/").content.decode()


def test_an_item_keeps_its_rule_in_other_hands_whatever_its_maker_does(book, owner_client, lamp, brunna):
    do(owner_client, lamp, "put_in_pack", ITEM)
    hand_over(lamp, brunna)
    editor_of(owner_client, lamp, ITEM).send(price_cp="40 gp")
    assert "Snuffer 2 keeps its rule." in do(owner_client, lamp, "remove", ITEM)
    mine, theirs = (Pack(each.inventory) for each in (lamp, brunna))
    assert value_cp(mine.items[-1], mine.catalogue) == 4000
    assert value_cp(theirs.items[-1], theirs.catalogue) == 1200
    assert "Snuffer" in [attack.item for attack in sheet_now(book, brunna).attacks]
    assert (
        "A cone on a pole."
        in owner_client.get(
            f"/inventories/{brunna.inventory_id}/items/{theirs.items[-1].id}/"
        ).content.decode()
    )


def test_adopting_another_version_of_ones_own_rule_keeps_both(owner_client, lamp, brunna):
    own = changed_rule(ITEM, name="Old snuffer", price_cp=1)
    give(brunna, own)
    hand_over(lamp, brunna)
    do(owner_client, brunna, "adopt", digest=digest(ITEM.text))
    data = saved(brunna)
    first, adopted = data.build.personal
    assert (first, adopted.values["price_cp"], data.loadout.items[-1].rule) == (own, 1200, adopted.text)
    assert adopted.key != own.key


def test_an_item_that_is_now_worn_elsewhere_is_taken_off(owner_client, lamp):
    page = editor_of(owner_client, lamp, ITEM).send(kind="armor", effort="")
    assert "Snuffer went to the pack" in page.text
    assert saved(lamp).loadout.items[0].slot is None


def test_a_copy_brings_what_it_names_and_overwrites_only_when_asked(owner_client, lamp, brunna, stranger):
    do(owner_client, lamp, "copy", SPELL, to=brunna.pk)
    assert saved(brunna).build.personal == (SPELL, CLASS)
    editor_of(owner_client, lamp, SPELL).send(summary="Newer")
    assert "has another version" in do(owner_client, lamp, "copy", SPELL, to=brunna.pk)
    do(owner_client, lamp, "copy", SPELL, to=brunna.pk, replace="on")
    assert saved(brunna).build.personal[0].values["summary"] == "Newer"
    other = CharacterFactory(owner=stranger)
    assert "Choose one of your other characters." in do(owner_client, lamp, "copy", FEAT, to=other.pk)


def test_every_page_of_the_character_goes_by_its_own_book(owner_client, lamp):
    places = "", "export.json", "stat-block/", "print/", "search/?q=wick", "log/", "personal/", "edit/"
    places += "edit/details/", "edit/scores/", "edit/level/1/", "edit/prepare/", "level-up/", "take-back/"
    places += "edit/variants/", "workshop/", "workshop/services/"
    places += "rules/actions/trip/", "rules/skills/hide/", "rules/conditions/shaken/"
    for place in (*places, *(f"reroll/{part}/" for part in REROLLS)):
        assert owner_client.get(lamp.get_absolute_url() + place).status_code == 200, place
    for place in ("", "store/", "store/?q=sword"):
        assert owner_client.get(f"/inventories/{lamp.inventory_id}/{place}", follow=True).status_code == 200
    assert "Wick Ward" in page_of(owner_client, lamp, "edit/prepare/").text
    assert level_up(owner_client, lamp).status_code == 200
    assert saved(lamp).build.class_levels() == {CLASS.key: 3}


def test_a_spell_is_cast_and_its_effect_runs_out(book, owner_client, lamp):
    page = page_of(owner_client, lamp, "").text
    button = re.search(rf'id="line-[^"]*{SPELL.key}".*?</li>', page, re.S)[0]
    name, value = re.search(r'<button[^>]* name="(\w+)" value="([^"]+)"', button).groups()
    before = sheet_now(book, lamp).ac.total
    owner_client.post(f"{lamp.get_absolute_url()}play/spells/", {name: value})
    assert sheet_now(book, lamp).ac.total == before + 2
    assert saved(lamp).play.timers[SPELL.key].rounds == 2


def test_a_personal_cure_reaches_a_friend_who_lacks_the_spell(
    book, party, owner_client, lamp, ann, ann_client
):
    cure = changed_rule(SPELL, effects=None, affects="one", rolls=[{"kind": "healing", "dice": "3"}])
    give(seat_in(party, lamp), RACE, CLASS, FEAT, cure, ITEM)
    database.change(ann, lambda data: setattr(data.play, "damage", 5))
    url = lamp.get_absolute_url()
    owner_client.post(f"{url}play/spells/", {"key": f"cast {CLASS.key} 0 {SPELL.key}"})
    owner_client.post(f"{url}play/apply/", {"key": lamp.log.first().pk, "to": ann.pk})
    for sent in SentEffect.objects.waiting():
        ann_client.post(f"{ann.get_absolute_url()}play/accept/", {"key": sent.pk})
    assert saved(ann).play.damage == 2
    assert page_of(ann_client, ann, "").status == 200
    assert "unknown-key" not in {each.code for each in sheet_now(book, ann).problems}


def test_a_foe_fights_with_its_personal_weapon(book, owner, owner_client, party, ann):
    add_foes(owner, party, [read(book, lamplighter(play={"active": {SPELL.key: 2}}))])
    table = Table(owner_client, party)
    assert [effect.name for effect in table.rows["Brunna"].summary.effects] == ["Wick Ward"]
    table.attack("Brunna", "Ann", roll="attack::Snuffer")
    assert "Snuffer" in owner_client.get(table.url).content.decode()


def test_the_game_master_reads_them_and_changes_nothing(book, party, owner_client, client_for, stranger):
    theirs = seat_in(party, database.save_new(stranger, read(book, lamplighter())))
    for place in ("", "personal/"):
        page = page_of(owner_client, theirs, place).text
        assert "A cone on a pole." in page and "personal/edit/" not in page
    for client in (owner_client, client_for(stranger)):
        assert "Mothfolk Lamplighter 2" in client.get(party.get_absolute_url()).content.decode()
    for place in ("personal/act/", "personal/edit/"):
        assert owner_client.post(theirs.get_absolute_url() + place).status_code == 404


def test_export_import_and_duplicate_keep_them(owner_client, stranger_client, stranger, lamp):
    file = owner_client.get(f"{lamp.get_absolute_url()}export.json").content
    stranger_client.post("/characters/import/", {"file": SimpleUploadedFile("a.json", file)})
    again = stranger_client.get(f"{stranger.characters.get().get_absolute_url()}export.json").content
    assert json.loads(again) == json.loads(file)
    owner_client.post(f"{lamp.get_absolute_url()}duplicate/")
    assert [saved(each).build.personal for each in lamp.owner.characters.all()] == [RULES, RULES]


@pytest.mark.slow
@pytest.mark.parametrize(
    "rule", [RACE, CLASS, FEAT, changed_rule(SPELL, levels={"cleric": 1}), ITEM], ids=lambda rule: rule.table
)
def test_a_promoted_rule_is_the_same_rule_under_a_plain_key(book, editor_client, brunna, rule):
    give(brunna, rule)
    assert "is now one of the site" in promote(editor_client, brunna, rule).content.decode()
    key, site, own = rule.key.partition("_")[0], current_rulebook(), book_with(book, (rule,))
    row = table_of(own, rule.table)[rule.key]
    if rule.table == "item":
        row = replace(row, rule="", for_sale=True, capacity_lb=0.0)
    assert repr(table_of(site, rule.table)[key]) == repr(row).replace(rule.key, key)
    assert site.item_effects.get(key) == own.item_effects.get(rule.key)
    assert repr(site.conditions.get(key)) == repr(own.conditions.get(rule.key)).replace(rule.key, key)
    assert saved(brunna).build.personal == (rule,)


def test_promoting_needs_an_editor_a_free_name_and_the_version_that_was_seen(
    editor_client, owner_client, lamp
):
    dodge = make_rule("feat", "DODGE")
    give(lamp, *RULES, dodge)
    assert "Only a Rule editor" in promote(owner_client, lamp, FEAT).content.decode()
    for rule, cause in (
        (dodge, "The site already has Dodge."),
        (SPELL, "names the personal class Lamplighter"),
        (changed_rule(FEAT, summary="Older"), "was changed after you opened this page"),
    ):
        assert cause in promote(editor_client, lamp, rule).content.decode()
    assert not Feat.objects.filter(name=FEAT.name).exists()


def test_the_admin_counts_a_rule_that_a_personal_one_names_as_in_use(book, lamp):
    data = saved(lamp)
    assert {("characterclass", "cleric"), ("skill", "listen")} <= set(rules_of(book, data.build, data.play))


def test_no_code_looks_an_items_type_up_by_its_key_alone():
    """That would lose the rule that a personal item carries."""
    root = Path(__file__).parents[3]
    sources = [path for app in ("characters", "inventory") for path in (root / app).rglob("*.py")]
    wrong = re.compile(r"type_of\([\w.]+\.type\)")
    assert [path for path in sources if "tests" not in path.parts and wrong.search(path.read_text())] == []


def test_prerequisites_are_added_kept_and_removed_in_the_form(book, owner_client, brunna):
    story = {"kind": "story", "subject": "Has fought a giant"}
    rule = make_rule("feat", "Giant Bane", prerequisites=[story])
    give(brunna, rule)
    page = editor_of(owner_client, brunna, rule)
    assert "Strength: give the least" in page.send({"need-1": "ability str"}).text
    page.send(
        {
            "need-1": "ability str",
            "least-1": "30",
            "need-2": "feat dodge",
            "need-3": "base-attack ",
            "least-3": "4",
        }
    )
    assert saved(brunna).build.personal[0].values["prerequisites"] == [
        story,
        {"kind": "ability", "subject": "str", "minimum": 30},
        {"kind": "feat", "subject": "dodge"},
        {"kind": "base-attack", "minimum": 4},
    ]
    assert re.search(
        r"Giant Bane \(personal\): needs[^<]*Strength 30", page_of(owner_client, brunna, "edit/level/1/").text
    )
    editor_of(owner_client, brunna, rule).send({"need-0": "", "need-1": ""})
    kinds = [each["kind"] for each in saved(brunna).build.personal[0].values["prerequisites"]]
    assert kinds == ["feat", "base-attack"]


@pytest.mark.parametrize("place", ["print/", "stat-block/"])
def test_printouts_list_personal_rules(owner_client, lamp, brunna, place):
    assert f"{FEAT.values['name']} (feat)" in owner_client.get(lamp.get_absolute_url() + place).text
    assert "personal rules" not in owner_client.get(brunna.get_absolute_url() + place).text.lower()
