from inventory.goods.pricing import value_cp
from inventory.tests.holders import gear

BAG_OF_HOLDING = "bag-of-holding-type-i"


def stow(holder, name, container, **data):
    return holder.post("stow", name, container=holder[container].id if container else "", **data)


def test_in_8_a_bag_of_holding_weighs_the_same_full_and_holds_250_lb(holder, catalogue):
    goods = gear("custom", name="Ore", weight_lb=200, price_cp=100_00)
    brunna = holder(gear(BAG_OF_HOLDING, name="Bag"), goods, gear("torch", quantity=51))
    stow(brunna, "Ore", "Bag")
    assert "Bag holds 250 lb, and that would make 251 lb" in stow(brunna, "Torch", "Bag").message
    brunna.post("use", "Torch", quantity=51)
    assert brunna.weight == 15
    assert sum(value_cp(item, catalogue) for item in brunna.loadout.items) == 2600_00


def test_a_container_never_ends_up_inside_itself(holder):
    brunna = holder("backpack", gear("sack", inside=0))
    for container in ("Backpack", "Sack"):
        assert "cannot go inside itself" in stow(brunna, "Backpack", container).message


def test_the_outer_container_must_have_room_too(holder):
    brunna = holder("backpack", gear("sack", inside=0), gear("torch", quantity=59, inside=0), "dagger")
    assert "Backpack holds 60 lb" in stow(brunna, "Dagger", "Sack").message


def test_what_is_left_at_home_weighs_nothing_until_it_is_fetched(holder):
    brunna = holder("stash-at-home", gear("full-plate", slot="chestpiece"), capacity_lb=40)
    stow(brunna, "Full plate", "Stash at home")
    assert (brunna.weight, brunna.slots) == (0, {})
    assert "can carry at most 40 lb" in stow(brunna, "Full plate", None).message
    assert "can carry at most 40 lb" in brunna.post("equip", "Full plate").message


def test_part_of_a_stack_goes_into_one_of_a_stack_of_sacks_and_comes_back(holder):
    brunna = holder(gear("sack", quantity=2), gear("torch", quantity=5))
    stow(brunna, "Torch", "Sack", quantity=2)
    assert brunna.stacks == {"Sack": 1, "Torch": 3, "Torch 2": 2, "Sack 2": 1}
    assert brunna["Torch 2"].container.name == "Sack 2"
    stow(brunna, "Torch 2", None)
    assert brunna.stacks["Torch"] == 5


def test_a_removed_container_leaves_its_contents(holder):
    brunna = holder("backpack", gear("sack", inside=0), gear("dagger", inside=1))
    brunna.post("remove", "Sack", accept="sure")
    assert brunna["Dagger"].container.name == "Backpack"


def test_only_a_container_holds_things(holder):
    assert "cannot hold anything" in stow(holder("dagger", "torch"), "Torch", "Dagger").message
