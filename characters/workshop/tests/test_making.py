from dataclasses import replace

import pytest
from django.test import Client

from characters.parties import membership
from characters.rules.build import Timer
from characters.rules.spell_items import spell_item
from characters.storage import database
from characters.workshop.tests.shop import Shop, words
from inventory.tests.holders import gear
from rpgsite.tests.factories import UserFactory

pytestmark = pytest.mark.django_db
CLOAK = {"type": "cloak-of-resistance-1"}


def wondrous(**made):
    return Shop(feats=["craft-wondrous-item"], **{"known": ["resistance"]} | made)


def in_a_party(*shops):
    party = membership.start(UserFactory(), "The Lanterns")
    for shop in shops:
        membership.join(shop.character.owner, party, shop.character)
    return party


def test_each_feat_lists_what_is_possible_and_what_is_missing():
    shop = wondrous(spare=10)
    cloaks = shop.read("magic/", q="cloak resistance")
    assert "1 of 5 possible Cloak of resistance +1 500 gp, 40 XP and 1 day 30 XP short" in cloaks
    assert "Cloak of resistance +2 2,000 gp, 160 XP and 4 days Needs caster level 6" in cloaks
    assert "Needs invisibility and the elf race" in shop.read("magic/", q="cloak elvenkind")
    assert "Needs Forge Ring and feather fall" in shop.read("magic/", q="feather", group="forge-ring")


def test_making_spends_gold_xp_and_time_and_undo_gives_all_back():
    shop = wondrous(spare=100)

    def cast(data):
        data.play.active["mage-armor"], data.play.timers["mage-armor"] = 0, Timer(rounds=600)

    database.change(shop.character, cast)
    before = shop.data
    assert "Made Cloak of resistance +1 for 500 gp, 40 XP and 1 day." in shop.post(
        "magic/make/", **CLOAK, token="a"
    )
    assert "already done" in shop.post("magic/make/", **CLOAK, token="a")
    assert (shop.gp, shop.data.play.xp, shop.data.play.active) == (19_500, 10_060, {})
    assert shop.names == ["Cloak of resistance +1"]
    shop.undo()
    assert shop.data == before


def test_a_character_alone_is_offered_the_missing_xp_and_keeps_its_level():
    shop = wondrous(spare=15)
    before = shop.data
    assert "25 XP is missing" in shop.post("magic/make/", **CLOAK)
    assert shop.data == before
    assert "Add 25 XP and make it" in shop.read("magic/item/", **CLOAK)
    shop.post("magic/make/", **CLOAK, accept="add-xp")
    assert (shop.data.play.xp, shop.gp) == (10_000, 19_500)
    shop.undo()
    assert shop.data == before


def test_in_a_party_the_game_master_is_offered_it():
    shop = wondrous()
    party, table = in_a_party(shop), Client()
    table.force_login(party.game_master, backend="django.contrib.auth.backends.ModelBackend")
    assert "The game master can add it" in shop.post("magic/make/", **CLOAK, accept="add-xp")
    assert "Ask the game master" in shop.read("magic/item/", **CLOAK)
    shop.post("magic/ask/", xp=40)
    assert "Add 40 XP for crafting" in words(table.get(party.get_absolute_url()))
    assert "for crafting" not in words(shop.client.get(party.get_absolute_url()))
    table.post(f"{party.get_absolute_url()}award/xp/", {"to": shop.pk, "xp": 40})
    assert "Made" in shop.post("magic/make/", **CLOAK)
    assert shop.data.play.xp == 10_000
    assert "for crafting" not in words(table.get(party.get_absolute_url()))


def test_another_member_supplies_a_spell():
    shop, cleric = Shop(spare=50), Shop(of="cleric", name="Mira")
    scroll = {"type": "scroll", "spell": "cure-moderate-wounds"}
    assert "needs cure moderate wounds" in shop.post("magic/make/", **scroll)
    in_a_party(shop, cleric)
    said = shop.post("magic/make/", **scroll, quantity=2)
    assert "150 gp, 12 XP and 2 days. With cure moderate wounds from Mira." in said


def test_a_spell_goes_in_at_a_caster_level_that_the_maker_has():
    shop = Shop(of="sorcerer", level=6, feats=["scribe-scroll"], known=["fireball"], spare=50)
    scroll = {"type": "scroll", "spell": "fireball"}
    assert "Scroll of fireball (CL 6) for 225 gp, 18 XP" in shop.post("magic/make/", **scroll)
    assert "from 6 to 20" in shop.post("magic/make/", **scroll, caster_level=5)
    assert "needs caster level 7" in shop.post("magic/make/", **scroll, caster_level=7)


def test_enchanting_oneself_takes_half_the_difference_and_a_masterwork_item():
    sword = gear("longsword", enhancement=1)
    shop = Shop(sword, "club", level=6, feats=["craft-magic-arms-and-armor"], spare=500)

    def enchant(name, **asked):
        return shop.post("upgrade/enchant/", item=shop[name].id, **asked)

    assert "masterwork already" in enchant("Club", enhancement=1)
    assert "caster level 9" in enchant("+1 longsword", enhancement=3)
    assert "flame blade or flame strike or fireball and caster level 10" in enchant(
        "+1 longsword", abilities="flaming"
    )
    assert "for 3,000 gp, 240 XP and 6 days" in enchant("+1 longsword", enhancement=2)
    assert (shop.names, shop.gp, shop.data.play.xp) == (["+2 longsword", "Club"], 17_000, 15_260)


def test_craft_makes_and_mends_by_taking_ten():
    shop = Shop(
        "artisans-tools", gear("dagger", hp=1), of="fighter", skills={"craft-weaponsmithing": 4}, gp=10
    )
    ten = {"take-10": 1}
    # 18 × DC 15 is 270 sp, of the 150 that it takes.
    assert "Crafted Longsword for 5 gp and 7 days" in shop.post("craft/make/", type="longsword", **ten)
    assert "Taking 10 gives 18" in shop.post("craft/make/", type="longsword", masterwork="on", **ten)
    assert "Mend it yourself Dagger 4 sp" in shop.read("craft/")
    shop.post("craft/make/", item=shop["Dagger"].id, **ten)
    assert (shop["Dagger"].hp, shop.gp) == (None, 4.6)
    assert "needs caster level 1" in shop.post("craft/make/", type="acid")
    assert "+2 with improvised tools" in Shop().read("craft/item/", type="acid")


def test_mending_shows_its_likely_days_and_cost_beside_a_paid_repair():
    sword = gear("longsword", masterwork=True, hp=1)
    shop = Shop("artisans-tools", sword, of="fighter", gp=100)
    asked = {"item": shop[sword.name].id}
    # At +1, the blade takes 1 + 13 days and 3 + 1.93 gp, and its masterwork part 137 days and 60 + 420 gp.
    poor = shop.read("craft/item/", **asked, bonus=-3)
    assert "about 151 days and 485 gp in all, on average. That is more than Ilse has." in poor
    assert "Paying for the repair in the pack is cheaper. It costs" in poor
    assert "Rolling each week" not in shop.read("craft/item/", **asked, bonus=-5)
    making = shop.read("craft/item/", type="longsword", bonus=20)
    assert "and 5 gp in all" in making and "Paying for" not in making


def test_rolled_weeks_are_paid_for_and_undone():
    shop = Shop(of="fighter")
    before = shop.data
    assert "Crafted Longsword" in shop.post("craft/make/", type="longsword", bonus=20)
    assert shop.gp == 19_995
    shop.undo()
    assert shop.data == before


def test_scrolls_and_charges_supply_a_spell_at_one_a_day(book):
    """Winged boots cost 16,000 gp, and so take 16 days of fly."""
    scrolls = replace(spell_item(book, "scroll", "fly"), quantity=2)
    wand, boots = replace(spell_item(book, "wand", "fly"), charges=15), {"type": "boots-winged"}
    short = Shop(wand, feats=["craft-wondrous-item"], spare=640)
    assert "needs fly for each of 16 days" in short.post("magic/make/", **boots)
    shop = Shop(wand, scrolls, feats=["craft-wondrous-item"], spare=640)
    before = shop.data
    assert "with fly from Scroll of fly (2 scrolls) and Wand of fly (14 charges)" in shop.read(
        "magic/item/", **boots
    )
    assert "needs fly for each of 32 days" in shop.post("magic/make/", **boots, quantity=2)
    assert "8,000 gp, 640 XP and 16 days" in shop.post("magic/make/", **boots)
    assert (shop["Wand of fly"].charges, "Scroll of fly" in shop.names) == (1, False)
    shop.undo()
    assert shop.data.loadout == before.loadout


def test_an_item_supplies_no_spell_of_another_class_and_none_for_a_scroll(book):
    wand = spell_item(book, "wand", "fly")
    cleric = Shop(wand, of="cleric", feats=["craft-wondrous-item"], spare=640)
    assert "needs fly for that" in cleric.post("magic/make/", type="boots-winged")
    assert "needs fly for that" in Shop(wand, spare=50).post("magic/make/", type="scroll", spell="fly")
