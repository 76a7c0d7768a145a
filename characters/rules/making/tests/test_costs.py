"""Costs to create, against the figures that the SRD prints."""

import csv
from decimal import Decimal
from pathlib import Path
from random import Random
from statistics import mean

import pytest

from characters.rules.making import mundane
from characters.rules.making.costs import cost_to_create, spell_item_cost
from characters.rules.making.maker import creation_feat, needs_of
from characters.rules.making.recipes import recipes
from characters.rules.spell_items import spell_item
from inventory.goods import prerequisites, words
from inventory.goods.crafting import new_gear

with (Path(__file__).parent / "printed_costs.csv").open() as file:
    PRINTED = {row["item"]: (int(Decimal(row["gp"]) * 100), int(row["xp"])) for row in csv.DictReader(file)}

# Where the printed gold and XP cannot both come from the printed price: ours in gp and XP, and why.
DIFFERENCES = {
    "breastplate-of-command": (
        12_875,
        1_002,
        "The printed cost is that of an item of 21,600 gp, not 25,400.",
    ),
    "celestial-armor": (11_350, 884, "The printed cost is that of an item of 25,100 gp, not 22,400."),
    "frost-brand": (
        27_412.5,
        2_165,
        "The printed XP counts the sword as magic, and the gold fits neither way.",
    ),
    "javelin-of-lightning": (750, 60, "The printed XP is 1/25 of the cost instead of the price."),
    "maul-of-the-titans": (12_805, 1_000, "The printed XP is 1/25 of the cost, and the gold is 500 short."),
    "rod-of-rulership": (30_000, 2_400, "The printed cost is that of an item of 55,000 gp, not 60,000."),
    "screaming-bolt": (136.55, 10, "The printed gold is less than half the price."),
    "spined-shield": (2_875, 216, "The printed gold is less than half the price."),
}


def makeable(book):
    return [row for row in book.catalogue.types.values() if row.magic and row.prerequisites]


def test_every_printed_cost_is_ours_but_for_the_listed_differences(book):
    ours = {row.key: cost_to_create(row) for row in makeable(book) if row.key in PRINTED}
    assert ours.keys() == PRINTED.keys()
    differing = {
        key: (cost.cp / 100, cost.xp) for key, cost in ours.items() if (cost.cp, cost.xp) != PRINTED[key]
    }
    assert differing == {key: (gp, xp) for key, (gp, xp, _) in DIFFERENCES.items()}


def test_an_item_without_a_printed_cost_takes_half_its_price_and_a_25th_in_xp(book):
    rows = [row for row in makeable(book) if row.key not in PRINTED and row.key not in words.SPELL_ITEMS]
    assert len(rows) > 350
    mithral_full_plate = {"mithral-full-plate-of-speed": 10_500_00}
    for row in rows:
        cost, armor = cost_to_create(row), mithral_full_plate.get(row.key, 0)
        assert cost.cp == (row.price_cp - armor) / 2 + armor, row.key
        assert abs(cost.xp - (row.price_cp - armor) / 2500) <= 0.5, row.key
        assert cost.days - 1 < (row.price_cp - armor) / 1000_00 <= cost.days, row.key


def test_only_what_the_srd_gives_no_prerequisites_cannot_be_made(book):
    rows = [row for row in book.catalogue.types.values() if row.magic and not row.retired]
    assert [row.key for row in rows if not creation_feat(needs_of(row.prerequisites))] == [
        "everburning-torch",
        "talisman-of-the-sphere",
    ]
    abilities = [row for row in book.catalogue.abilities.values() if row.bonus or row.price_cp]
    assert all(row.mundane or row.retired or (row.caster_level and row.prerequisites) for row in abilities)


def test_prerequisites_name_rules_that_exist(book):
    tables = {"feat": book.feats, "spell": book.spells, "race": book.races, "feature": book.features}
    tables |= {"class-level": book.classes, "skill-ranks": book.skills}
    rows = [*book.catalogue.types.values(), *book.catalogue.abilities.values()]
    ways = [way for row in rows for need in needs_of(row.prerequisites) for way in need if way.kind in tables]
    unknown = {key for way in ways for key in way.subject.split("|") if key not in tables[way.kind]}
    assert not unknown
    assert all(row.craft_skill in book.skills for row in book.catalogue.types.values() if row.craft_skill)


@pytest.mark.parametrize(
    ("kind", "spell", "class_key", "gp", "xp", "days"),
    [
        ("scroll", "light", "wizard", 6.25, 1, 1),
        ("scroll", "fireball", "wizard", 187.5, 15, 1),
        ("scroll", "fireball", "sorcerer", 225, 18, 1),
        ("scroll", "haste", "bard", 262.5, 21, 1),
        ("scroll", "meteor-swarm", "wizard", 1_912.5, 153, 4),
        ("scroll", "wish", "wizard", 1_912.5, 153 + 5_000, 4),
        ("potion", "cure-light-wounds", "cleric", 25, 2, 1),
        ("potion", "cure-light-wounds", "paladin", 50, 4, 1),
        ("potion", "haste", "bard", 525, 42, 1),
        ("wand", "light", "wizard", 187.5, 15, 1),
        ("wand", "fireball", "wizard", 5_625, 450, 12),
        ("wand", "dimension-door", "bard", 15_000, 1_200, 30),
        ("wand", "stoneskin", "wizard", 10_500 + 50 * 250, 840, 21),
    ],
)
def test_spell_items_cost_what_the_tables_say(book, kind, spell, class_key, gp, xp, days):
    cost = spell_item_cost(book, spell_item(book, kind, spell, class_key=class_key))
    assert (cost.cp / 100, cost.xp, cost.days) == (gp, xp, days)


def test_each_of_the_feats_has_its_list(book):
    assert {key for key, row in book.feats.items() if "item-creation" in row.categories} <= recipes(
        book
    ).keys()


def test_prerequisites_are_read_as_people_type_them():
    typed = ["Spell: Cure Light Wounds or Wish", "caster level: 9", "feat:x or skill-ranks:Climb:5"]
    assert prerequisites.read_all(typed) == [
        [("spell", "cure-light-wounds|wish", 0)],
        [("caster-level", "", 9)],
        [("feat", "x", 0), ("skill-ranks", "climb", 5)],
    ]
    for bad in ("fireball", "spell:", "skill-ranks:climb", "caster-level:high"):
        with pytest.raises(ValueError, match=bad):
            prerequisites.read_all([bad])


@pytest.mark.parametrize(
    ("key", "made", "pieces"),
    [
        ("longsword", {}, [(15_00, 5_00, 15)]),
        ("longsword", {"masterwork": True}, [(15_00, 5_00, 15), (300_00, 100_00, 20)]),
        ("full-plate", {}, [(1500_00, 500_00, 18)]),
        ("longbow-composite", {"strength_rating": 2}, [(300_00, 100_00, 19)]),
        ("sunrod", {"quantity": 3}, [(6_00, 2_00, 25)]),
    ],
)
def test_craft_takes_a_third_of_the_price_at_the_tables_dc(book, key, made, pieces):
    job = mundane.making(new_gear(book.catalogue, key, **made), book.catalogue)
    assert [(each.price_cp, each.materials_cp, each.dc) for each in job.pieces] == pieces


def test_mending_takes_a_fifth_of_the_price_without_its_magic(book):
    for sword in (
        new_gear(book.catalogue, "longsword", enhancement=3),
        new_gear(book.catalogue, "flame-tongue"),
    ):
        job = mundane.mending(sword, book)
        assert (job.skill, job.materials_cp) == ("craft-weaponsmithing", 315_00 / 5)
    assert mundane.mending(new_gear(book.catalogue, "ring-of-protection-1"), book) is None


def test_weekly_checks_make_progress_stall_or_ruin():
    job = mundane.Job("craft", (mundane.Piece(45_00, 15_00, 15),))  # 450 sp
    # Nothing, half the materials, 15 × 15, and 30 × 15: twice what was left, so half a week.
    assert mundane.work(job, iter([11, 10, 15, 30]).__next__, 7_50) == mundane.Work(25, 1, 7_50, True)
    assert mundane.work(job, iter([11, 10]).__next__, 7_49) == mundane.Work(14, 0, 0, False)


def test_the_estimate_counts_the_bad_weeks_that_come_with_each_good_one():
    job = mundane.Job("craft", (mundane.Piece(60_00, 60_00, 20),))
    # At +1, two faces succeed. The two good weeks come with 18 bad ones, of which 14 cost 30 gp.
    assert mundane.likely(job, 1) == (7 + 4 + 18 * 7, 60_00 + 14 * 30_00)
    assert mundane.likely(job, -1) is None


@pytest.mark.parametrize("bonus", [1, 6, 12, 25])
def test_the_estimate_is_near_the_average_of_rolled_work(book, bonus):
    dice, job = (
        Random(1),
        mundane.making(new_gear(book.catalogue, "longsword", masterwork=True), book.catalogue),
    )
    works = [mundane.work(job, lambda: dice.randint(1, 20) + bonus, 10**9) for _ in range(200)]
    days, cost_cp = mundane.likely(job, bonus)
    assert days == pytest.approx(mean(each.days for each in works), rel=0.15)
    assert cost_cp == pytest.approx(job.materials_cp + mean(each.ruined_cp for each in works), rel=0.15)
