import pytest

from inventory.tests.holders import gear


def test_a_taken_slot_sends_the_old_item_to_the_pack(holder):
    brunna = holder(gear("scale-mail", slot="chestpiece"), "breastplate")
    assert brunna.post("equip", "Breastplate").message == "Equipped Breastplate; Scale mail went to the pack."
    assert brunna.slots == {"chestpiece": "Breastplate"}
    assert brunna.post("unequip", "Breastplate").message == "Unequipped Breastplate."
    assert (brunna.slots, brunna.stacks) == ({}, {"Scale mail": 1, "Breastplate": 1})


def test_two_hands_and_the_off_hand_push_each_other_out(holder):
    brunna = holder(gear("longsword", slot="main-hand"), gear("dagger", slot="off-hand"), "greatsword")
    assert "Longsword and Dagger went to the pack" in brunna.post("equip", "Greatsword").message
    assert brunna.slots == {"main-hand": "Greatsword"}
    brunna.post("equip", "Dagger", slot="off-hand")
    assert brunna.slots == {"off-hand": "Dagger"}


@pytest.mark.parametrize("order", [("Buckler", "Greatsword"), ("Greatsword", "Buckler")])
def test_a_buckler_and_a_two_handed_weapon_go_together(holder, order):
    brunna = holder("buckler", "greatsword")
    for name in order:
        brunna.post("equip", name)
    assert brunna.slots == {"main-hand": "Greatsword", "off-hand": "Buckler"}


def test_a_two_handed_grip_lasts_until_the_off_hand_is_filled(holder):
    brunna = holder(
        gear("longsword", slot="main-hand"), gear("shield-heavy-steel", name="Shield", slot="off-hand")
    )
    assert brunna.post("grip", "Longsword", hands=2).message.endswith("two hands; Shield went to the pack.")
    assert brunna["Longsword"].two_handed
    assert "Longsword is now held in one hand." in brunna.post("equip", "Shield").message
    assert brunna.slots == {"main-hand": "Longsword", "off-hand": "Shield"}
    assert not brunna["Longsword"].two_handed


def test_a_light_weapon_has_no_grip_to_switch(holder):
    assert holder(gear("dagger", slot="main-hand")).post("grip", "Dagger", hands=2).status_code == 409


def test_rings_take_a_free_finger_or_the_chosen_one(holder):
    brunna = holder(*(gear("ring-of-protection-1", name=name) for name in "ABC"))
    brunna.post("equip", "A")
    brunna.post("equip", "B")
    assert brunna.slots == {"ring-1": "A", "ring-2": "B"}
    brunna.post("equip", "C", slot="ring-2")
    assert brunna.slots == {"ring-1": "A", "ring-2": "C"}


def test_any_number_of_slotless_items_can_be_equipped(holder, catalogue):
    keys = [key for key, row in catalogue.types.items() if row.worn_at == "slotless"][:3]
    brunna = holder(*keys)
    for name in brunna.stacks:
        brunna.post("equip", name)
    assert [item.slot for item in brunna.loadout.items] == ["slotless"] * 3


def test_one_of_a_stack_is_split_off_and_joins_it_again(holder):
    brunna = holder(gear("dagger", quantity=3))
    assert brunna.post("equip", "Dagger").message == "Split 1 off Dagger as Dagger 2. Equipped Dagger 2."
    assert brunna.stacks == {"Dagger": 2, "Dagger 2": 1}
    assert "Dagger 2 joined Dagger." in brunna.post("unequip", "Dagger 2").message
    assert brunna.stacks == {"Dagger": 3}


def test_a_small_greatsword_is_one_handed_for_a_medium_wielder(holder):
    brunna = holder(gear("greatsword", size="small"), gear("dagger", slot="off-hand"))
    brunna.post("equip", "Greatsword")
    assert brunna.slots == {"main-hand": "Greatsword", "off-hand": "Dagger"}


@pytest.mark.parametrize(
    ("key", "made", "slot", "cause"),
    [
        ("breastplate", {"size": "small"}, "", "does not fit"),
        ("greatsword", {"size": "large"}, "", "cannot be wielded"),
        ("greatsword", {}, "off-hand", "both hands"),
        ("longsword", {"hp": 0}, "", "broken"),
        ("longsword", {}, "feet", "does not go there"),
        ("longsword", {"slot": "main-hand"}, "", "already equipped"),
        ("bedroll", {}, "", "not something to wear"),
    ],
)
def test_what_cannot_be_equipped_says_why(holder, key, made, slot, cause):
    brunna = holder(gear(key, name="It", **made))
    before = brunna.loadout
    reply = brunna.post("equip", "It", slot=slot)
    assert (reply.status_code, brunna.loadout) == (409, before)
    assert cause in reply.message


def test_nobody_equips_things_in_a_stash(holder):
    assert "Only a character" in holder("dagger", kind="stash").post("equip", "Dagger").message


def test_unequipping_ignores_the_limits(holder):
    brunna = holder(gear("full-plate", slot="chestpiece"), "dagger", max_items=1, capacity_lb=1)
    assert brunna.post("unequip", "Full plate").status_code == 200
