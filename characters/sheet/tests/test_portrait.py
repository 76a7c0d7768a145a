import json
import zipfile
from base64 import b64encode
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from PIL import ExifTags, Image

from characters.formats.character_file import FileRefused, read_character
from characters.formats.portrait import MOST_BYTES, make_portrait
from characters.models import Character, Portrait
from characters.tests.factories import CharacterFactory
from characters.tests.pictures import picture
from rpgsite.accounts.download import everything_of


def opened(jpeg):
    return Image.open(BytesIO(jpeg), formats=["JPEG"])


def upload(client, hero, raw):
    file = SimpleUploadedFile("me.png", raw)
    return client.post(
        f"{hero.get_absolute_url()}portrait/", {"picture": file}, headers={"HX-Request": "true"}
    )


@pytest.fixture
def hero(db, owner, owner_client):
    hero = CharacterFactory(owner=owner)
    assert "Saved the portrait." in upload(owner_client, hero, picture()).text
    return hero


def test_a_photo_is_turned_upright_shrunk_and_stripped():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "private"
    jpeg = make_portrait(picture("JPEG", (1600, 800), exif=exif, comment="private"))
    assert opened(jpeg).size == (320, 640)
    assert b"private" not in jpeg and not opened(jpeg).getexif()


@pytest.mark.parametrize(
    ("kind", "mode", "color", "seen"),
    [
        ("PNG", "RGBA", (0, 0, 0, 0), (255, 255, 255)),
        ("PNG", "I;16", 2**15, (128, 128, 128)),
        ("JPEG", "CMYK", (0, 255, 255, 0), (255, 0, 0)),
        ("GIF", "RGB", "blue", (0, 0, 255)),
        ("WEBP", "RGB", "blue", (0, 0, 255)),
    ],
)
def test_each_kind_of_picture_keeps_its_color(kind, mode, color, seen):
    jpeg = make_portrait(picture(kind, mode=mode, color=color))
    assert opened(jpeg).getpixel((5, 5)) == pytest.approx(seen, abs=4)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"<svg/>", "not a JPEG, PNG, WebP or GIF"),
        (lambda: picture(size=(400, 400))[:200], "damaged or cut short"),
        (lambda: bytes(MOST_BYTES + 1), "at most 10 MB"),
        (lambda: picture(size=(5001, 5000), mode="1", color=0), "too many pixels"),
    ],
)
def test_a_refused_upload_names_the_cause_and_keeps_the_old_portrait(hero, owner_client, make, cause):
    reply = upload(owner_client, hero, make())
    assert reply.status_code == 422 and cause in reply.text
    assert opened(Portrait.objects.get().jpeg).size == (60, 40)


def test_only_a_reader_of_the_sheet_sees_it(hero, owner_client, stranger_client):
    own, shared = f"{hero.get_absolute_url()}portrait.jpg", "/shared/a-link/portrait.jpg"
    etag = owner_client.get(own)["ETag"]
    assert owner_client.get(own, headers={"If-None-Match": etag}).status_code == 304
    assert stranger_client.get(own).status_code == upload(stranger_client, hero, picture()).status_code == 404
    Character.objects.update(share_token="a-link")
    assert opened(stranger_client.get(shared).content).size == (60, 40)
    Character.objects.update(share_token=None)
    assert stranger_client.get(shared, headers={"If-None-Match": etag}).status_code == 404


def test_the_sheet_shows_it_without_reading_it(hero, owner_client):
    with CaptureQueriesContext(connection) as queries:
        assert "portrait.jpg?v=" in owner_client.get(hero.get_absolute_url()).text
    assert not [query for query in queries if Portrait._meta.db_table in query["sql"]]


def test_the_file_a_copy_and_the_download_carry_it(hero, owner, owner_client):
    file = owner_client.get(f"{hero.get_absolute_url()}export.json")
    assert file.json()["version"] == 2
    owner_client.post("/characters/import/", {"file": SimpleUploadedFile("hero.json", file.content)})
    owner_client.post(f"{hero.get_absolute_url()}duplicate/")
    assert [opened(each.jpeg).size for each in Portrait.objects.all()] == [(60, 40)] * 3
    archive = zipfile.ZipFile(BytesIO(everything_of(owner)))
    files = [json.loads(archive.read(name)) for name in archive.namelist() if name.startswith("characters/")]
    assert ["portrait" in each for each in files] == [True] * 3


def test_a_file_with_a_bad_portrait_is_refused(hero, owner_client, book):
    file = owner_client.get(f"{hero.get_absolute_url()}export.json").json()
    for written, cause in (("é!", "a picture in base64"), (b64encode(b"<svg/>").decode(), "not a JPEG")):
        with pytest.raises(FileRefused, match=cause):
            read_character(book, json.dumps(file | {"version": 2, "portrait": written}).encode())


def test_once_removed_it_is_gone_from_the_site_and_the_file(hero, owner_client):
    address = hero.get_absolute_url()
    owner_client.post(f"{address}portrait/", {"remove": "1"})
    assert owner_client.get(f"{address}portrait.jpg").status_code == 404 and not Portrait.objects.exists()
    file = owner_client.get(f"{address}export.json").json()
    assert file["version"] == 1 and "portrait" not in file
