import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from characters.models import Character
from characters.tests.sample_files import everything, holds, minimal
from inventory.models import Inventory

pytestmark = pytest.mark.django_db


def upload(client, file):
    raw = file if isinstance(file, bytes) else json.dumps(file).encode()
    return client.post("/characters/import/", {"file": SimpleUploadedFile("hero.json", raw)}, follow=True)


def exported(client, imported):
    return client.get(f"{imported.redirect_chain[-1][0]}export.json").content


def said(response):
    return " ".join(map(str, response.context["messages"]))


def test_export_import_export_gives_the_same_file(client):
    first = exported(client, upload(client, everything()))
    assert holds(json.loads(first), everything())
    assert exported(client, upload(client, first)) == first
    assert Character.objects.count() == 2


def test_it_names_what_the_site_lacks_and_every_rename(client):
    items = [{"type": "dagger"}, {"type": "dagger"}, {"type": "owl-cloak"}]
    message = said(upload(client, minimal(items=items)))
    assert "Imported Brunna." in message
    assert "owl-cloak" in message
    assert "Dagger 2" in message


def test_a_long_list_of_renames_continues_in_the_ledger(client):
    assert "13 more are listed in the ledger" in said(
        upload(client, minimal(items=[{"type": "dagger"}] * 20))
    )
    assert "Dagger 20" in Inventory.objects.get().ledger.get().text


def test_the_second_item_in_a_slot_goes_to_the_pack(client):
    items = [{"type": key, "slot": "chestpiece"} for key in ("scale-mail", "breastplate")]
    response = upload(client, minimal(items=items))
    assert "Breastplate went to the pack" in said(response)
    assert [item["slot"] for item in json.loads(exported(client, response))["items"]] == ["chestpiece", None]


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (b"", "The file is empty."),
        (b'{"format": "rpgs', "cut short"),
        (b" " * 2_200_000, "at most 2 MB"),
        (minimal(race="<b>owlfolk"), "no race &quot;&lt;b&gt;owlfolk"),
    ],
    ids=["empty", "cut", "large", "race"],
)
def test_a_refused_file_saves_nothing(client, django_user_model, file, cause):
    assert cause in upload(client, file).text
    assert not Inventory.objects.exists()
    assert not django_user_model.objects.exists()


def test_posting_no_file_asks_for_one(client):
    assert "Choose a character file" in client.post("/characters/import/", {"file": "text"}).text


@pytest.mark.parametrize("page", ["stat-block/", "print/"])
def test_the_stat_block_and_the_printed_sheet_are_private_and_escape_text(
    owner_client, stranger_client, page
):
    address = upload(owner_client, everything() | {"name": "<i>Zoë"}).redirect_chain[-1][0] + page
    shown = owner_client.get(address).text
    assert "&lt;i&gt;Zoë" in shown
    assert "<i>Zoë" not in shown
    assert "Magic missile (Silent Spell)" in shown
    assert stranger_client.get(address).status_code == 404


def test_the_largest_values_that_are_read_can_be_stored_and_shown(client):
    item = {
        "type": "x" * 80, "name": "ﷺ" * 198, "quantity": 10**6, "price_cp": 10**12, "weight_lb": 10**6,
        "max_hp": 10**6, "hp": 1, "enhancement": 100, "notes": "n" * 10_000,
    }  # fmt: skip
    file = minimal(
        name="ﷺ" * 100,
        seed=2**63 - 1,
        base_scores=dict.fromkeys(minimal()["base_scores"], 200),
        levels=[{"class": "wizard", "hit_die": 1000}] * 40,
        purse=dict.fromkeys(["pp", "gp", "sp", "cp"], 10**12),
        items=[item, item],
    )
    response = upload(client, file)
    assert "Imported" in said(response)
    assert "Imported" in said(upload(client, exported(client, response)))
