"""Prepared lists kept by name."""

from characters.editing.pickers import encode
from characters.sheet.tests.casters import saved
from characters.sheet.tests.test_play_pages import play_of


def test_a_list_is_kept_loaded_and_forgotten(owner, owner_client):
    cleric = saved(owner, "cleric 1", wis=14, prepared=["bless"])

    def post(spell, **values):
        cleric.refresh_from_db()
        page = {"revision": cleric.revision, "class": "cleric", "prepared-cleric": encode(spell)}
        return owner_client.post(f"{cleric.get_absolute_url()}edit/prepare/", page | values)

    post("bless", keep_as="War")
    post("sanctuary", keep_as="Town")
    assert play_of(cleric).prepared_lists == {"Town": {"cleric": ["sanctuary"]}, "War": {"cleric": ["bless"]}}
    loaded = post("sanctuary", load="War")
    assert [each.spell for each in loaded.context["sheet"].build.spells["cleric"].prepared] == ["bless"]
    assert "Not saved yet" in loaded.text
    post("bless", forget="Town")
    assert list(play_of(cleric).prepared_lists) == ["War"]
