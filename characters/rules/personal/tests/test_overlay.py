from dataclasses import replace
from random import Random

import pytest

from characters.formats.character_file import FileRefused
from characters.formats.paper import paper_sheet
from characters.formats.personal_format import COLUMNS, MAX_RULES
from characters.formats.personal_rules import add_rule, changed_rule, make_rule
from characters.formats.stat_block import stat_block
from characters.formats.text_sheet import text_sheet
from characters.rules.book import vocabulary
from characters.rules.book.rulebook import spell_list
from characters.rules.book.validation import qualifiers
from characters.rules.compute import compute_sheet
from characters.rules.personal.overlay import MOST_KEPT, book_for, book_with, faults_in
from characters.rules.personal.tests.samples import CLASS, FEAT, ITEM, RULES, SPELL, lamplighter
from characters.tests.sample_files import minimal, read, written


def test_each_kind_of_rule_counts_on_the_sheet(book):
    sheet = written(book, read(book, lamplighter(play={"active": {SPELL.key: 2}})))["sheet"]
    assert (sheet["size"], sheet["speed"]["total"], sheet["base_attack"]) == ("small", 20, 2)
    assert sheet["hp"]["total"] == 10 + 4 + 2
    assert sheet["initiative"]["total"] == 2 + 3
    assert sheet["will"]["total"] == 3 + 1 + 1
    assert sheet["ac"]["total"] == 10 + 2 + 1 + 2
    assert sheet["attacks"][0]["damage"] == "1d6+1"  # 2d4, for a Small wielder
    assert sheet["casting"][0]["slots"][:3] == [4, 2 + 1, 0]  # a cleric's, with one for Wisdom
    assert {each["code"] for each in sheet["problems"]} <= {"unspent"}


def test_the_file_needs_nothing_from_the_site_that_wrote_it(book):
    file = written(book, read(book, lamplighter()))
    assert file["version"] == 2
    another_site = replace(book)
    assert written(another_site, read(another_site, file)) == file


def test_an_item_works_for_someone_without_its_rule(book):
    (item,) = written(book, read(book, lamplighter()))["items"]
    plain = written(book, read(book, minimal()))["sheet"]
    file = written(book, read(book, minimal(version=2, items=[item | {"size": "medium"}])))
    assert file["sheet"]["will"]["total"] == plain["will"]["total"] + 1
    assert (file["sheet"]["items"][0]["price_cp"], file["sheet"]["items"][0]["weight_lb"]) == (1200, 4)
    assert file["sheet"]["problems"] == plain["problems"]


def test_two_versions_of_an_item_in_one_pack_each_keep_their_numbers(book):
    dearer = {"type": ITEM.key, "name": "Other", "rule": changed_rule(ITEM, price_cp=5).values}
    file = written(book, read(book, lamplighter(items=[{"type": ITEM.key}, dearer])))
    assert [each["price_cp"] for each in file["sheet"]["items"]] == [1200, 5]


def test_nobody_else_gets_them(book):
    own = book_with(book, RULES)
    assert SPELL.key in [spell.key for spell in spell_list(own, CLASS.key)[1]]
    assert SPELL.key not in [spell.key for spell in spell_list(book, "cleric")[1]]
    assert book_for(own, read(book, minimal())) is book
    assert CLASS.key not in book_with(own, (FEAT,)).classes


def test_a_book_is_kept_until_its_rules_or_the_sites_change_and_only_so_many_are(book):
    site = replace(book)
    own = book_for(site, read(site, lamplighter()))
    assert book_for(site, read(site, lamplighter())) is own
    assert book_with(replace(site), RULES) is not own
    for number in range(MOST_KEPT):
        assert book_with(site, (changed_rule(FEAT, name=f"{number}"),)).feats[FEAT.key].name == f"{number}"
    assert book_with(site, RULES) is not own


def test_what_names_something_that_this_site_lacks_is_kept_and_listed(book):
    feat = changed_rule(FEAT, effects=[{"target": "skill:psicraft", "amount": 2}, *FEAT.values["effects"]])
    job = changed_rule(CLASS, spell_slots="psion", class_skills=["psicraft"])
    rules = [{FEAT: feat, CLASS: job}.get(rule, rule).values for rule in RULES]
    file = written(book, read(book, lamplighter(personal=rules)))
    assert file["personal"] == rules
    assert file["sheet"]["initiative"]["total"] == 5
    said = " ".join(each["message"] for each in file["sheet"]["problems"] if each["code"] == "unknown-key")
    assert "Quiet Step: “psicraft” is not a known skill." in said
    assert "Lamplighter: There is no spellcasting class “psion”." in said


def test_a_loop_of_prerequisites_is_left_out(book):
    other = make_rule("feat", "Other", prerequisites=[{"kind": "feat", "subject": FEAT.key}])
    own = book_with(book, (other, changed_rule(FEAT, prerequisites=[{"kind": "feat", "subject": other.key}])))
    assert "loop" in faults_in(own)[FEAT.key][0]
    assert own.feats[FEAT.key].prerequisites == ()


@pytest.mark.parametrize("table", COLUMNS)
@pytest.mark.parametrize("name", ["Power Attack", "剣", "  Épée  d’or ", "x" * 100])
def test_a_name_is_enough_and_gives_a_key_of_its_own(book, table, name):
    one, other = make_rule(table, name), make_rule(table, name)
    assert one.key != other.key
    assert not faults_in(book_with(book, (one,)))
    assert make_rule(table, name, salt="a") == make_rule(table, name, salt="a")


@pytest.mark.parametrize(
    ("table", "columns", "cause"),
    [
        ("deity", {}, "table must be one of"),
        ("feat", {"key": "dodge"}, "personal key"),
        ("feat", {"hit_die": 8}, "no column “hit_die”"),
        ("feat", {"effects": [{"target": "ac", "amount": 1}] * 21}, "the most is 20"),
        ("feat", {"effects": [{"target": "extra-attack", "amount": 11}]}, "at most 10"),
        ("class", {"hit_die": 7}, "hit_die must be one of"),
        ("class", {"casting": "prepared"}, "whose spells a day"),
        ("item", {"damage": "lots"}, "dice such as"),
        ("item", {"kind": "armor", "armor_category": "tower"}, "light, medium, heavy"),
    ],
)
def test_a_bad_rule_is_refused_with_its_cause(table, columns, cause):
    with pytest.raises(FileRefused, match=cause):
        make_rule(table, "Name", **columns)


def test_a_file_is_refused_for_a_repeated_key_or_an_item_with_anothers_rule(book):
    with pytest.raises(FileRefused, match="repeats"):
        read(book, minimal(version=2, personal=[FEAT.values] * 2))
    with pytest.raises(FileRefused, match="has the rule"):
        read(book, minimal(version=2, items=[{"type": "dagger", "rule": ITEM.values}]))


def test_there_is_a_limit(book):
    build = read(book, minimal()).build
    for number in range(MAX_RULES):
        add_rule(build, make_rule("feat", f"Feat {number}"))
    add_rule(build, changed_rule(build.personal[0], name="Renamed"))
    with pytest.raises(FileRefused, match="at most 100"):
        add_rule(build, FEAT)


def any_effect(book, rng):
    name, target = rng.choice(list(vocabulary.TARGETS.items()))
    qualifier = (
        rng.choice([*qualifiers(book, target.qualifier), "word", "{choice}"]) if target.qualifier else ""
    )
    operation = rng.choice(target.operations)
    effect = {
        "target": f"{name}:{qualifier}".rstrip(":"),
        "operation": operation,
        "text": rng.choice(["1d6", "2d6 fire"]),
    }
    if name.endswith(("attack", "attacks", "slots")):
        return effect | {"amount": rng.choice([-10, 0, 10])}
    steps = {"per": rng.choice(["", *vocabulary.STEPS]), "every": rng.choice([0, 1, 3])}
    return (
        effect | {"amount": rng.choice([-1000, -1, 0, 2, 1000])} | ({} if operation == "multiply" else steps)
    )


@pytest.mark.parametrize("seed", range(60))
def test_any_effects_give_a_sheet_that_prints(book, seed):
    rng = Random(seed)
    rules = [changed_rule(rule, effects=[any_effect(book, rng) for _ in range(8)]).values for rule in RULES]
    data = read(book, lamplighter(personal=rules, play={"active": {SPELL.key: 2}}))
    sheet = compute_sheet(book, data)
    assert "Lamplighter" in text_sheet(book, data, sheet)
    assert stat_block(book, data, sheet) and paper_sheet(book, data, sheet) and written(book, data)
