"""A player with two characters at the table, and a game master who also plays."""

import pytest

from characters.parties.tests.table import offer_to_buy, seat_in
from characters.tests.factories import CharacterFactory
from inventory.tests.traders import make_merchant


@pytest.mark.parametrize("is_game_master", [False, True])
def test_each_of_ones_characters_gets_offers_shops_and_trades(party, ann, bo, client_for, is_game_master):
    user = party.game_master if is_game_master else ann.owner
    cyd, anvil = seat_in(party, CharacterFactory(name="Cyd", owner=user)), make_merchant(party.game_master)
    party.merchants.add(anvil.merchant)
    offer, pack = offer_to_buy(bo, cyd, "Breastplate", 50), cyd.inventory.get_absolute_url()
    for path in ("", "poll/"):
        page = client_for(user).get(party.get_absolute_url() + path).text
        for link in (
            f"offers/{offer}/accept/",
            f"shop/?with={anvil.pk}",
            f"trade/?with={bo.inventory_id}",
            "store/",
        ):
            assert f'"{pack}{link}"' in page
        assert f"{pack}trade/?with={cyd.inventory_id}" not in page


def test_one_character_has_nothing_to_choose(party, ann, bo, ann_client):
    page = ann_client.get(party.get_absolute_url()).text
    assert "market-choices" not in page and "act-as" not in page
