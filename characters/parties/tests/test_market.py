"""Shopping at the game master's merchants, and trading within a party."""

from characters.parties.tests.table import HTMX, names_in, offer_to_buy, post, purse_of
from inventory.models import Item, LedgerLine, Merchant, Offer


def open_a_shop(party, owner_client):
    post(owner_client, party, "merchants/open/", kind="armorer", settlement="village")
    return Merchant.objects.get()


def test_players_shop_at_a_merchant_only_while_it_is_open(party, ann, ann_client, owner_client):
    merchant = open_a_shop(party, owner_client)
    shop = f"/inventories/{ann.inventory_id}/shop/?with={merchant.pk}"
    assert shop in ann_client.get(party.get_absolute_url()).text
    assert shop in ann_client.get(f"/inventories/{ann.inventory_id}/merchants/").text
    assert ann_client.get(shop).status_code == 200
    post(owner_client, party, f"merchants/{merchant.pk}/close/")
    assert ann_client.get(shop).status_code == 404
    post(owner_client, party, "merchants/open/", merchant=merchant.pk)
    assert ann_client.get(shop).status_code == 200


def test_closing_a_merchant_takes_its_stock_off_the_table(party, ann, ann_client, owner_client):
    merchant = open_a_shop(party, owner_client)
    give = Item.objects.get(inventory=ann.inventory_id, name="Breastplate").pk
    ann_client.post(f"/inventories/{ann.inventory_id}/trade/match/", {"with": merchant.pk, "give": give})
    assert Item.objects.exclude(hold=None).exists()
    assert LedgerLine.objects.filter(inventory=merchant.pk).latest("id").who == "Ann"
    post(owner_client, party, f"merchants/{merchant.pk}/close/")
    assert not Offer.objects.exists() and not Item.objects.exclude(hold=None).exists()


def test_nothing_moves_until_the_other_player_agrees(party, ann, bo, bo_client):
    offer = offer_to_buy(ann, bo, "Breastplate", 80)
    assert "Breastplate" in names_in(bo.inventory_id)
    page = bo_client.get(party.get_absolute_url()).text
    assert "Offer from Ann" in page and "120 gp" in page  # a breastplate costs 200 gp
    bo_client.post(f"/inventories/{bo.inventory_id}/offers/{offer}/accept/", headers=HTMX)
    assert "Breastplate" not in names_in(bo.inventory_id)
    assert (purse_of(ann.inventory_id).gp, purse_of(bo.inventory_id).gp) == (20, 180)
    assert LedgerLine.objects.filter(inventory=ann.inventory_id).latest("id").who == "Bo"
