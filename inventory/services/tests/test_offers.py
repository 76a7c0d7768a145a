"""Offers between two users: nothing moves until both have agreed to the same terms."""

import pytest

from inventory.models import Inventory, Offer
from inventory.services.offers import MOST_OPEN, withdraw_offers
from inventory.tests.holders import Holder, gear, make
from inventory.tests.traders import answer, ask_for_match, trade, words_of


@pytest.fixture
def brunna(holder):
    return holder("longsword", gear("torch", quantity=15), kind="fellow", gp=10)


@pytest.fixture
def osk(stranger, stranger_client):
    return Holder(make(stranger, "dagger", "flail", kind="fellow", name="Osk", sp=5), stranger_client)


def test_everything_moves_once_the_other_side_accepts_and_neither_can_undo_it(brunna, osk):
    trade(
        brunna,
        osk,
        give=["Longsword", ("Torch", 3)],
        give_coins="2",
        get=["Dagger", "Flail"],
        get_coins="5 sp",
    )
    assert "Osk would be 6 gp 5 sp 3 cp ahead." in words_of(osk.client.get(osk.url))
    assert "up to Osk now" in answer(brunna, "accept").message
    assert brunna.undo().status_code == 409
    assert osk.stacks == {"Dagger": 1, "Flail": 1}
    answer(osk, "accept")
    assert osk.undo().status_code == brunna.undo().status_code == 409
    assert (brunna.stacks, brunna.purse.total_cp) == ({"Torch": 12, "Dagger": 1, "Flail": 1}, 850)
    assert (osk.stacks, osk.purse.total_cp) == ({"Longsword": 1, "Torch": 3}, 200)


def test_an_acceptance_sent_twice_acts_once(brunna, osk):
    trade(brunna, osk, give=[("Torch", 3)])
    offer_id = Offer.objects.get().pk
    answer(osk, "accept", offer_id, token="page-1")
    assert answer(osk, "accept", offer_id, token="page-1").message.startswith("That was already done")
    assert osk.stacks["Torch"] == 3


def test_an_offer_of_something_no_longer_owned_is_refused_whole(brunna, osk):
    trade(brunna, osk, give=["Torch", "Longsword"], get=["Dagger"])
    brunna.post("remove", "Longsword", accept="sure")
    assert answer(osk, "accept").message == "Brunna no longer has Longsword, so nothing was traded."
    assert (brunna.stacks, osk.stacks) == ({"Torch": 15}, {"Dagger": 1, "Flail": 1})


def test_an_item_damaged_since_is_not_what_was_agreed_on(brunna, osk):
    trade(brunna, osk, give=["Longsword"], get=["Dagger"])
    brunna.post("damage", "Longsword", points=1)
    assert "has changed since" in answer(osk, "accept").message


def test_changing_the_terms_closes_the_offer_that_was_agreed_to(brunna, osk):
    trade(brunna, osk, give=["Longsword"], get=["Dagger"])
    first = Offer.objects.get().pk
    trade(brunna, osk, give=[("Torch", 1)], get=["Dagger"], replaces=first)
    assert answer(osk, "accept", first).message == "That offer is no longer open."
    assert Offer.objects.count() == 1


def test_a_closest_match_needs_a_yes_from_each(brunna, osk):
    ask_for_match(brunna, osk, "Longsword")
    answer(brunna, "accept")
    assert "Flail" in osk.stacks
    answer(osk, "accept")
    assert list(osk.stacks) == ["Dagger", "Longsword"]


def test_an_absent_proposer_takes_a_free_name_and_their_ledger_says_so(brunna, osk):
    osk.post("rename", "Flail", name="Torch")
    trade(brunna, osk, get=["Torch"])
    answer(osk, "accept")
    assert brunna.inventory.ledger.latest("id").text == "Got Torch from Osk. The new Torch is called Torch 2."


def test_an_offer_to_someone_out_of_reach_can_only_be_called_off(brunna, osk):
    ask_for_match(osk, brunna, "Flail")
    Inventory.objects.filter(pk=osk.pk).update(kind="wearer")
    assert answer(brunna, "accept").status_code == 409
    assert answer(brunna, "decline").status_code == 200
    assert brunna["Torch"].hold is None


def test_all_of_an_inventorys_offers_are_withdrawn_at_once(brunna, osk, holder, owner):
    third = holder("greatsword", name="Third", kind="fellow")
    ask_for_match(brunna, osk, "Longsword")
    ask_for_match(third, brunna, "Greatsword")
    trade(osk, third, give=["Dagger"])
    withdraw_offers(owner, brunna.pk)
    assert (Offer.objects.get().proposer_id, osk["Flail"].hold, brunna["Longsword"].hold) == (
        osk.pk,
        None,
        None,
    )


def test_a_third_inventory_cannot_answer(brunna, osk, holder):
    trade(osk, brunna, give=["Dagger"])
    for verb in ("accept", "decline"):
        assert answer(holder(name="Third"), verb).message == "That offer is no longer open."


def test_open_offers_are_limited(brunna, osk):
    data = {"give_coins": "1 cp"}
    assert [trade(brunna, osk, **data).status_code for _ in range(MOST_OPEN + 1)][-2:] == [200, 409]
