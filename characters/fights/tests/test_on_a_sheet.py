"""What a player's sheet says of the fight, and of its end."""

from characters.fights.tests.table import foe, text_of
from characters.parties.tests.table import seat_in
from characters.sheet.tests.casters import cast, do, saved
from rpgsite.tests.factories import UserFactory


def test_fallen_foes_go_to_the_foot_of_the_list(table, ann, ann_client):
    table.add(foe("Grask", race="dwarf"), foe("Mog", race="elf"))
    table.start(Grask=20, Ann=15, Mog=10)
    table.tick("Grask", do="damage", points=99)
    listed = text_of(ann_client.get(ann.get_absolute_url())).partition("turn-order")[2]
    assert listed.index(">Ann<") < listed.index(">Elf<") < listed.index(">Dwarf<")


def test_a_summoned_creatures_turn_is_its_players(table, party, ann, ann_client, client_for):
    mira = seat_in(party, saved(UserFactory(), "cleric 3", wis=14, prepared=["summon-monster-i"]))
    table.add(foe())
    table.start(Mira=20, Ann=15, Grask=10)
    do(mira, "creature", key=cast(mira, "summon-monster-i").pk, creature="summon-monster-i celestial-dog")
    assert table.next() == "Celestial dog"
    assert "Your turn: <bdi>Celestial dog" in text_of(client_for(mira.owner).get(mira.get_absolute_url()))
    assert "Your turn" not in text_of(ann_client.get(ann.get_absolute_url()))


def test_the_end_leads_to_the_loot_and_to_a_new_level(table, ann, ann_client):
    table.add(foe())
    table.start()
    assert "XP for a new level" not in text_of(ann_client.get(ann.get_absolute_url()))
    table.client.post(f"{table.url}end/", {"fight": table.fight.pk, f"xp-{table.rows['Ann'].id}": 1000})
    assert '?tab=loot">The loot' in text_of(table.client.get(table.url))
    assert "XP for a new level" in text_of(ann_client.get(ann.get_absolute_url()))
    assert "XP for a new level" not in text_of(table.client.get(ann.get_absolute_url()))
