from random import Random

import pytest
from django.http import QueryDict

from characters.editing.levels import level_up, take_back_level
from characters.formats.character_file import file_bytes, read_character, write_character
from characters.generator.generate import generate
from characters.generator.request import Request
from characters.models import Member
from characters.parties import membership
from characters.rules.compute import compute_sheet
from characters.rules.playing.roller import Roller
from characters.rules.spell_items import spell_item
from characters.sheet.play_log import take_step
from characters.sheet.steps import STEPS
from characters.storage import database
from characters.workshop.tests.shop import Shop, make_character
from inventory.goods.pricing import sale_cp
from inventory.services import moving
from inventory.services.action import act
from inventory.services.whole import loadout_of, move_everything
from inventory.tests.holders import gear
from rpgsite.tests.factories import UserFactory

pytestmark = pytest.mark.django_db
BOOK, OWN = "spellbook-wizards", "Wizard's spellbook"


def wizard(*items, **made):
    return Shop(*items, **{"known": ["sleep"], "skills": {"spellcraft": 4}} | made)


def captured(*spells, pages):
    return gear(BOOK, name="Black book", spells=spells, pages=pages)


def copy(shop, source, spell):
    return shop.post("spellbook/copy/", item=shop[source].id, spell=spell, **{"take-10": 1})


def test_copying_a_scroll_takes_the_scroll_gold_and_pages_and_undo_gives_them_back(book):
    shop = wizard(BOOK, spell_item(book, "scroll", "fireball"))
    before = shop.data
    assert "300 gp · 3 pages · DC 18, at +8" in shop.read("spellbook/")
    assert "3 pages, 300 gp and 2 days" in copy(shop, "Scroll of fireball", "fireball")
    assert (shop.data.build.spells["wizard"].known, shop.names) == (["sleep", "fireball"], [OWN])
    assert (shop.gp, sale_cp(shop[OWN], book.catalogue)) == (19_700, 7_50 + 150_00)
    assert "96 blank pages" in shop.read("spellbook/")
    shop.undo()
    assert shop.data == before


def test_a_captured_book_is_unharmed_and_a_blessed_book_is_free_to_write_in():
    shop = wizard(captured("web", "bless", pages=3), BOOK, "blessed-book")
    copy(shop, "Black book", "web")
    assert (shop["Black book"].spells, shop["Blessed book"].spells, shop.gp) == (
        ("web", "bless"),
        ("web",),
        20_000,
    )
    assert all("no such spell" in copy(shop, "Black book", key) for key in ("web", "bless", "fly"))


def test_a_failure_costs_a_day_and_bars_the_spell_until_another_rank(book):
    shop = wizard(BOOK, spell_item(book, "scroll", "fly"))
    character, sent = shop.character, QueryDict(f"item={shop['Scroll of fly'].id}&spell=fly")
    take_step(character.owner, character, STEPS["copy-spell"], sent, roller=Roller(typed={"Spellcraft": 9}))
    assert (shop.gp, len(shop.names)) == (20_000, 2)
    assert "in vain" in character.inventory.ledger.latest("id").text
    assert "another rank" in copy(shop, "Scroll of fly", "fly")
    database.change(character, lambda data: data.build.levels[-1].skill_points.update(spellcraft=5))
    assert "Copied" in copy(shop, "Scroll of fly", "fly")


def test_copying_needs_room_and_a_wizard_without_a_book_keeps_its_spells(book):
    shop = wizard(spell_item(book, "scroll", "fly"), captured("light", pages=97))
    assert "room" in copy(shop, "Scroll of fly", "fly")  # its own sleep takes one of the three pages
    assert "Made Scroll of sleep" in wizard(spare=1).post("magic/make/", type="scroll", spell="sleep")


@pytest.mark.parametrize("level", [1, 20])
def test_a_looted_wizards_books_hold_all_its_spells(book, level):
    party = membership.start(UserFactory(), "The Lanterns")
    data = generate(book, Request(race="human", character_class="wizard", level=level, seed=3))
    foe, known = database.save_new(party.game_master, data), data.build.spells["wizard"].known
    act(party.game_master, [(foe.inventory_id, "manage"), (party.stash_id, "manage")], move_everything)
    books = [each for each in loadout_of(party.stash).items if each.spells]
    assert sorted(key for each in books for key in each.spells) == sorted(known)
    pages = sum(book.spells[key].levels["wizard"] or 1 for key in known)
    assert sum(sale_cp(each, book.catalogue) for each in books) == pages * 50_00 + len(books) * 7_50
    assert max(each.pages for each in books) <= 100


@pytest.mark.parametrize(("npc", "spells"), [(False, ()), (True, ("sleep",))])
def test_only_an_npcs_book_takes_its_free_spells_along(npc, spells):
    party = membership.start(UserFactory(), "The Lanterns")
    character = make_character(BOOK, owner=party.game_master, known=["sleep"])
    Member.objects.create(party=party, character=character, npc=npc)
    needs = [(character.inventory_id, "manage"), (party.stash_id, "manage")]
    act(party.game_master, needs, lambda own, stash: moving.move(own, stash, own.items[0]))
    assert loadout_of(party.stash).items[0].spells == spells


def test_a_copied_spell_uses_up_none_of_the_free_ones(book):
    def left(data):
        return [each.message for each in compute_sheet(book, data).problems if "free spell" in each.message]

    # With Intelligence 18, seven at 1st level and two at each of four more. Sleep is one of them.
    shop, fourteen = wizard(BOOK, spell_item(book, "scroll", "fireball")), "Wizard: 14 free spells left"
    copy(shop, "Scroll of fireball", "fireball")
    file = write_character(book, shop.data, compute_sheet(book, shop.data))
    assert (file["version"], file["spells"]["wizard"]["copied"]) == (2, ["fireball"])
    data = read_character(book, file_bytes(file))
    assert left(data)[0].startswith(fourteen)
    raised = level_up(book, data, "wizard", Random(1))
    assert sum(bool(book.spells[key].levels["wizard"]) for key in raised.build.spells["wizard"].known) == 18
    assert left(raised) == []
    assert "fireball" in take_back_level(book, raised).build.spells["wizard"].known
    shop.undo()
    assert shop.data.build.spells["wizard"].copied == []
