from dataclasses import replace

import pytest

from characters.tests.factories import CharacterFactory
from inventory.goods.gear import Gear
from inventory.services.keepers import spell_source
from inventory.services.pack import Pack

pytestmark = pytest.mark.django_db

RIGHTS = ("view", "manage", "take", "award", "trade")


def wearing_the_breastplate(pack):
    sword, scale, breastplate = pack.loadout().items
    items = [sword, replace(scale, slot=None), replace(breastplate, slot="chestpiece")]
    return pack.keeper.bearer(replace(pack.loadout(), items=items))


def test_only_the_owner_has_rights_to_the_pack(owner, stranger):
    keeper = Pack(CharacterFactory(owner=owner).inventory).keeper
    assert all(keeper.may(owner, right) for right in RIGHTS)
    assert not any(keeper.may(stranger, right) for right in RIGHTS)


def test_a_character_can_carry_twice_its_heavy_load():
    bearer = Pack(CharacterFactory().inventory).bearer
    assert (bearer.load_limits, bearer.capacity_lb) == ((100, 200, 300), 600)
    assert bearer.attacks == {0: "+5, 1d8+4"}


def test_a_change_of_armor_is_put_in_words():
    pack = Pack(CharacterFactory().inventory)
    assert wearing_the_breastplate(pack).changes_since(pack.bearer)[0] == "AC 16 → 17."


def test_newly_equipped_gear_warns_of_a_missing_proficiency():
    pack = Pack(CharacterFactory(classes=["wizard"]).inventory)
    warnings = [
        line for line in wearing_the_breastplate(pack).changes_since(pack.bearer) if "proficient" in line
    ]
    assert len(warnings) == 1 and "Breastplate" in warnings[0]


@pytest.mark.parametrize(
    ("gear", "usable"),
    [
        ({"type": "dagger"}, True),
        ({"type": "longsword"}, False),
        ({"type": "leather"}, False),
        ({"type": "backpack"}, True),
        ({"type": "wand", "spell": "magic-missile"}, True),
        ({"type": "wand", "spell": "cure-light-wounds"}, False),
        ({"type": "potion", "spell": "cure-light-wounds"}, True),
    ],
)
def test_what_a_wizard_can_use(gear, usable):
    bearer = Pack(CharacterFactory(classes=["wizard"]).inventory).bearer
    assert bearer.can_use(Gear(name="Thing", **gear)) is usable


def test_the_inventory_is_offered_the_spells_that_fit_an_item():
    wands, scrolls = (dict(spell_source().spells(kind)) for kind in ("wand", "scroll"))
    assert "fireball" in wands and "wish" not in wands and "wish" in scrolls
    assert spell_source().item("wand", "fireball").caster_level == 5
