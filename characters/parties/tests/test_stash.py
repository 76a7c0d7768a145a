"""Putting in, taking out, splitting and awarding."""

import pytest

from characters.models import Character
from characters.parties import membership
from characters.parties.tests.table import (
    HTMX,
    everything,
    item_id,
    names_in,
    npc_in,
    post,
    purse_of,
    seat_in,
    stock,
)
from characters.tests.factories import CharacterFactory
from inventory.goods.gear import Coins, Gear
from inventory.goods.money import add
from inventory.models import Item, LedgerLine


def take(client, party, item, to, **data):
    address = f"{party.stash.get_absolute_url()}items/{item}/take/"
    return client.post(address, {"to": to.inventory_id, **data}, headers=HTMX)


def last_line(inventory_id):
    line = LedgerLine.objects.filter(inventory=inventory_id).latest("id")
    return line.who, line.text


def xp_of(character):
    return Character.objects.get(pk=character.pk).play.get("xp")


def test_one_member_puts_in_and_another_takes(party, ann, bo, ann_client, bo_client):
    post(ann_client, party, "put/", pack=ann.inventory_id, item=item_id(ann.inventory_id, "Breastplate"))
    assert last_line(party.stash_id) == ("Ann", "Ann put in Breastplate.")
    assert ">Take</button>" in bo_client.get(party.get_absolute_url()).text
    take(bo_client, party, item_id(party.stash_id, "Breastplate"), bo)
    assert last_line(party.stash_id) == ("Bo", "Bo took Breastplate.")
    assert Item.objects.get(inventory=bo.inventory_id, type="breastplate").quantity == 2
    assert not names_in(party.stash_id) and "Breastplate" not in names_in(ann.inventory_id)


def test_the_second_to_reach_for_an_item_is_told_who_has_it(party, ann, bo, ann_client, bo_client):
    stock(party, Gear(type="dagger", name="Dagger"))
    dagger = item_id(party.stash_id, "Dagger")
    assert take(ann_client, party, dagger, ann).status_code == 200
    late = take(bo_client, party, dagger, bo)
    assert late.status_code == 409 and "Too late" in late.text and "Ann took Dagger." in late.text


def test_part_of_a_stack_can_be_taken(party, ann, ann_client):
    stock(party, Gear(type="torch", name="Torch", quantity=5))
    torches = item_id(party.stash_id, "Torch")
    take(ann_client, party, torches, ann, quantity=2)
    assert "has only 3" in take(ann_client, party, torches, ann, quantity=4).text


def test_a_taken_name_is_asked_about_but_a_gift_takes_a_free_one(party, ann, ann_client, owner_client):
    stock(party, Gear(type="custom", name="Breastplate"))
    item = item_id(party.stash_id, "Breastplate")
    assert "Use the name Breastplate 2" in take(ann_client, party, item, ann).text
    assert "is called Breastplate 2" in take(owner_client, party, item, ann).text
    assert last_line(ann.inventory_id)[0] == last_line(party.stash_id)[0] == "the game master"


def test_coins_go_in_and_out(party, ann, ann_client):
    post(ann_client, party, "coins/", pack=ann.inventory_id, amount="30 gp 5 sp", direction="put")
    post(ann_client, party, "coins/", pack=ann.inventory_id, amount="10", direction="take")
    assert (purse_of(party.stash_id).total_cp, purse_of(ann.inventory_id).total_cp) == (20_50, 79_50)
    reply = post(ann_client, party, "coins/", pack=ann.inventory_id, amount="21", direction="take")
    assert reply.status_code == 409 and "5 sp is missing" in reply.text


@pytest.mark.parametrize(
    ("coins", "share", "left"),
    [({"gp": 100}, 33_33, 1), ({"pp": 1, "cp": 1}, 3_33, 2), ({"cp": 90_000}, 300_00, 0), ({"cp": 3}, 1, 0)],
)
def test_a_split_is_even_and_leaves_the_remainder(party, ann, bo, bo_client, coins, share, left):
    players, npc = [ann, bo, seat_in(party, CharacterFactory(name="Cyd"))], npc_in(party)
    stock(party, **coins)
    assert post(bo_client, party, "split/").status_code == 200
    assert [purse_of(each.inventory_id).total_cp for each in players] == [100_00 + share] * 3
    assert (purse_of(party.stash_id).total_cp, purse_of(npc.inventory_id).total_cp) == (left, 100_00)
    assert last_line(ann.inventory_id)[0] == "Bo"


@pytest.mark.parametrize(
    ("coins", "share", "said"),
    [
        ({"pp": 180}, Coins(pp=90), "90 pp each"),
        (
            {"pp": 3, "sp": 41, "cp": 7},
            Coins(1, 5, 20, 8),
            "1 pp 5 gp 20 sp 8 cp each to Ann and Bo. 1 cp stays",
        ),
        ({"cp": 90_000}, Coins(pp=45), "Ann and Bo could not carry 45,000 cp, so the coins were changed up"),
    ],
)
def test_a_split_hands_out_the_coins_as_they_are(party, ann, bo, bo_client, coins, share, said):
    stock(party, **coins)
    assert said in post(bo_client, party, "split/").text
    assert purse_of(ann.inventory_id) == purse_of(bo.inventory_id) == add(Coins(gp=100), share)


def test_a_split_that_one_member_cannot_carry_moves_nothing(party, ann, bo, owner_client):
    stock(party, pp=1_000_000)
    before = purse_of(ann.inventory_id)
    assert "can carry at most" in post(owner_client, party, "split/").text
    assert (purse_of(ann.inventory_id), purse_of(party.stash_id).pp) == (before, 1_000_000)


def test_there_must_be_something_to_split_and_someone_to_get_it(party, owner_client):
    assert "nobody in the party" in post(owner_client, party, "split/").text
    seat_in(party, CharacterFactory())
    assert "too little to split" in post(owner_client, party, "split/").text


def test_the_game_master_can_undo_a_split(party, ann, bo, owner_client):
    stock(party, gp=10)
    post(owner_client, party, "split/")
    owner_client.post(f"{party.stash.get_absolute_url()}undo/{LedgerLine.objects.latest('id').deed_id}/")
    assert (purse_of(party.stash_id).gp, purse_of(ann.inventory_id).gp) == (10, 100)


def test_coins_are_awarded_to_those_ticked(party, ann, bo, owner_client):
    post(owner_client, party, "award/coins/", to=[bo.pk], amount="25")
    assert (purse_of(ann.inventory_id).gp, purse_of(bo.inventory_id).gp) == (100, 125)
    assert last_line(bo.inventory_id) == ("the game master", "Was awarded 25 gp.")


def test_xp_is_awarded_to_each_or_shared_and_only_once(party, ann, bo, owner_client):
    for _ in range(2):
        post(owner_client, party, "award/xp/", to=[ann.pk, bo.pk], xp=601, shared="on", token="one")
    assert (xp_of(ann), xp_of(bo)) == (300, 300)
    assert "Ann can level up" in post(owner_client, party, "award/xp/", to=[ann.pk], xp=700).text
    assert (xp_of(ann), xp_of(bo)) == (1000, 300)


def test_xp_that_one_cannot_lose_is_taken_from_nobody(party, ann, bo, owner_client):
    post(owner_client, party, "award/xp/", to=[ann.pk], xp=500)
    assert "Bo: XP must stay" in post(owner_client, party, "award/xp/", to=[ann.pk, bo.pk], xp=-100).text
    assert xp_of(ann) == 500


def test_an_award_to_someone_who_has_left_or_an_npc_is_refused(party, ann, bo, owner_client):
    membership.leave(bo.owner, bo)
    for other in (bo, npc_in(party)):
        assert post(owner_client, party, "award/xp/", to=[ann.pk, other.pk], xp=5).status_code == 409
    assert xp_of(ann) is None


@pytest.mark.parametrize("bad", ["", "0", "<b>\0", "9" * 5000, "-1"])
def test_bad_input_is_refused_and_changes_nothing(party, ann, owner_client, ann_client, bad):
    stock(party, Gear(type="torch", name="Torch"), gp=10)
    before, pack = everything(), ann.inventory_id
    replies = [
        post(ann_client, party, "put/", pack=pack, item=bad),
        post(ann_client, party, "put/", pack=bad, item=1),
        post(ann_client, party, "coins/", pack=pack, amount=bad),
        post(owner_client, party, "award/coins/", to=[ann.pk], amount=bad),
        post(owner_client, party, "award/coins/", to=[bad], amount=5),
        post(owner_client, party, "award/xp/", to=[ann.pk], xp=bad),
        post(owner_client, party, "hoard/", level=bad),
        post(owner_client, party, f"hoard/{'9' * 40}/drop/"),
        post(owner_client, party, "merchants/open/", merchant=bad),
        post(owner_client, party, "merchants/open/", kind=bad, settlement=bad),
        take(ann_client, party, "9" * 40, ann, quantity=bad),
    ]
    assert all(reply.status_code in (409, 422) for reply in replies), [each.status_code for each in replies]
    assert everything() == before


def test_without_javascript_an_action_comes_back_to_the_party(party, ann, ann_client):
    stock(party, gp=10)
    page = ann_client.post(f"{party.get_absolute_url()}split/", follow=True)
    assert page.redirect_chain[0][0].startswith(party.get_absolute_url()) and "10 gp to Ann" in page.text


def test_the_stash_says_whom_an_item_does_not_fit(party, ann, owner_client, ann_client, client_for):
    pip = seat_in(party, CharacterFactory(name="Pip", race="halfling", items=[]))
    stock(party, Gear(type="chain-shirt", name="Chain shirt"))
    for client in (owner_client, client_for(pip.owner)):
        page = client.get(party.get_absolute_url()).text
        assert "Does not fit Pip<" in page and "Medium size" in page
    assert "Does not fit" not in ann_client.get(party.get_absolute_url()).text


def test_the_ledger_names_the_character_that_a_player_acted_as(party, ann, ann_client):
    cyd = seat_in(party, CharacterFactory(name="Cyd", owner=ann.owner))
    post(ann_client, party, "coins/", pack=cyd.inventory_id, amount="1")
    assert last_line(party.stash_id) == ("Cyd", "Cyd put in 1 gp.")
