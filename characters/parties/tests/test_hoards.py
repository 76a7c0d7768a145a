"""Rolling hoards, and dropping them in the stash."""

from collections import Counter
from dataclasses import replace
from random import Random
from statistics import mean

import pytest
from django.core.exceptions import ValidationError
from django.db.models import Sum

from characters.models import Hoard, TreasureResult, TreasureTable
from characters.parties import loot
from characters.parties.tests.table import names_in, post
from characters.parties.treasure import Roller, roll_hoard
from inventory.goods.crafting import crafting_problems
from inventory.goods.gear import Coins
from inventory.goods.pricing import value_cp
from inventory.models import Inventory, ItemType
from inventory.services.refusals import Refusal
from inventory.services.whole import loadout_of

pytestmark = pytest.mark.django_db


def test_every_table_is_a_whole_percentile_roll():
    assert set(
        TreasureTable.objects.annotate(total=Sum("results__weight")).values_list("total", flat=True)
    ) == {100}
    for result in TreasureResult.objects.all():
        result.clean()


def test_the_first_levels_coins_are_the_srds():
    rows = TreasureResult.objects.filter(table="level-01-coins").values_list(
        "weight", "amount", "multiplier", "coin"
    )
    assert list(rows) == [
        (14, "1", 1, ""),
        (15, "1d6", 1000, "cp"),
        (23, "1d8", 100, "sp"),
        (43, "2d8", 10, "gp"),
        (5, "1d4", 10, "pp"),
    ]


@pytest.mark.parametrize(("table", "gp"), [("gems", 275), ("art-objects", 1100), ("mundane-items", 350)])
def test_goods_are_worth_about_the_srds_average(book, table, gp):
    roller = Roller(Random(1))
    worth = mean(value_cp(gear, book.catalogue) for _ in range(3000) for gear in roller.roll_on(table))
    assert worth / 100 == pytest.approx(gp, rel=0.15)


def test_minor_magic_items_come_in_the_srds_proportions(book):
    roller, kinds = Roller(Random(1)), Counter()
    for _ in range(1000):
        kinds[book.catalogue.type_of(roller.roll_on("minor-magic")[0].type).kind] += 1
    assert [kinds[kind] for kind in ("potion", "scroll", "wand")] == pytest.approx([350, 350, 100], abs=40)
    assert kinds["rod"] == kinds["staff"] == 0


def test_every_level_gives_legal_items_under_names_of_their_own(book):
    roller = Roller(Random(2))
    for level in [*range(1, 31)] * 2:
        items = roller.hoard(level).items
        assert len({gear.name.casefold() for gear in items}) == len(items)
        assert [gear.name for gear in items if crafting_problems(gear, book.catalogue)] == []
        assert all(value_cp(gear, book.catalogue) > 0 for gear in items)
    assert sum(gear.quantity for gear in items) >= 42  # level 30 adds that many major items


def test_a_homebrew_item_takes_part_by_its_price():
    ItemType.objects.filter(kind="ring").update(retired=True)
    for key, gp in (("ring-of-whistling", 2500), ("ring-of-empires", 150_000)):
        ItemType.objects.create(key=key, name=key, kind="ring", magic=True, worn_at="ring", price_cp=gp * 100)
    TreasureResult.objects.filter(table="minor-magic").exclude(name="Rings").update(weight=0)
    roller = Roller(Random(1))
    assert {gear.type for _ in range(20) for gear in roller.roll_on("minor-magic")} == {"ring-of-whistling"}


def test_an_edited_table_is_what_gets_rolled():
    TreasureResult.objects.filter(table__level=1).update(retired=True)
    TreasureResult.objects.create(key="tips", name="Tips", table_id="level-01-coins", amount="7", coin="sp")
    hoard = roll_hoard(1, Random())
    assert (hoard.purse, hoard.items) == (Coins(sp=7), [])


@pytest.mark.parametrize("amount", ["1", "999d999"])
def test_a_table_that_never_ends_is_refused_by_name(amount):
    TreasureResult.objects.filter(table="level-01-goods").update(
        name="Again", roll_on="level-01-goods", amount=amount
    )
    with pytest.raises(Refusal, match="Again"):
        roll_hoard(1, Random())


def test_a_result_gives_only_one_thing():
    with pytest.raises(ValidationError, match="only one"):
        TreasureResult(coin="gp", item_id="dagger").clean()


@pytest.mark.parametrize("level", [3, 12, 30])
def test_what_is_dropped_is_what_was_previewed(party, owner_client, level):
    hoard, rolled = loot.new_hoard(party, level, Random(5)), roll_hoard(level, Random(5))
    assert hoard.coins and not names_in(party.stash_id)
    shown = owner_client.get(party.get_absolute_url()).context["table"].hoard
    assert [name.split(" ×")[0] for name, _ in shown.items] == [gear.name for gear in rolled.items]
    TreasureResult.objects.update(retired=True)
    assert post(owner_client, party, f"hoard/{hoard.pk}/drop/").status_code == 200
    assert post(owner_client, party, f"hoard/{hoard.pk}/drop/").status_code == 409
    stash = loadout_of(Inventory.objects.get(pk=party.stash_id))
    assert (stash.purse, [replace(gear, id=None) for gear in stash.items]) == (rolled.purse, rolled.items)


def test_a_hoard_that_was_rolled_again_cannot_be_dropped(party, owner_client):
    first = loot.new_hoard(party, 9, Random(1)).pk
    post(owner_client, party, "hoard/", level=9)
    assert "rolled again" in post(owner_client, party, f"hoard/{first}/drop/").text


def test_a_hoard_that_does_not_fit_is_kept(party, owner_client):
    Inventory.objects.filter(pk=party.stash_id).update(max_items=1)
    hoard = loot.new_hoard(party, 30, Random(1))
    assert "Make room first" in post(owner_client, party, f"hoard/{hoard.pk}/drop/").text
    assert Hoard.objects.exists() and not names_in(party.stash_id)


def test_a_resent_roll_keeps_the_hoard_that_the_first_one_showed(party, owner_client):
    sent = {"level": 9, "token": "one page"}
    owner_client.post(f"{party.get_absolute_url()}hoard/", sent)
    first = list(Hoard.objects.values())
    again = owner_client.post(f"{party.get_absolute_url()}hoard/", sent, follow=True)
    assert "That was already done: Rolled a level 9 hoard." in again.text
    assert list(Hoard.objects.values()) == first
