"""Monsters' own abilities, on the fight's page."""

import pytest

from characters.fights.tests.table import foe, text_of
from characters.generator.monsters import make_monster
from characters.models import SpecialAbility
from characters.storage.rulebook import current_rulebook


@pytest.fixture
def against(table, dice):
    def start(**ability):
        SpecialAbility.objects.create(pk="creature/ogre/ability/odd", creature_id="ogre", **ability)
        table.add(make_monster(current_rulebook(), "ogre", seed=1, name="It"), foe("Grask"))
        table.start(It=30, Grask=20, Ann=10)
        return table

    return start


def use(table, name):
    sheet = table.client.get(table.url).context["tracker"].opened.sheet
    key = next(power.key for power in sheet.features if power.name == name)
    assert f'value="{key}"' in text_of(table.client.get(table.url))
    table.post(f"as/{table.rows['It'].id}/play/uses", key=key)


def test_regeneration_comes_at_the_start_of_the_turn_and_not_for_fire(against):
    table = against(kind="regeneration", amount=5, overcome_by="fire or acid")
    table.tick("It", do="damage", points=12)
    table.tick("It", do="damage", points="4 fire")
    seen = [(table.next(), table.rows["It"].summary.nonlethal) for _ in range(3)]
    assert (seen, table.lost("It")) == ([("Grask", 12), ("Ann", 12), ("It", 7)], 4)


def test_a_breath_is_saved_against_and_recharges(against, dice):
    table = against(kind="breath-weapon", area="15-ft. cone", inflicts=["4d6 cold"])
    dice[4] = 2
    use(table, "Breath weapon")
    table.tick("Grask", blow=table.blow)
    assert table.lost("Grask") == 12
    left = [(table.next(), *table.effects("It").values()) for _ in range(6)]
    assert left[2::3] == [("It", 1), ("It",)]


def test_poison_damages_an_ability(against):
    table = against(kind="poison", inflicts=["2d6 con"], later=["1d6 str"], dc_bonus=5)
    use(table, "Poison")
    table.tick("Grask", blow=table.blow)
    assert table.rows["Grask"].character.play["ability_damage"] == {"con": 6}
