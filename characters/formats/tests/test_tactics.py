from dataclasses import replace

import pytest

from characters.formats.stat_block import stat_block
from characters.generator.generate import generate
from characters.generator.request import Request
from characters.rules.book.people import People, Tactic
from characters.rules.build import Prepared
from characters.rules.compute import compute_sheet


def line(book, data):
    return dict(stat_block(book, data, compute_sheet(book, data)).rows)["Tactics"]


def member(book, character_class, plan, *spells, level=7):
    data = generate(
        book, Request(race="human", character_class=character_class, level=level, plan=plan, seed=1)
    )
    data.loadout.items[:] = [gear for gear in data.loadout.items if gear.slot]
    for gear in data.loadout.items:
        gear.inside = None
    if spells:
        data.build.spells[character_class].known += spells
        data.build.spells[character_class].prepared = [Prepared(key) for key in spells]
    return data


@pytest.fixture
def wizard(book):
    spells = ("mage-armor", "fireball", "magic-missile", "dispel-magic", "knock", "bulls-strength")
    data = member(book, "wizard", "blaster", *spells)
    data.build.levels[0].choices |= {"specialty": ["none"], "prohibited-schools": []}
    return data


def test_a_caster_shields_itself_and_opens_with_its_best_attack(book, wizard):
    assert (
        line(book, wizard) == "Before a fight, casts mage armor. Opens with fireball and then magic missile."
    )


def test_a_spell_that_is_spent_is_not_advised(book, wizard):
    wizard.play.prepared_cast["wizard"] = [0, 1]
    assert line(book, wizard) == "Opens with magic missile."


def test_a_fighting_priest_saves_a_short_spell_for_the_first_round(book):
    priest = member(book, "cleric", "battle priest", "divine-power", "shield-of-faith", "hold-person")
    assert line(book, priest).startswith(
        "Before a fight, casts shield of faith. Opens with divine power, and then attacks with its "
    )


def test_an_archer_shoots(book):
    assert line(book, member(book, "fighter", "archer")).startswith("Shoots from a distance with its ")


def test_a_feature_is_advised_while_it_has_uses(book):
    barbarian = member(book, "barbarian", "berserker", level=1)
    assert "Rages" in line(book, barbarian)
    barbarian.play.uses_spent["rage"] = 1
    assert "Rages" not in line(book, barbarian)


def test_a_site_writes_its_own_tactics(book):
    own = replace(book, people=People(tactics={"x": Tactic(key="x", name="Rolls clear", needs=("evasion",))}))
    assert line(own, member(book, "monk", "brawler")).endswith(". Rolls clear.")
    assert "Rolls clear" not in line(own, member(book, "fighter", "archer"))
