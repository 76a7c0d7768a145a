"""What an unidentified item does on a sheet, and what it keeps to itself."""

from dataclasses import replace

import pytest

from characters.rules.compute import compute_sheet
from characters.tests.sample_files import minimal, read, written
from inventory.goods import hands, qualities
from inventory.goods.crafting import new_gear, takes_ability
from inventory.goods.pricing import value_cp
from inventory.goods.unidentified import conceal, is_magic, true_item


def wearing(book, *items):
    data = read(book, minimal())
    data.loadout.items = list(items)
    return data


def in_use(gear, catalogue):
    return replace(gear, slot=next(iter(hands.slots_for(gear, catalogue)), None))


def every_magic_item(catalogue):
    items = [new_gear(catalogue, row.key) for row in catalogue.types.values() if row.magic]
    for ability in catalogue.abilities.values():
        rows = (
            catalogue.types[key] for key in ("longsword", "mace-heavy", "longbow", "chainmail", "buckler")
        )
        if not ability.mundane and (row := next((row for row in rows if takes_ability(row, ability)), None)):
            items.append(new_gear(catalogue, row.key, enhancement=1, abilities=[ability.key]))
    return [in_use(gear, catalogue) for gear in items if gear.type not in ("potion", "scroll", "wand")]


def numbers(sheet):
    stats = [sheet.ac, sheet.fort, sheet.ref, sheet.will, sheet.hp, sheet.speed, *sheet.scores.values()]
    attacks = [(each.bonuses, each.damage, each.threat, len(each.extra_damage)) for each in sheet.attacks]
    return [stat.total for stat in stats], attacks, sheet.load.weight_lb, sheet.check_penalty.total


def test_a_wielded_sword_works_under_its_plain_name_and_one_in_the_pack_looks_plain(book):
    sword = new_gear(book.catalogue, "longsword", enhancement=2, abilities=["flaming", "keen"])
    hidden = conceal(sword, book.catalogue)
    wielded = compute_sheet(book, wearing(book, replace(hidden, slot="main-hand"))).attacks[0]
    assert (wielded.item, wielded.threat, wielded.extra_damage) == ("Fine longsword", 17, ["1d6"])
    assert [(part.source, part.value) for part in wielded.attack.parts if part.type == "enhancement"] == [
        ("Fine longsword", 2)
    ]
    packed = compute_sheet(book, wearing(book, hidden)).attacks[0]
    assert (packed.threat, packed.extra_damage) == (19, [])
    assert packed.attack.total == wielded.attack.total - 1


@pytest.mark.slow
def test_every_shipped_magic_item_works_and_is_named_nowhere_in_the_file_or_the_sheet(book):
    catalogue, bare = book.catalogue, str(written(book, wearing(book))).lower()
    leaks = []
    for gear in every_magic_item(catalogue):
        hidden = conceal(gear, catalogue)
        assert true_item(hidden) == gear
        assert not is_magic(hidden, catalogue) and value_cp(hidden, catalogue) == 0
        assert hands.slots_for(hidden, catalogue) == hands.slots_for(gear, catalogue)
        data = wearing(book, hidden)
        assert numbers(compute_sheet(book, data)) == numbers(compute_sheet(book, wearing(book, gear))), gear
        told = str(written(book, data)).lower()
        names = [gear.name, *(row.name for row in qualities.ability_rows(gear, catalogue) if not row.mundane)]
        names += [gear.type] * catalogue.type_of(gear.type).magic
        leaks += [name for name in map(str.lower, names) if name in told and name not in bare]
    assert leaks == []


def test_what_is_not_magic_is_left_as_it_is(book):
    for gear in (
        new_gear(book.catalogue, "longsword", masterwork=True, material="cold-iron"),
        new_gear(book.catalogue, "chainmail", abilities=["armor-spikes"]),
        new_gear(book.catalogue, "mithral-shirt"),
    ):
        assert conceal(gear, book.catalogue) is gear
