"""The steps that buying, handing over and trading are made of."""

import pytest

from inventory.goods.gear import Coins
from inventory.models import Hold
from inventory.services import purse
from inventory.services.moving import move, put_on_table, take_off_table
from inventory.services.refusals import NameTaken, OnTheTable, OverLimit, Refusal, Stale
from inventory.tests.holders import gear, together


def give(giver, taker, *offers, **options):
    """Each offer is a name, or a name and a quantity."""

    def change(mine, theirs):
        wanted = [(offer, None) if isinstance(offer, str) else offer for offer in offers]
        for item, quantity in [(mine.named(name), quantity) for name, quantity in wanted]:
            mine.say(f"Gave {move(mine, theirs, item, quantity)}.")

    return together([giver, taker], change, **options)


def test_in_1_the_seller_gains_exactly_the_price(holder):
    buyer, seller = holder(gp=1), holder()
    together([buyer, seller], lambda mine, theirs: purse.pay(mine, 2, to=theirs))
    assert (buyer.purse, seller.purse) == (Coins(sp=9, cp=8), Coins(cp=2))


def test_in_5_a_backpack_moves_with_its_contents_and_nothing_moves_twice(holder):
    giver, taker = holder("backpack", gear("dagger", inside=0), gear("torch", quantity=3, inside=0)), holder()
    with pytest.raises(Stale):
        give(giver, taker, "Backpack", "Dagger")
    give(giver, taker, "Backpack")
    assert (giver.stacks, taker.stacks, taker.weight) == ({}, {"Backpack": 1, "Dagger": 1, "Torch": 3}, 6)
    assert [item.inside for item in taker.loadout.items] == [None, 0, 0]


def test_in_6_part_of_a_stack_moves_and_too_much_is_refused_whole(holder):
    giver, taker = holder(gear("torch", quantity=15)), holder()
    with pytest.raises(Stale, match="only 5"):
        give(giver, taker, ("Torch", 10), ("Torch", 10))
    give(giver, taker, ("Torch", 3))
    assert (giver.stacks, taker.stacks) == ({"Torch": 12}, {"Torch": 3})


def test_in_7_items_that_differ_stay_apart_and_the_free_name_is_shown(holder):
    wand = {"spell": "magic-missile", "spell_level": 1, "caster_level": 1}
    giver = holder(gear("greatsword", enhancement=1), gear("wand", charges=12, **wand))
    taker = holder("greatsword", gear("wand", **wand))
    with pytest.raises(NameTaken) as refused:
        give(giver, taker, "+1 greatsword", "Wand")
    assert refused.value.remedy.label == "Use the name Wand 2"
    give(giver, taker, "+1 greatsword", "Wand", accepted=[refused.value.remedy.key])
    assert list(taker.stacks) == ["Greatsword", "Wand", "+1 greatsword", "Wand 2"]
    assert "called Wand 2" in taker.inventory.ledger.latest("id").text


def test_an_item_keeps_its_size_and_leaves_its_slot(holder):
    giver, taker = holder(gear("longsword", size="small", slot="main-hand")), holder()
    give(giver, taker, "Longsword")
    assert (taker["Longsword"].size, taker.slots) == ("small", {})


def test_a_broken_item_cannot_be_handed_over(holder):
    with pytest.raises(Refusal, match="broken"):
        give(holder(gear("dagger", hp=0)), holder(), "Dagger")


def test_the_limits_judge_a_swap_as_a_whole(holder):
    one, other = holder("dagger", max_items=1), holder("club", max_items=1)
    with pytest.raises(OverLimit):
        give(one, other, "Dagger")

    def swap(mine, theirs):
        move(mine, theirs, mine.named("Dagger"))
        move(theirs, mine, theirs.named("Club"))

    together([one, other], swap)
    assert (one.stacks, other.stacks) == ({"Club": 1}, {"Dagger": 1})


def test_an_item_on_the_table_and_its_contents_are_out_of_reach(holder):
    brunna, hold = holder("backpack", gear("dagger", inside=0)), Hold.objects.create(url="/offer/")
    together([brunna], lambda pack: put_on_table(pack, pack.named("Backpack"), hold) and None)
    for action, name in [("remove", "Backpack"), ("equip", "Dagger"), ("rename", "Dagger")]:
        assert "Backpack is on the table" in brunna.post(action, name).message
    with pytest.raises(OnTheTable):
        give(brunna, holder(), "Dagger")
    assert 'href="/offer/"' in brunna.client.get(brunna.url).text
    assert brunna.undo().status_code == 409
    hold.delete()
    assert brunna.post("equip", "Dagger").status_code == 200


def test_a_declined_part_of_a_stack_goes_back_on_it(holder):
    brunna, hold = holder(gear("torch", quantity=15)), Hold.objects.create()
    together([brunna], lambda pack: put_on_table(pack, pack.named("Torch"), hold, 3) and None)
    assert brunna.stacks == {"Torch": 12, "Torch 2": 3}
    together([brunna], lambda pack: take_off_table(pack, hold, restack=True) and None)
    assert brunna.stacks == {"Torch": 15}
