"""The downloads for Foundry, and who gets what in them."""

import io
import json
import zipfile

from characters.fights.encounters.tests.test_saved import Saved
from characters.fights.tests.table import foe
from characters.models import Character
from characters.parties.tests.test_unidentified import SWORD, hide, sword


def actors_in(reply):
    assert reply["Content-Type"] == "application/zip"
    archive = zipfile.ZipFile(io.BytesIO(reply.content))
    return {name: json.loads(archive.read(name)) for name in archive.namelist()}


def test_only_the_game_master_gets_the_true_item_and_only_the_owner_the_personality(
    party, ann, ann_client, owner_client, stranger_client
):
    hide(party, ann.inventory_id, sword())
    Character.objects.filter(pk=ann.pk).update(share_token="link", build=ann.build | {"personality": "Sly"})
    address = f"{ann.get_absolute_url()}foundry.json"
    assert address in ann_client.get(ann.get_absolute_url()).text
    own, masters = ann_client.get(address), owner_client.get(address)
    shared = owner_client.get("/shared/link/foundry.json")
    assert own["Content-Disposition"] == 'attachment; filename="ann-foundry.json"'
    assert [SWORD in reply.text for reply in (own, masters, shared)] == [False, True, False]
    assert ["Sly" in reply.text for reply in (own, masters, shared)] == [True, False, False]
    assert "flaming" not in (own.text + shared.text).lower()
    assert stranger_client.get(address).status_code == 404


def test_a_saved_encounter_is_a_zip_of_numbered_foes(owner_client, stranger_client):
    address = Saved(owner_client, "a troll and 2 ogres").url + "foundry.zip"
    actors = actors_in(owner_client.get(address))
    assert list(actors) == ["01-troll.json", "02-ogre-1.json", "03-ogre-2.json"]
    assert [each["name"] for each in actors.values()] == ["Troll", "Ogre 1", "Ogre 2"]
    assert stranger_client.get(address).status_code == 404


def test_without_foes_there_is_a_message_and_no_zip(owner_client, table):
    for page in (Saved(owner_client).url, table.url):
        assert "no foe with a sheet" in owner_client.get(f"{page}foundry.zip", follow=True).text


def test_a_fights_foes_come_as_they_stand_and_only_to_the_game_master(table, ann_client):
    wounded = foe("Grub", hp=20)
    wounded.play.damage = 6
    table.add(wounded)
    [actor] = actors_in(table.client.get(f"{table.url}foundry.zip")).values()
    assert (actor["name"], actor["system"]["attributes"]["hp"]["value"]) == ("Grub", 14)
    assert ann_client.get(f"{table.url}foundry.zip").status_code == 404
