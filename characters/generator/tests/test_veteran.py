"""What a veteran looks for in a sample of characters."""

import pytest

from characters.tests.generated import RACES, make, picks_of, several

SEEDS = range(20)
MIDDLE_AGE = {
    "human": 35, "dwarf": 125, "elf": 175, "gnome": 100, "half-elf": 62, "half-orc": 30, "halfling": 50,
}  # fmt: skip


def sample(book, character_class, **more):
    return [make(book, character_class, 10, seed, wealth="pc", **more) for seed in SEEDS]


def share(facts):
    facts = list(facts)
    return sum(facts) / len(facts)


def test_wizards_who_may_learn_dispel_magic_know_it_and_still_differ(book):
    wizards = [
        data for data in sample(book, "wizard") if "abjuration" not in picks_of(data, "prohibited-schools")
    ]
    books = [frozenset(data.build.spells["wizard"].known) for data in wizards]
    assert share("dispel-magic" in known for known in books) >= 0.9
    assert len(set(books)) == len(books)


@pytest.mark.parametrize(
    ("character_class", "spell"),
    [
        ("bard", "dispel-magic"),
        ("sorcerer", "magic-missile"),
        ("cleric", "dispel-magic"),
        ("druid", "entangle"),
    ],
)
def test_every_caster_has_its_staples(book, character_class, spell):
    for seed in range(4):
        picks = make(book, character_class, 10, seed).build.spells[character_class]
        assert spell in (*picks.known, *(each.spell for each in picks.prepared))


@pytest.mark.parametrize("character_class", ["fighter", "ranger"])
def test_archers_carry_40_arrows_and_most_warriors_silver_or_cold_iron(book, character_class):
    packs = [data.loadout.items for data in sample(book, character_class)]
    archers = [items for items in packs if "bow" in items[0].type]
    assert (
        share(sum(gear.quantity for gear in items if gear.type == "arrows") >= 40 for items in archers) >= 0.9
    )
    assert (
        share(bool({"alchemical-silver", "cold-iron"} & {gear.material for gear in items}) for items in packs)
        >= 0.6
    )


@pytest.mark.parametrize("race", RACES)
def test_levels_add_years_but_never_reach_middle_age(book, race):
    young, old = (make(book, "wizard", level, race=race, wealth=0).build.appearance.age for level in (1, 20))
    assert young < old < MIDDLE_AGE[race]


def test_a_human_ages_about_half_a_year_a_level(book):
    for seed in range(3):
        young, old = (make(book, "rogue", level, seed, race="human", wealth=0).build for level in (1, 20))
        assert 8 <= old.appearance.age - young.appearance.age <= 11


def test_a_rich_bard_puts_charisma_first_and_keeps_its_saves_and_speed(book):
    for _, sheet in several(book, "bard", 20, seeds=10, wealth="pc"):
        assert (
            sum(part.value for part in sheet.scores["cha"].parts if part.origin == "item" and part.applies)
            >= 6
        )
        assert any(part.type == "resistance" and part.applies for part in sheet.will.parts)
        assert sheet.load.category == "light"


@pytest.mark.parametrize(
    ("character_class", "skills"),
    [
        ("cleric", ["concentration"]),
        ("druid", ["concentration", "handle-animal"]),
        ("paladin", ["ride"]),
        ("ranger", ["survival", "handle-animal"]),
        ("rogue", ["search", "disable-device"]),
    ],
)
def test_the_skills_that_features_rest_on_are_trained(book, character_class, skills):
    for _, sheet in several(book, character_class, 10, seeds=4):
        assert all(sheet.skills[key].ranks >= 3 for key in skills)


def test_nobody_dabbles_in_what_it_cannot_use_or_carries_a_single_javelin(book):
    for data, sheet in several(book, "fighter", 10, seeds=12):
        trained = {key for key, line in sheet.skills.items() if line.ranks}
        assert not trained & {"tumble", "open-lock", "disable-device", "use-magic-device", "spellcraft"}
        assert all(gear.quantity >= 3 for gear in data.loadout.items if gear.type in ("javelin", "dart"))


def test_a_rogue_buys_wands_only_if_it_can_work_them_half_the_time(book):
    rogues = list(several(book, "rogue", 10, seeds=12, wealth="pc"))
    able = [sheet.skills["use-magic-device"].stat.total >= 9 for _, sheet in rogues]
    packs = [{gear.type for gear in data.loadout.items} for data, _ in rogues]
    assert not any("scroll" in pack for pack in packs)
    assert not any("wand" in pack for pack, can in zip(packs, able, strict=True) if not can)
    assert share("wand" in pack for pack, can in zip(packs, able, strict=True) if can) >= 0.6


def test_a_strong_warrior_with_a_shield_takes_no_light_weapon(book):
    for seed in range(900, 940):
        data = make(book, "dwarven-defender", 8, seed, wealth=400_00)
        assert book.catalogue.types[data.loadout.items[0].type].effort != "light"
