import pytest

from inventory.services import purse
from inventory.services.action import act
from inventory.services.moving import move
from inventory.services.undo import undoable_line
from inventory.tests.holders import gear, together
from inventory.tests.traders import answer, ask_for_match, buy_from, merchant_for


@pytest.mark.parametrize(
    ("action", "item", "data"),
    [
        ("equip", "Greatsword", {}),
        ("damage", "Dagger", {"points": 9}),
        ("use", "Torch", {"quantity": 3}),
        ("remove", "Backpack", {"accept": "sure"}),
        ("repair-all", None, {"accept": "cash-gems"}),
        ("sort", None, {}),
        ("create", None, {"type": "custom", "name": "Map"}),
        ("coins", None, {"amount": "3 cp", "direction": "remove"}),
        ("coin-weight", None, {"weigh": "off"}),
    ],
)
def test_undo_puts_everything_back(holder, action, item, data):
    brunna = holder(
        "backpack", gear("torch", quantity=3, inside=0), gear("dagger", slot="main-hand"), "greatsword",
        gear("full-plate", hp=24), "gem-500", gp=1,
    )  # fmt: skip
    before = brunna.loadout
    assert 'id="undo"' in brunna.post(action, *filter(None, [item]), **data).text
    assert brunna.loadout != before
    assert brunna.undo().message.startswith("Undone: ")
    assert brunna.loadout == before


def test_only_the_latest_action_is_undone_and_only_once(holder):
    brunna = holder()
    deeds = []
    for amount in ("1", "10"):
        brunna.post("coins", amount=amount)
        deeds.append(f"{brunna.url}undo/{brunna.inventory.ledger.latest('id').deed_id}/")
    assert [brunna.send(deeds[index]).status_code for index in (0, 1, 1)] == [409, 200, 409]
    assert brunna.purse.gp == 1
    brunna.send(deeds[0])
    assert (brunna.purse.gp, brunna.undo().status_code) == (0, 409)


@pytest.fixture
def sold(holder):
    seller, buyer = holder("dagger"), holder(gp=5)

    def sell(mine, theirs):
        move(mine, theirs, mine.named("Dagger"))
        purse.pay(theirs, 100, to=mine)

    together([seller, buyer], sell)
    return seller, buyer


def test_a_sale_is_undone_on_both_sides(sold):
    seller, buyer = sold
    buyer.post("add-loot", type="torch")
    seller.undo()
    assert (seller.stacks, seller.purse.gp, buyer.stacks, buyer.purse.gp) == (
        {"Dagger": 1},
        0,
        {"Torch": 1},
        5,
    )


@pytest.mark.parametrize(
    ("action", "item", "data"), [("equip", ["Dagger"], {}), ("coins", [], {"amount": "1"})]
)
def test_it_is_too_late_once_the_other_side_has_touched_the_item_or_coins(sold, action, item, data):
    seller, buyer = sold
    buyer.post(action, *item, **data)
    assert "have been touched since" in seller.undo().message
    assert seller.stacks == {}


def test_it_is_too_late_once_the_other_side_is_gone(sold):
    seller, buyer = sold
    buyer.inventory.delete()
    assert (seller.undo().status_code, seller.stacks) == (409, {})


def test_a_name_that_was_taken_meanwhile_gives_way(sold):
    seller, buyer = sold
    seller.post("create", type="custom", name="Dagger")
    buyer.undo()
    assert seller.stacks == {"Dagger": 1, "Dagger 2": 1}
    assert "Dagger came back as Dagger 2." in seller.inventory.ledger.latest("id").text


def test_nobody_undoes_what_someone_else_did(holder, stranger):
    brunna = holder()
    act(stranger, [(brunna.pk, None)], lambda pack: purse.earn(pack, 100))
    assert (brunna.undo().status_code, brunna.purse.gp) == (409, 1)


def press_undo(holder):
    """What the page's button does."""
    line = undoable_line(holder.pk, holder.inventory.owner)
    return holder.send(f"{holder.url}undo/{line.deed_id}/")


@pytest.fixture
def shopped(holder):
    brunna = holder("longsword", gp=10)
    anvil = merchant_for(brunna, gear("dagger", quantity=2, generated=True), gear("rapier"), gp=5)
    buy_from(brunna, anvil, "Dagger")
    return brunna, anvil


def test_a_restock_while_shopping_is_undone_first_and_then_the_purchase(shopped):
    brunna, anvil = shopped
    brunna.post("restock-shop", **{"with": anvil.pk})
    assert press_undo(brunna).message.startswith("Undone: Restocked")
    assert press_undo(brunna).message.startswith("Undone: Bought Dagger")
    assert (brunna.purse.gp, brunna.stacks, anvil.stacks) == (
        10,
        {"Longsword": 1},
        {"Dagger": 2, "Rapier": 1},
    )


def test_a_refused_undo_names_where_the_later_change_is(shopped):
    brunna, anvil = shopped
    anvil.post("restock")
    assert "later changes to The Anvil" in press_undo(brunna).message
    press_undo(anvil)
    assert press_undo(brunna).status_code == 200


def test_a_declined_match_does_not_stand_in_the_way(shopped):
    brunna, anvil = shopped
    ask_for_match(brunna, anvil, "Longsword")
    assert "Dagger is on the table" in press_undo(brunna).message
    assert 'id="undo"' in answer(brunna, "decline").text
    assert press_undo(brunna).message.startswith("Undone: Bought Dagger")
    assert (brunna.purse.gp, anvil.stacks["Dagger"]) == (10, 2)
