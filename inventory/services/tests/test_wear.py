from inventory.goods.gear import Coins
from inventory.tests.holders import gear


def test_in_11_a_damaged_item_is_worth_less_and_its_repair_is_all_or_nothing(holder):
    brunna = holder(gear("full-plate", slot="chestpiece"), gp=149)
    reply = brunna.post("damage", "Full plate", points=16)
    assert "24 of 40 hp left, worth 900 gp" in reply.message
    assert "Repair all for 150 gp" in reply.text
    assert "1 gp is missing" in brunna.post("repair", "Full plate").message
    assert (brunna["Full plate"].hp, brunna.purse, brunna.slots) == (
        24,
        Coins(gp=149),
        {"chestpiece": "Full plate"},
    )
    brunna.post("coins", amount="1")
    brunna.post("repair", "Full plate")
    assert (brunna["Full plate"].hp, brunna.purse) == (None, Coins())


def test_in_11_a_broken_item_leaves_its_slot_and_can_be_mended(holder):
    brunna = holder(gear("full-plate", slot="chestpiece"), gp=375)
    assert "broke; it went to the pack" in brunna.post("damage", "Full plate", points=99).message
    assert (brunna["Full plate"].hp, brunna.slots) == (0, {})
    assert brunna.post("repair", "Full plate").message == "Repaired Full plate for 375 gp."


def test_one_piece_of_a_stack_takes_the_damage(holder):
    brunna = holder(gear("longsword", quantity=2), gp=10)
    brunna.post("damage", "Longsword", points=1)
    assert [(item.name, item.hp) for item in brunna.loadout.items] == [
        ("Longsword", None),
        ("Longsword 2", 4),
    ]
    brunna.post("repair", "Longsword 2")
    assert brunna.stacks == {"Longsword": 2}


def test_repairing_everything_mends_all_or_none(holder):
    brunna = holder(gear("full-plate", hp=24), gear("longsword", hp=0), gp=153)
    assert "7 sp 5 cp is missing" in brunna.post("repair-all").message
    assert [item.hp for item in brunna.loadout.items] == [24, 0]
    brunna.post("coins", amount="1")
    brunna.post("repair-all")
    assert ([item.hp for item in brunna.loadout.items], brunna.purse.total_cp) == ([None, None], 25)


def test_a_repair_never_costs_more_than_the_page_showed(holder):
    brunna = holder(gear("full-plate", hp=0), gp=500)
    assert "now costs 375 gp" in brunna.post("repair", "Full plate", quoted_cp=150_00).message
    assert brunna.purse.gp == 500
