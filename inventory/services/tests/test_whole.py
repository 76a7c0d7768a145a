from dataclasses import fields, replace

from inventory.goods.gear import Coins, Gear, Loadout, WeaponEnd
from inventory.goods.settling import settle
from inventory.services.whole import create_inventory, loadout_of, move_everything, replace_contents
from inventory.tests.holders import gear, make, together

EVERYTHING = Gear(
    type="not-in-the-catalogue", name="Zoë’s <axe>", quantity=3, size="small", hp=4, inside=2, notes="a\nb",
    generated=True, masterwork=True, enhancement=2, material="mithral", abilities=("keen", "flaming"),
    other_end=WeaponEnd(True, 1, "cold-iron", ("frost",)), two_handed=True, strength_rating=2, spell="light",
    spell_level=1, caster_level=3, component_cost_cp=10**12, charges=0, attack=-2, defense=3, damage="2d4",
    price_cp=0, weight_lb=0.25, max_hp=9, one_handed=True, spells=("fly",), pages=3,
)  # fmt: skip


def test_a_loadout_comes_back_as_it_was_stored(owner):
    untested = {each.name for each in fields(Gear) if getattr(EVERYTHING, each.name) == each.default}
    assert untested == {"id", "slot", "rule", "secret"}
    items = [EVERYTHING, gear("dagger", slot="off-hand"), gear("sack", inside=3), gear("backpack")]
    items.append(Gear(type="orb_0123456789", name="Orb", rule='{"key":"orb_0123456789","name":"Orb"}'))
    loadout = Loadout(items, Coins(1, 10**12, 3, 4), coins_weigh=False)
    stored = loadout_of(create_inventory("Brunna", owner, loadout))
    assert replace(stored, items=[replace(item, id=None) for item in stored.items]) == loadout


def test_it_ignores_the_limits_keeps_broken_items_and_lists_renames(owner):
    items = [gear("dagger"), gear("dagger", name="DAGGER", hp=0), gear("dagger", name="Dagger 2")]
    inventory = make(owner, *items, max_items=1, capacity_lb=1)
    assert [item.name for item in loadout_of(inventory).items] == ["Dagger", "DAGGER 3", "Dagger 2"]
    assert "A second DAGGER is now called DAGGER 3." in inventory.ledger.get().text


def test_very_long_names_that_differ_only_at_the_end_are_both_kept(owner):
    inventory = make(owner, *(Gear(type="custom", name="ﷺ" * 99 + end) for end in "aab"))
    assert inventory.items.count() == 3


def test_a_taken_slot_and_a_circle_of_containers_are_settled():
    items = [
        Gear(type="club", name="A", slot="main-hand"),
        Gear(type="club", name="B", slot="main-hand"),
        Gear(type="sack", name="C", inside=3),
        Gear(type="sack", name="D", inside=2),
        Gear(type="sack", name="E", inside=99),
    ]
    settled, changes = settle(Loadout(items))
    assert [item.slot for item in settled.items[:2]] == ["main-hand", None]
    assert [item.inside for item in settled.items[2:]] == [None, 2, None]
    assert len(changes) == 3


def test_a_free_name_still_fits_a_character_file():
    settled, _ = settle(Loadout([Gear(type="custom", name="x" * 100)] * 2))
    assert settled.items[1].name == "x" * 95 + " 2"


def test_moving_everything_ignores_the_limits_keeps_broken_items_and_lists_renames(holder):
    orc = holder(gear("dagger", hp=0), "backpack", gear("club", inside=1), "torch", gp=3, name="Orc")
    stash = holder("dagger", "torch", gp=1, kind="stash", max_items=2, capacity_lb=1)
    outcome = together([stash, orc], lambda target, source: move_everything(source, target))
    assert "The new Dagger is called Dagger 2." in outcome.message
    assert stash.stacks == {"Dagger": 1, "Torch": 2, "Dagger 2": 1, "Backpack": 1, "Club": 1}
    assert (orc.stacks, orc.purse, stash.purse) == ({}, Coins(), Coins(gp=4))


def test_replaced_contents_keep_the_rows_that_stay_and_can_be_undone(holder):
    brunna, other = holder("dagger", gear("club", slot="main-hand"), gp=3), holder("torch")
    before = brunna.loadout
    items = [
        replace(before.items[0], inside=2),
        gear("club", slot="main-hand"),
        gear("sack"),
        *other.loadout.items,
    ]
    together([brunna], lambda pack: replace_contents(pack, Loadout(items, Coins(sp=1))))
    assert (brunna["Dagger"].id, brunna["Dagger"].container.name) == (before.items[0].id, "Sack")
    assert (brunna.purse, other.stacks) == (Coins(sp=1), {"Torch": 1})
    brunna.undo()
    assert brunna.loadout == before
