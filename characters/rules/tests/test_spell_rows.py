import pytest

from characters.rules.book.rulebook import domain_spells, group_options, spell_list
from characters.rules.book.words import OPPOSED
from characters.rules.build import PlayState
from characters.rules.levels.replay import standing_after
from characters.tests.builds import attack, main, sheet_of

# Counted from the SRD's lists, for spell levels 0 to 9. Two spells of the shared list are for wizards only.
LIST_LENGTHS = {
    "bard": [16, 26, 35, 30, 21, 16, 20, 0, 0, 0],
    "cleric": [12, 31, 32, 34, 23, 27, 26, 18, 17, 11],
    "druid": [13, 20, 26, 22, 17, 19, 18, 13, 11, 10],
    "paladin": [0, 16, 9, 11, 9, 0, 0, 0, 0, 0],
    "ranger": [0, 19, 12, 13, 7, 0, 0, 0, 0, 0],
    "sorcerer": [19, 42, 50, 45, 40, 43, 42, 35, 35, 24],
    "wizard": [19, 42, 50, 45, 41, 43, 43, 35, 35, 24],
}


def test_every_srd_spell_is_there_with_what_the_table_needs(book):
    assert len(book.spells) == 606
    for spell in book.spells.values():
        assert spell.levels or spell.domains, spell.key
        assert all([spell.summary, spell.components, spell.range, spell.target, spell.duration]), spell.key
        if not spell.range.startswith("Personal"):
            assert all([spell.saving_throw, spell.spell_resistance]), spell.key


@pytest.mark.parametrize("class_key", LIST_LENGTHS)
def test_each_class_list_has_the_srds_number_of_spells(book, class_key):
    assert [len(spells) for spells in spell_list(book, class_key)] == LIST_LENGTHS[class_key]


def test_a_spell_inherits_the_lines_that_its_description_leaves_out(book):
    spell = book.spells["cure-serious-wounds-mass"]
    assert (spell.name, spell.range) == ("Mass cure serious wounds", "Close (25 ft. + 5 ft./2 levels)")
    assert book.spells["summon-monster-v"].casting_time == "1 round"
    assert book.spells["hold-monster-mass"].duration == "1 round/level (D); see text"


def test_descriptors_are_plain_words(book):
    assert book.spells["protection-from-good"].descriptors == ("evil",)
    assert book.spells["dictum"].descriptors == ("lawful", "sonic")
    assert book.spells["summon-monster-ix"].descriptors == ()
    assert "language-dependent" in book.spells["enthrall"].descriptors
    feast = book.spells["heroes-feast"]
    assert (feast.subschool, feast.descriptors) == ("creation", ())


def test_only_read_magic_is_prepared_from_memory(book):
    assert [key for key, spell in book.spells.items() if spell.from_memory] == ["read-magic"]


def test_each_of_the_22_domains_has_one_spell_of_each_level(book):
    domains = group_options(book, "domains").values()
    assert len(domains) == 22
    assert sum(len(spell.domains) for spell in book.spells.values()) == 22 * 9
    for domain in domains:
        assert sorted(domain_spells(book, domain.key)) == list(range(1, 10)), domain.key


@pytest.mark.parametrize(
    ("domain", "alignment"), [("good", "good"), ("evil", "evil"), ("law", "lawful"), ("chaos", "chaotic")]
)
def test_an_alignment_domain_needs_that_alignment_and_has_no_opposed_spell(book, domain, alignment):
    feature = group_options(book, "domains")[domain]
    assert [(need.kind, need.subject) for need in feature.prerequisites] == [("alignment", alignment)]
    assert all(
        OPPOSED[alignment] not in spell.descriptors for spell in domain_spells(book, feature.key).values()
    )


def power(book, domain, level, **kwargs):
    sheet = sheet_of(book, f"cleric {level}", choices={"domains": [domain]}, **kwargs)
    return next(feature for feature in sheet.features if feature.key == f"domain-{domain}")


def test_domain_powers_follow_the_clerics_level_and_charisma(book):
    assert power(book, "death", 7).detail == "(death touch 7d6)"
    assert power(book, "strength", 7).detail == "(+7 Strength)"
    assert power(book, "luck", 7).uses.total == 1
    assert power(book, "travel", 7).uses.total == 7
    assert power(book, "fire", 7, cha=14).uses.total == 5


@pytest.mark.parametrize(("level", "wizard"), [(1, 1), (3, 1), (4, 2), (5, 2), (20, 10)])
def test_the_magic_domain_counts_half_the_level_and_at_least_1(book, level, wizard):
    assert power(book, "magic", level).detail == f"(devices as wizard {wizard})"


def test_domains_add_class_skills(book):
    has = standing_after(
        book, sheet_of(book, "cleric 1", choices={"domains": ["trickery", "knowledge"]}).build
    )
    assert all(has.is_class_skill(key) for key in ("bluff", "disguise", "hide", "knowledge-local"))
    assert not has.is_class_skill("survival")


def test_the_war_domain_gives_proficiency_and_focus_with_its_weapon(book):
    choices = {"domains": ["war", "sun"], "war-weapon": ["longsword"]}
    sheet = sheet_of(book, "cleric 1", main("longsword"), choices=choices)
    assert attack(sheet, "longsword").bonuses == [1]


def test_a_feat_of_strength_adds_the_clerics_level(book):
    play = PlayState(active={"feat-of-strength": 0})
    sheet = sheet_of(book, "cleric 7", choices={"domains": ["strength"]}, play=play, str=14)
    assert sheet.scores["str"].total == 21
