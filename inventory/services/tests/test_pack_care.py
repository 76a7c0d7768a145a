"""Using, renaming, annotating, splitting, sorting and removing."""

from inventory.goods.pricing import sale_cp, value_cp
from inventory.tests.holders import gear


def test_in_3_used_arrows_leave_a_lighter_and_cheaper_stack(holder, catalogue):
    brunna = holder(gear("arrows", quantity=20))
    assert brunna.post("use", "Arrows", quantity=8).message == "Used Arrows ×8; 12 left."
    arrows = brunna["Arrows"]
    assert (value_cp(arrows, catalogue), brunna.weight, sale_cp(arrows, catalogue)) == (60, 1.8, 30)
    assert "only 12" in brunna.post("use", "Arrows", quantity=13).message
    brunna.post("use", "Arrows", quantity=12)
    assert brunna.stacks == {}


def test_in_10_a_wand_loses_value_with_its_charges_and_stays_when_empty(holder, catalogue):
    brunna = holder(gear("wand", spell="cure-light-wounds", spell_level=1, caster_level=1))
    brunna.post("use", "Wand", quantity=30)
    assert (value_cp(brunna["Wand"], catalogue), sale_cp(brunna["Wand"], catalogue)) == (300_00, 150_00)
    brunna.post("use", "Wand", quantity=20)
    assert brunna.post("use", "Wand").message == "Wand has no charges left."


def test_a_sword_is_not_used_up(holder):
    assert holder("longsword").post("use", "Longsword").status_code == 409


def test_renaming_offers_a_free_name_and_may_change_only_the_case(holder):
    brunna = holder("dagger", "club")
    assert "Use the name dagger 2" in brunna.post("rename", "Club", name="dagger").message
    brunna.post("rename", "Club", name="dagger", accept="rename")
    brunna.post("rename", "Dagger", name="DAGGER")
    assert list(brunna.stacks) == ["DAGGER", "dagger 2"]


def test_notes_are_kept_and_shown_as_text(holder):
    brunna = holder("dagger")
    reply = brunna.post("annotate", "Dagger", notes="<b>Cursed</b>\r\nMaybe", open=brunna["Dagger"].id)
    assert brunna["Dagger"].notes == "<b>Cursed</b>\nMaybe"
    assert "&lt;b&gt;Cursed&lt;/b&gt;<br>Maybe" in reply.text


def test_a_stack_splits_under_a_free_name(holder):
    brunna = holder(gear("torch", quantity=5))
    assert brunna.post("split", "Torch", quantity=5).status_code == 409
    brunna.post("split", "Torch", quantity=2)
    assert brunna.stacks == {"Torch": 3, "Torch 2": 2}


def test_sorting_ignores_case_and_new_items_go_to_the_end(holder):
    brunna = holder(*(gear("custom", name=name) for name in ("cloak", "Drum", "Bell")))
    brunna.post("sort")
    brunna.post("create", type="custom", name="Anvil")
    assert list(brunna.stacks) == ["Bell", "cloak", "Drum", "Anvil"]


def test_removing_asks_first_by_row_or_by_name(holder):
    brunna = holder(gear("torch", quantity=5), "dagger")
    assert "Remove Torch ×2 from Brunna?" in brunna.post("remove", "Torch", quantity=2).message
    assert "Remove Dagger from Brunna?" in brunna.post("remove-by-name", name="dAGGER").message
    assert brunna.stacks == {"Torch": 5, "Dagger": 1}
    brunna.post("remove", "Torch", quantity=2, accept="sure")
    brunna.post("remove-by-name", name="dAGGER", accept="sure")
    assert brunna.stacks == {"Torch": 3}
    assert brunna.post("remove-by-name", name="Dagger").message == "Brunna has no item called Dagger."
