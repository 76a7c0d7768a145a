import pytest

from characters.fights.tests.table import foe, text_of
from characters.models import Character
from characters.parties.tests.table import HTMX, everything, names_in, purse_of
from inventory.goods.gear import Gear


@pytest.fixture
def won(table, bo):
    sword = Gear(type="longsword", name="Longsword +1", slot="main-hand", masterwork=True, enhancement=1)
    table.add(foe("Grask", items=[sword]), foe("Mog"), foe("Runner"))
    table.start()
    table.tick("Grask,Mog", do="damage", points=70)
    return table


def ending(table, **more):
    beaten = [table.rows[name].id for name in ("Grask", "Mog")]
    return {"fight": table.fight.pk, "defeated": beaten, "looted": beaten, "token": "t", **more}


def xp_of(*characters):
    return [Character.objects.get(pk=each.pk).play.get("xp") or 0 for each in characters]


def test_the_screen_offers_xp_for_those_that_are_down(won):
    assert text_of(won.client.get(f"{won.url}end/")).count("<b>300 XP</b>") == 2
    everyone = [row.id for row in won.rows.values()]
    reply = won.client.post(f"{won.url}end/", {"preview": 1, "defeated": everyone}, headers=HTMX)
    assert "<b>450 XP</b>" in text_of(reply)
    assert not won.fight.ended


def test_it_ends_once_and_can_be_undone(won, party, ann, bo, ann_client):
    before, sent = everything(), ending(won, **{f"xp-{won.rows['Bo'].id}": "1,000"})
    for token in ("t", "t", "another"):
        won.client.post(f"{won.url}end/", sent | {"token": token})
    assert xp_of(ann, bo) == [300, 1000]
    assert {"Longsword +1", "Scale mail"} <= names_in(party.stash_id)
    assert (purse_of(party.stash_id).gp, everything()) == (14, before)
    won.undo()
    assert (xp_of(ann, bo), names_in(party.stash_id), everything()) == ([0, 0], set(), before)
    assert won.rows["Grask"].character.inventory.items.get().slot == "main-hand"
    assert 'id="in-fight"' in text_of(ann_client.get(ann.get_absolute_url()))


def test_magic_can_arrive_unidentified(won, party, ann_client):
    won.client.post(f"{won.url}end/", ending(won, unidentified="on"))
    for address in (party.get_absolute_url(), won.url, f"{party.stash.get_absolute_url()}history/"):
        assert "Longsword +1" not in text_of(ann_client.get(address))
    assert "Fine longsword" in names_in(party.stash_id)


def test_bad_xp_changes_nothing(won, party):
    reply = won.client.post(f"{won.url}end/", ending(won, **{f"xp-{won.rows['Bo'].id}": "lots"}))
    assert "The XP of Bo must be" in text_of(reply)
    assert (won.fight.ended, names_in(party.stash_id)) == (False, set())


def test_the_next_fight_clears_the_foes_away_and_keeps_the_log(won, party, ann_client):
    first = won.fight
    won.client.post(f"{won.url}end/", ending(won))
    assert "Human ×3" in text_of(ann_client.get(won.url))
    won.add(foe("New"))
    assert [each.name for each in Character.objects.filter(foe=True)] == ["New"]
    assert "Defeated: " in text_of(won.client.get(first.get_absolute_url()))
    assert "Scale mail" in names_in(party.stash_id)
    won.post("undo", 422, key=first.log.first().pk)
