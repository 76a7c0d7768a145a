"""Rerolling one part: the preview, applying it, and what a gear reroll may never do."""

from html import escape
from unittest.mock import Mock

import pytest

from characters.editing.differences import choice_changes
from characters.editing.rerolls import reroll
from characters.editing.tests.pages import generated, page_of, saved
from characters.generator.generate import generate
from characters.generator.request import Request
from characters.storage import database
from inventory.goods.crafting import new_gear
from inventory.goods.gear import Coins
from inventory.goods.pricing import wealth_cp
from inventory.services import pack_care
from inventory.services.action import act


def parts(data):
    build = data.build
    return {
        "scores": build.base_scores,
        "looks": build.appearance,
        "skills": [level.skill_points for level in build.levels],
        "feats": [level.feats for level in build.levels],
        "spells": build.spells,
        "gear": data.loadout,
    }


@pytest.mark.parametrize("part", ["scores", "looks", "skills", "feats", "spells", "gear"])
def test_what_was_previewed_is_applied_and_the_other_parts_stay(owner_client, owner, book, part, monkeypatch):
    monkeypatch.setattr("characters.editing.views.proposals.Random", lambda: Mock(randrange=lambda most: 7))
    wizard = generated(book, owner, "wizard", 9, wealth="pc")
    before = saved(wizard)
    page = page_of(owner_client, wizard, f"reroll/{part}/")
    assert saved(wizard) == before
    page.send()
    after = saved(wizard)
    assert [name for name, value in parts(after).items() if value != parts(before)[name]] == [part]
    changes = choice_changes(book, before, after)
    assert [each.label for each in changes] == [each.label for each in page.response.context["changes"]]
    assert all(escape(line) in page.text for each in changes for line in each.before + each.after)


def test_rolling_again_offers_something_else(owner_client, owner, book):
    fighter = generated(book, owner, "fighter", 10, wealth="pc")
    assert len({page_of(owner_client, fighter, "reroll/gear/").values["digest"][0] for _ in range(2)}) == 2


def test_a_preview_is_refused_once_what_it_replaces_has_changed(owner_client, owner, book):
    fighter = generated(book, owner, "fighter", 3)
    page = page_of(owner_client, fighter, "reroll/gear/")
    act(
        owner, [(fighter.inventory_id, "manage")], lambda pack: pack_care.rename(pack, pack.items[0], "Biter")
    )
    before = saved(fighter)
    again = page.send()
    assert (again.status, saved(fighter)) == (409, before)
    again.send()
    assert "Rerolled the gear" in fighter.inventory.ledger.latest("id").text


def test_rerolled_spells_keep_the_marks_on_the_right_entries(owner, book):
    cleric = generated(book, owner, "cleric", 9)
    database.change(cleric, lambda data: data.play.prepared_cast.update(cleric=list(range(0, 26, 2))))
    before = saved(cleric)
    after = reroll(book, before, "spells", 3)
    was, now = (
        {data.build.spells["cleric"].prepared[index] for index in data.play.prepared_cast["cleric"]}
        for data in (before, after)
    )
    assert now == was & set(after.build.spells["cleric"].prepared)


def test_what_the_player_added_or_packed_stays_in_its_container(owner_client, owner, book):
    fighter = generated(book, owner, "fighter", 4)
    packed = []

    def pack_up(pack):
        bag = next(item for item in pack.items if item.type == "backpack")
        loose = [item for item in pack.items if not (item.slot or item.container or item is bag)]
        light = min(loose, key=lambda item: pack.type_of(item).weight_lb)
        pack_care.add_item(pack, new_gear(book.catalogue, "spyglass"))
        for item in (light, pack.items[-1]):
            pack_care.stow(pack, item, bag)
            packed.append((item.name, bag.id))

    act(owner, [(fighter.inventory_id, "manage")], pack_up)
    page_of(owner_client, fighter, "reroll/gear/").send()
    items = saved(fighter).loadout.items
    inside = {(gear.name, items[gear.inside].id) for gear in items if gear.inside is not None}
    assert set(packed) <= inside
    line = fighter.inventory.ledger.latest("id")
    assert line.text.startswith("Rerolled the gear.")
    assert line.balance_cp == saved(fighter).loadout.purse.total_cp


@pytest.mark.parametrize("class_key", ["wizard", "fighter", "monk"])
@pytest.mark.parametrize("coins", [0, 3, 40, 5000])
def test_no_wealth_comes_from_rerolling_after_the_gear_has_gone(book, class_key, coins):
    for seed in range(4):
        data = generate(book, Request(character_class=class_key, level=8, seed=seed, wealth="pc"))
        data.loadout.items = [gear for gear in data.loadout.items[:seed] if gear.inside is None]
        data.loadout.purse = Coins(gp=coins)
        rerolled = reroll(book, data, "gear", seed)
        assert wealth_cp(rerolled.loadout, book.catalogue) <= wealth_cp(data.loadout, book.catalogue)
