import re
from html import unescape

import pytest

from characters.models import Party
from characters.parties import membership
from characters.workshop.tests.shop import Shop, words
from inventory.goods.owned import write_details
from inventory.goods.unidentified import conceal
from inventory.tests.holders import gear
from rpgsite.tests.factories import UserFactory

pytestmark = pytest.mark.django_db


def upgrade(shop, name, **asked):
    return shop.post("upgrade/pay/", item=shop[name].id, **asked)


def test_an_upgrade_costs_the_difference_and_keeps_name_notes_slot_and_damage():
    shop = Shop(gear("longsword", enhancement=1, name="Biter", notes="Father's", slot="main-hand", hp=12))
    before = shop.data
    asked = {"enhancement": 2, "abilities": "flaming"}
    assert "Upgrade for 16,000 gp" in shop.read("upgrade/", item=shop["Biter"].id, **asked)
    assert "Biter to +2 flaming longsword" in upgrade(shop, "Biter", **asked)
    sword = shop["Biter"]
    assert (sword.enhancement, sword.abilities, shop.gp) == (2, ("flaming",), 4_000)
    assert (sword.notes, sword.slot, sword.hp) == ("Father's", "main-hand", 25 - 3)
    shop.undo()
    assert shop.data == before


def test_a_stepped_item_goes_to_any_dearer_step_once():
    shop = Shop(gear("cloak-of-resistance-2", slot="shoulders"))
    sent = {"item": shop["Cloak of resistance +2"].id, "step": "cloak-of-resistance-4", "token": "one"}
    assert "Will" in shop.post("upgrade/pay/", **sent)
    assert "already done" in shop.post("upgrade/pay/", **sent)
    assert (shop["Cloak of resistance +4"].slot, shop.gp) == ("shoulders", 8_000)
    assert "valid choice" in upgrade(shop, "Cloak of resistance +4", step="cloak-of-resistance-1")


def test_one_of_a_stack_is_upgraded_but_all_of_the_ammunition():
    shop = Shop(gear("dagger", quantity=3), gear("arrows", quantity=50, masterwork=True))
    upgrade(shop, "Dagger", enhancement=1)
    upgrade(shop, "Masterwork arrows", enhancement=1)
    assert (shop["Dagger"].quantity, shop["+1 dagger"].quantity, shop["+1 arrows"].quantity) == (2, 1, 50)
    assert shop.gp == 20_000 - 2_300 - 2_000


def test_an_ability_gives_way_to_a_greater_one_and_each_end_is_paid_for():
    shop = Shop(gear("mace-heavy", enhancement=1, abilities=["flaming"]), gear("quarterstaff", enhancement=1))
    upgrade(shop, "+1 flaming heavy mace", abilities="flaming-burst")
    upgrade(shop, "+1/+0 quarterstaff", end="second", enhancement=1)
    assert (shop.names, shop.gp) == (["+1 flaming burst heavy mace", "+1/+1 quarterstaff"], 8_000)


@pytest.mark.parametrize(
    ("made", "asked", "said"),
    [
        ({}, {"abilities": "keen"}, "at least +1"),
        ({}, {}, "does not have yet"),
        ({}, {"enhancement": 5}, "is missing"),
        ({}, {"enhancement": 1, "quoted_cp": 1}, "now costs 2,300 gp"),
        ({"hp": 0}, {"enhancement": 1}, "broken"),
    ],
)
def test_a_refused_upgrade_changes_nothing(made, asked, said):
    shop = Shop(gear("longsword", **made))
    before = shop.data
    assert said in upgrade(shop, "Longsword", **asked)
    assert shop.data == before


def test_an_unidentified_item_is_not_upgraded_or_mended(book):
    shop = Shop()
    hidden = conceal(gear("longsword", enhancement=1, hp=3), book.catalogue)
    shop.character.inventory.items.create(**row_of(hidden))
    assert "Fine longsword" not in shop.read() + shop.read("craft/")
    assert "Identify" in upgrade(shop, "Fine longsword", enhancement=2)
    assert "Identify" in shop.post("craft/make/", item=shop["Fine longsword"].id)


def row_of(item):
    return {
        "position": 0,
        "type": item.type,
        "name": item.name,
        "hp": item.hp,
        "details": write_details(item),
    }


def test_services_leave_a_ledger_line_and_no_item():
    shop = Shop(gp=1_000)
    assert (
        shop.post("services/pay/", service="inn-stay-good", count=3) == "Paid 6 gp: Inn stay, good (3 days)."
    )
    # A 4th-level spell at caster level 7 and 40 gp a level, with 250 gp of diamond dust.
    assert "Pay 530 gp" in shop.read("services/", spell=" STONESKIN")
    shop.post("services/pay/", spell="stoneskin")
    shop.post("services/pay/", what="A bribe", amount="5 sp")
    assert (shop.gp, shop.names) == (463.5, [])
    assert shop.character.inventory.ledger.latest("id").text == "Paid 5 sp: A bribe."
    assert "at least 7" in shop.post("services/pay/", spell="stoneskin", caster_level=6)
    assert "is missing" in shop.post("services/pay/", service="banquet", count=47)
    shop.undo()
    assert shop.gp == 464


def test_a_closed_store_sells_no_upgrades():
    shop, party = Shop("longsword"), membership.start(UserFactory(), "The Lanterns")
    membership.join(shop.character.owner, party, shop.character)
    Party.objects.update(store_closed=True)
    assert "closed the store" in shop.read("upgrade/", item=shop["Longsword"].id, enhancement=1)
    assert "closed the store" in upgrade(shop, "Longsword", enhancement=1)
    assert shop.gp == 20_000


@pytest.mark.parametrize(
    ("owned", "of", "gp", "better", "price"),
    [
        (
            ("headband-of-intellect-2", {"slot": "helmet"}),
            "wizard",
            12_000,
            "Headband of intellect +4",
            "12,000",
        ),
        (("longsword", {"slot": "main-hand", "enhancement": 1}), "fighter", 6_000, "+2 longsword", "6,000"),
    ],
)
def test_good_for_you_offers_an_upgrade_for_the_difference(owned, of, gp, better, price):
    """A new one, at 16,000 or 8,315 gp, is out of reach."""
    shop = Shop(gear(owned[0], name="Old friend", **owned[1]), of=of, level=9, gp=gp)
    page = shop.client.get(f"{shop.character.inventory.get_absolute_url()}store/good/")
    assert re.search(
        rf"{re.escape(better)} [^.]*→.*An upgrade of Old friend\. {price} gp Upgrade", words(page)
    )
    link = unescape(re.search(r'id="upgrade-good-\d" href="([^"]+)"', page.text)[1])
    assert f"Upgrade for {price} gp" in words(shop.client.get(link))
