"""Saved characters for tests. Their builds are written out, so their numbers follow from the SRD alone."""

import factory

from characters.models import Character
from characters.rules.build import Build, CharacterData, Level
from characters.storage import database
from inventory.goods.gear import Coins, Gear, Loadout


def fighter_gear():
    return [
        Gear(type="longsword", name="Longsword", slot="main-hand"),
        Gear(type="scale-mail", name="Scale mail", slot="chestpiece"),
        Gear(type="breastplate", name="Breastplate"),
    ]


class CharacterFactory(factory.Factory):
    """By default a human fighter 1 with AC 16: 10, +2 for Dexterity, +4 for scale mail."""

    class Meta:
        model = Character

    owner = factory.SubFactory("rpgsite.tests.factories.UserFactory")
    name = "Brunna"
    race = "human"
    classes = ("fighter",)  # one for each level
    scores = {"str": 18, "dex": 14, "con": 14, "int": 10, "wis": 10, "cha": 10}
    items = factory.LazyFunction(fighter_gear)
    spells = factory.LazyFunction(dict)
    gp = 100

    @classmethod
    def _create(cls, model_class, *, owner, name, race, classes, scores, items, spells, gp):
        levels = [Level(key, 4) for key in classes]
        build = Build(
            name=name, gender="female", race=race, base_scores=dict(scores), levels=levels, spells=spells
        )
        return database.save_new(owner, CharacterData(build, Loadout(items, Coins(gp=gp))))
