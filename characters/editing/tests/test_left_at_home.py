"""What is left at home takes no part in the sheet, and new gear is not packed there."""

import pytest

from characters.editing import rerolls
from characters.editing.tests.pages import generated, saved, sheet_now
from characters.tests.factories import CharacterFactory
from inventory.goods.gear import Gear

HOME = Gear(type="stash-at-home", name="Home")


def test_a_weapon_at_home_is_no_attack(book, owner):
    items = [HOME, Gear(type="dagger", name="Spare", inside=0), Gear(type="club", name="Club")]
    sheet = sheet_now(book, CharacterFactory(owner=owner, items=items))
    assert {attack.item for attack in sheet.attacks} == {"Club", "Unarmed strike"}


@pytest.mark.parametrize("container", [HOME, Gear(type="bag-of-holding-type-i", name="Torn bag", hp=0)])
def test_rerolled_gear_is_carried(book, owner, container):
    data = saved(generated(book, owner, "fighter", 3))
    data.loadout.items.append(container)
    items = rerolls.reroll(book, data, part="gear", seed=1).loadout.items
    assert container.name in {gear.name for gear in items}
    assert container.name not in {items[gear.inside].name for gear in items if gear.inside is not None}
