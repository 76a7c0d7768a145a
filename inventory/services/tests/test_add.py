"""Creating items, adding loot, and the rules for whatever comes in."""

import pytest

from inventory.goods.pricing import price_cp
from inventory.tests.holders import gear


@pytest.mark.parametrize(
    ("kind", "slot", "shown"),
    [
        ("custom-weapon", "main-hand", "Attack value 3"),
        ("custom-helmet", "helmet", "Defense 3"),
        ("custom-chestpiece", "chestpiece", "Defense 3"),
    ],
)
def test_a_created_item_lands_in_the_pack_for_free_and_equips(holder, kind, slot, shown):
    brunna = holder("torch", gp=5)
    assert shown in brunna.post("create", type=kind, name=" Old  Faithful ", value=3).text
    assert (list(brunna.stacks), brunna.purse.gp, brunna.slots) == (["Torch", "Old Faithful"], 5, {})
    brunna.post("equip", "Old Faithful")
    assert brunna.slots == {slot: "Old Faithful"}


def test_anything_else_needs_only_a_name(holder):
    brunna = holder()
    brunna.post("create", type="custom", name="Map")
    brunna.post("create", type="custom", name="Idol", price="12 gp 5 sp", weight_lb="2.5", max_hp=7)
    assert brunna["Map"].type == "custom"
    assert (brunna["Idol"].price_cp, brunna["Idol"].max_hp, brunna.weight) == (1250, 7, 2.5)


def test_a_taken_name_is_refused_in_any_case_and_one_click_takes_a_free_one(holder):
    brunna = holder(gear("custom", name="Épée"))
    reply = brunna.post("create", type="custom", name="ÉPÉE")
    assert (reply.status_code, brunna.stacks) == (409, {"Épée": 1})
    assert "Use the name ÉPÉE 2" in reply.message
    brunna.post("create", type="custom", name="ÉPÉE", accept="rename")
    assert brunna.stacks == {"Épée": 1, "ÉPÉE 2": 1}


def test_loot_joins_a_stack_that_is_alike(holder):
    brunna = holder(gear("arrows", quantity=5, generated=True), gear("torch", size="small"))
    brunna.post("add-loot", type="arrows")
    brunna.post("add-loot", type="torch", quantity=2)
    assert brunna.stacks == {"Arrows": 25, "Torch": 3}
    assert not brunna["Arrows"].generated


@pytest.mark.parametrize("made", [{"hp": 1}, {"notes": "Father’s"}, {"size": "small"}, {"slot": "main-hand"}])
def test_loot_does_not_join_an_item_that_differs(holder, made):
    brunna = holder(gear("longsword", **made))
    assert "Use the name Longsword 2" in brunna.post("add-loot", type="longsword").message


def test_loot_can_be_magic_but_not_against_the_rules(holder, catalogue):
    brunna = holder()
    assert brunna.post("add-loot", type="longsword", abilities=["flaming"]).status_code == 422
    brunna.post("add-loot", type="longsword", enhancement=1, abilities=["flaming"])
    assert price_cp(brunna["+1 flaming longsword"], catalogue) == 8315_00


def test_the_item_limit_holds_but_a_stack_can_grow(holder):
    brunna = holder("torch", "dagger", max_items=2)
    assert "at most 2 items" in brunna.post("add-loot", type="bedroll").message
    assert brunna.post("add-loot", type="torch").status_code == 200
    assert "at most 2 items" in brunna.post("split", "Torch", quantity=1).message
    assert brunna.stacks == {"Torch": 2, "Dagger": 1}


def test_the_carrying_capacity_holds_to_the_pound(holder):
    brunna = holder(gear("torch", quantity=9), capacity_lb=10)
    assert brunna.post("add-loot", type="torch").status_code == 200
    assert (
        "would make 11 lb, and Brunna can carry at most 10 lb"
        in brunna.post("add-loot", type="torch").message
    )
    assert brunna.stacks == {"Torch": 10}


def test_someone_already_overloaded_can_take_what_weighs_nothing(holder):
    assert holder("full-plate", capacity_lb=10).post("add-loot", type="gem-10").status_code == 200


def test_the_catalogue_is_searched_by_words_in_any_order(holder):
    brunna = holder()
    page = brunna.client.get(f"{brunna.url}loot/", {"q": "SILK rope"})
    assert [find.type.key for find in page.context["page"]] == ["rope-silk"]
    assert "Enhancement" in brunna.client.get(f"{brunna.url}loot/", {"type": "longsword"}).text
