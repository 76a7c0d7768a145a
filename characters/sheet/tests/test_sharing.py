import pytest

from characters.tests.factories import CharacterFactory


@pytest.fixture
def character(owner):
    return CharacterFactory(owner=owner)


def share(client, character, **fields):
    client.post(f"{character.get_absolute_url()}share/", fields)
    character.refresh_from_db()
    return f"/shared/{character.share_token}/"


def test_a_link_shows_the_sheet_and_its_file_with_nothing_to_press(character, owner_client, client):
    link = share(owner_client, character)
    assert link in owner_client.get(character.get_absolute_url()).text
    html = client.get(link).text
    assert "Scale mail" in html
    assert 'method="post"' not in html and str(character.pk) not in html
    assert client.get(f"{link}export.json").json()["name"] == "Brunna"


def test_a_link_opens_no_other_door(character, owner_client, client):
    link = share(owner_client, character)
    client.get(link)
    assert client.get(character.get_absolute_url()).status_code == 404
    assert client.post(f"{link}delete/").status_code == 404


def test_sharing_twice_keeps_the_link(character, owner_client):
    assert share(owner_client, character) == share(owner_client, character)


def test_a_revoked_link_stays_dead_when_a_new_one_is_made(character, owner_client, client):
    old = share(owner_client, character)
    share(owner_client, character, revoke="1")
    assert client.get(old).status_code == 404
    new = share(owner_client, character)
    assert (client.get(old).status_code, client.get(new).status_code) == (404, 200)


def test_a_deleted_characters_link_does_not_open(character, owner_client, client):
    link = share(owner_client, character)
    owner_client.post(f"{character.get_absolute_url()}delete/")
    assert client.get(link).status_code == 404


@pytest.mark.parametrize("page", ["", "export.json", "stat-block/", "print/"])
def test_a_revoked_link_says_so_and_does_not_advise_signing_in(client, db, page):
    reply = client.get(f"/shared/revoked/{page}")
    assert reply.status_code == 404
    assert "It was revoked" in reply.text
    assert "sign in" not in reply.text.lower()
