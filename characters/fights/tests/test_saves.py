"""Spells that are nothing but a save, spells for one creature type, and massive damage."""

import pytest

from characters.fights.tests.table import foe, text_of
from characters.fights.tests.test_shipped_monsters import cast, caster
from characters.generator.monsters import make_monster
from characters.models import Member
from characters.rules.build import CustomModifier
from characters.rules.playing.targeting import types_targeted
from characters.sheet.tests.casters import do, saved


@pytest.fixture
def cast_at(table, dice, ann):
    """Mira is a wizard 5 with Intelligence 16."""

    def at(spell, target):
        mira = saved(ann.owner, "wizard 5", int=16, prepared=[spell])
        Member.objects.create(party=table.party, character=mira)
        table.add(target)
        table.start(Mira=90)
        do(mira, "spells", key=f"cast wizard 0 {spell}", target=table.rows[target.build.name].id)
        return mira

    return at


@pytest.mark.parametrize(("die", "effects"), [(13, {"spell:charm-person": 5 * 600}), (14, {})])
def test_a_charm_is_one_tap_and_lasts_an_hour_a_level(table, dice, cast_at, ann_client, die, effects):
    mira = cast_at("charm-person", foe())
    assert "Charm person for 5 hours; Will DC 14 negates" in text_of(table.client.get(table.url))
    table.next()  # which clears the attacks that missed, and no spell
    dice[20] = die
    table.post("do/ticked", blow=table.blow)
    assert table.effects("Grask") == effects
    page = text_of(ann_client.get(mira.get_absolute_url()))
    assert f"d20 ({die})" not in page
    assert "Apply to me" not in page


def test_a_command_lasts_a_round_and_fells_only_one_that_is_told_to_fall(table, dice):
    table.add(caster("cleric", "command"))
    table.start(Hex=90)
    assert "failed" in cast(table, "cleric", "command", "Ann")
    assert table.effects("Ann") == {"spell:command": 1}
    table.undo()
    table.tick("Ann", blow=table.blow, **{f"case-{table.blow}": "told to fall"})
    assert table.effects("Ann") == {"spell:command": 1, "prone": None}


def test_spell_resistance_comes_before_the_save(table, cast_at):
    cast_at("charm-person", foe("Monk", ["monk"] * 13, items=[]))
    table.post("do/ticked", blow=table.blow)
    assert "Spell resistance 23: d20 (10) + 5 = 15, unaffected" in table.said


def test_hold_person_does_nothing_to_an_ogre_and_a_tick_picks_another(table, cast_at, book):
    cast_at("hold-person", make_monster(book, "ogre", seed=1, name="Ogre"))
    table.post("do/ticked", blow=table.blow)
    assert "only on the humanoid type, and this is of the giant type" in table.said
    assert table.effects("Ogre") == {}
    table.undo()
    table.tick("Ann", blow=table.blow)
    assert list(table.effects("Ann").values()) == [5]


@pytest.mark.parametrize(
    ("spell", "types"),
    [
        ("daze", ("humanoid",)),
        ("animal-trance", ("animal", "magical-beast")),
        ("halt-undead", ("undead",)),
        ("entangle", ()),
        ("hold-monster", ()),
    ],
)
def test_a_spells_target_names_its_types(book, spell, types):
    assert types_targeted(book, book.spells[spell]) == types


@pytest.mark.parametrize(
    ("name", "points", "warned"),
    [("Tough", 49, False), ("Tough", 50, True), ("Grask", 60, False), ("Zombie", 50, False)],
)
def test_fifty_points_call_for_a_save_from_the_living(table, book, name, points, warned):
    table.add(foe("Tough", hp=200), foe(), make_monster(book, "gray-render-zombie", seed=1, name="Zombie"))
    table.start()
    assert ("DC 15 Fortitude" in table.tick(name, do="damage", points=points)) == warned


@pytest.mark.parametrize(("more", "warned"), [(25, False), (50, True)])
def test_the_blows_of_a_full_attack_do_not_add_up_to_massive_damage(table, dice, more, warned):
    brute = foe("Brute", ["fighter"] * 6)
    brute.play.modifiers.append(CustomModifier("Huge", "damage", "untyped", more))
    table.add(brute, foe("Tough", hp=200))
    table.start()
    dice[20] = 18
    table.attack("Brute", "Tough")
    table.post("do/apply", blow=table.blow)
    assert table.lost("Tough") > 50
    assert ("Massive damage" in table.said) == warned
