"""Use spends the item and does its spell, and undo puts back both."""

import pytest
from django.http import QueryDict

from characters.rules.build import PlayState, Timer
from characters.rules.playing.play import PlayRefused
from characters.rules.spell_items import spell_item
from characters.sheet.play_log import undo_step
from characters.sheet.real_dice import redo_step
from characters.sheet.steps import Question
from characters.sheet.tests.casters import do, saved
from characters.sheet.tests.test_play_pages import HTMX, play_of, send
from characters.storage import database
from characters.tests.builds import item
from inventory.goods.item_spells import counts, daily_uses
from inventory.models import Deed
from inventory.services import purse
from inventory.services.action import act


def use(hero, typed=None, **values):
    return do(hero, "use-item", typed, key=hero.inventory.items.get().pk, **values)


def gear(hero):
    return database.data_of(hero).loadout.items


@pytest.fixture
def hurt(owner, book):
    potion = spell_item(book, "potion", "cure-light-wounds")
    return saved(owner, "fighter 3", items=[potion], play=PlayState(damage=15))


def test_the_packs_button_drinks_a_potion_once(owner_client, hurt):
    assert (
        f'action="{hurt.get_absolute_url()}play/use-item/"' in owner_client.get(hurt.get_absolute_url()).text
    )
    key = hurt.inventory.items.get().pk
    replies = [send(owner_client, hurt, "use-item", key=key, token="t").text for _ in range(2)]
    assert f'id="use-{key}"' not in replies[0]
    assert "already done" in replies[1]
    assert 15 - 9 <= play_of(hurt).damage <= 15 - 2
    assert (gear(hurt), hurt.log.count()) == ([], 1)


@pytest.mark.parametrize("side", ["log", "ledger"])
def test_undo_from_either_side_puts_back_the_potion_and_the_wound(owner_client, hurt, side):
    line = use(hurt, {"roll-1-1": 5})
    assert play_of(hurt).damage == 9
    if side == "log":
        reply = send(owner_client, hurt, "undo", key=line.pk)
    else:
        deed = Deed.objects.latest("pk")
        reply = owner_client.post(f"{hurt.inventory.get_absolute_url()}undo/{deed.pk}/", headers=HTMX)
    assert (len(gear(hurt)), play_of(hurt).damage, hurt.log.get().undone) == (1, 15, True)
    assert 'id="current-hp">15<' in reply.text
    assert f'id="use-{gear(hurt)[0].id}"' in reply.text


def test_real_dice_drink_the_same_potion(hurt):
    line = use(hurt, {"roll-1-1": 1})
    redo_step(hurt.owner, hurt, QueryDict(f"key={line.pk}&die-0=8"))
    assert (gear(hurt), play_of(hurt).damage) == ([], 6)


def test_a_later_change_to_something_else_in_the_pack_stays(hurt):
    line = use(hurt, {"roll-1-1": 1})
    act(hurt.owner, [(hurt.inventory_id, "manage")], lambda pack: purse.earn(pack, 500))
    undo_step(hurt, line.pk)
    assert (len(gear(hurt)), play_of(hurt).damage) == (1, 15)
    assert database.data_of(hurt).loadout.purse.gp == 5


def test_a_later_charge_from_the_same_wand_stands_in_the_way(owner, book):
    wizard = saved(owner, "wizard 1", int=16, items=[spell_item(book, "wand", "magic-missile")])
    first, _ = use(wizard), use(wizard)
    with pytest.raises(PlayRefused, match="touched since"):
        undo_step(wizard, first.pk)


@pytest.mark.parametrize(("roll", "charges"), [(15, None), (16, 49)])
def test_a_wand_off_the_list_takes_use_magic_device(owner, book, roll, charges):
    wand = spell_item(book, "wand", "magic-missile")
    rogue = saved(owner, "rogue 1", items=[wand], skills={"use-magic-device": 4})
    assert "DC 20" in use(rogue, {"Use Magic Device": roll}).dice[0]
    assert (gear(rogue)[0].charges or 50) == (charges or 50)


def test_the_untrained_are_told_why_a_wand_will_not_work(owner, book):
    fighter = saved(owner, "fighter 1", items=[spell_item(book, "wand", "shield")])
    with pytest.raises(Question, match="not on this character's spell list"):
        use(fighter)
    use(fighter, anyway=1)
    assert play_of(fighter).timers == {"shield": Timer("from Wand of shield", 1, 10)}


@pytest.mark.parametrize(
    ("check", "wisdom", "left", "said"),
    [(5, 1, 0, "Reflex DC 14 half"), (4, 5, 1, "is kept"), (4, 4, 0, "mishap")],
)
def test_a_scroll_above_ones_level_takes_a_check(owner, book, check, wisdom, left, said):
    wizard = saved(owner, "wizard 1", int=16, items=[spell_item(book, "scroll", "fireball")])
    line = use(wizard, {"Caster level check": check, "Wisdom check against a mishap": wisdom})
    assert said in line.text
    assert len(gear(wizard)) == left


def test_a_staff_asks_which_spell_and_uses_its_wielders_numbers(owner):
    wizard = saved(owner, "wizard 12", item("staff-of-frost"), int=20)
    with pytest.raises(Question) as asked:
        use(wizard)
    assert asked.value.choices["spell-cone-of-cold"] == "Cone of cold (2 charges)"
    line = use(wizard, **{"spell-cone-of-cold": 1})
    assert "Reflex DC 20 half" in line.text
    assert "12d6" in line.dice[0]
    assert gear(wizard)[0].charges == 48


def test_daily_uses_run_out_and_come_back_with_rest(owner):
    flier = saved(owner, "fighter 5", item("boots-winged", "feet"))
    for _ in range(3):
        use(flier)
    assert play_of(flier).timers["fly"].rounds == 50
    with pytest.raises(PlayRefused, match="no use of fly left today"):
        use(flier)
    do(flier, "rest")
    undo_step(flier, use(flier).pk)
    assert play_of(flier) == PlayState()


def test_shipped_items_name_spells_that_exist(book):
    for row in book.catalogue.types.values():
        assert counts(row.spell_charges).keys() <= set(row.spells), row.key
        assert daily_uses(row).keys() <= book.spells.keys(), row.key
