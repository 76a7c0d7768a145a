import pytest

from inventory.goods import qualities
from inventory.goods.owned import Owned
from inventory.goods.pricing import value_cp
from inventory.tests.holders import gear
from inventory.tests.traders import look_at, merchant_for, sell, trade, words_of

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
    assert "out of reach" in brunna.post("equip", "Full plate").message


def test_what_is_drawn_from_a_bag_of_holding_weighs_again(holder):
    brunna = holder(BAG_OF_HOLDING, gear("full-plate", inside=0), capacity_lb=40)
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


def test_a_broken_bag_of_holding_hides_no_weight_until_it_is_repaired(holder):
    brunna = holder(gear(BAG_OF_HOLDING, name="Bag"), gear("full-plate", inside=0), gp=1000)
    brunna.post("coin-weight", weigh="off")
    brunna.post("damage", "Bag", points=99)
    assert brunna.weight == 15 + 50
    brunna.post("repair", "Bag")
    assert brunna.weight == 15


@pytest.mark.parametrize(
    "place", [{"type_key": "stash-at-home"}, {"type_key": "cart"}, {"type_key": "sack", "hp": 0}]
)
def test_what_is_bought_is_carried_though_more_of_it_is_kept_elsewhere(holder, place):
    brunna = holder(gear(**place), gear("torch", inside=0), gp=1)
    assert "is called Torch 2" in brunna.post("buy", type="torch").message
    brunna.post("buy", type="torch")
    assert (brunna["Torch"].quantity, brunna["Torch 2"].quantity, brunna["Torch 2"].container) == (1, 2, None)


def test_what_is_at_home_is_out_of_reach_until_it_is_taken_out(holder):
    at_home = [gear(key, inside=1) for key in ("torch", "dagger")] + [gear("gem-10", name="Gem", inside=1)]
    brunna = holder("stash-at-home", gear("sack", inside=0), *at_home)
    anvil, before = merchant_for(brunna, gp=50), brunna.loadout
    for reply in (
        brunna.post("use", "Torch"),
        brunna.post("equip", "Dagger"),
        brunna.post("cash", "Gem"),
        sell(brunna, "Dagger"),
        trade(brunna, anvil, give=["Dagger"]),
    ):
        assert "is in Stash at home, out of reach" in reply.message
    assert brunna.post("buy", type="dagger", accept="cash-gems").status_code == 409
    assert brunna.loadout == before
    assert "Out of reach" in words_of(look_at(brunna, "sell"))
    page = brunna.client.get(brunna.url).text
    assert (page.count(">Take out<"), ">Use<" in page, ">Equip<" in page) == (4, False, False)
    stow(brunna, "Dagger", None)
    assert brunna.post("equip", "Dagger").status_code == 200


@pytest.mark.parametrize("path", ["", "sell/", "trade/"])
def test_deep_containers_cost_the_same_for_each_item(holder, monkeypatch, path):
    """Counts the items weighed and the walks outward, for 100 sacks nested 50 deep."""
    brunna = holder(*[gear("sack", inside=at - 1 if at % 50 else None) for at in range(100)])
    anvil, calls = merchant_for(brunna), []
    for owner, name in ((qualities, "weight_lb"), (Owned, "containers")):
        real = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *args, real=real: calls.append(1) or real(*args))
    page = brunna.client.get(brunna.url + path, {"with": anvil.pk})
    assert page.status_code == 200 and len(calls) < 15 * 100
    assert ("holding 24.5 lb" in page.text) == (not path)  # 49 sacks of half a pound
