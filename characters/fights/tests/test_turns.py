import pytest

from characters.fights.tests.table import foe, text_of
from characters.models import Character
from characters.parties import membership
from characters.parties.tests.table import HTMX, post, seat_in
from characters.rules.build import Prepared, SpellPicks
from characters.tests.factories import CharacterFactory


@pytest.fixture
def three(table):
    table.add(foe("Grask"), foe("Mog"))
    table.start(Grask=20, Ann=15, Mog=10)
    return table


def test_turns_go_round_and_end_being_flat_footed(three):
    assert (three.acting, three.fight.round) == ("Grask", 1)
    assert [row.is_flat_footed for row in three.rows.values()] == [False, True, True]
    assert [three.next() for _ in range(3)] == ["Ann", "Mog", "Grask"]
    assert three.fight.round == 2


def test_a_tie_goes_to_the_higher_modifier(table):
    table.post("add", name="Slow", initiative=1)
    table.post("add", name="Quick", initiative=3)
    table.start(Slow=12, Ann=12, Quick=12)
    assert list(table.rows) == ["Quick", "Ann", "Slow"]


def test_a_group_rolls_once_and_the_party_is_left_to_roll(table):
    table.add(foe(), foe(), foe())
    table.post("do/initiative", roll="groups")
    counts = {name: row.combatant.initiative for name, row in table.rows.items()}
    assert list(counts) == ["Grask 1", "Grask 2", "Grask 3", "Ann"]
    assert counts.pop("Ann") is None
    assert len(set(counts.values())) == 1


def test_a_player_sets_only_their_own_initiative_and_only_once(table, ann, bo, ann_client):
    table.add(foe())
    for character, total in ((bo, 3), (ann, 17), (ann, 25)):
        ann_client.post(f"{table.url}initiative/", {"key": character.pk, "initiative": total}, headers=HTMX)
    assert [table.rows[name].combatant.initiative for name in ("Ann", "Bo")] == [17, None]
    assert table.fight.log.first().who == "Ann"


def test_the_surprised_miss_the_surprise_round(table):
    table.add(foe("Grask"), foe("Mog"))
    table.tick("party", do="surprise")
    table.start(Grask=20, Ann=25, Mog=10)
    assert (table.fight.round, table.acting, table.next()) == (0, "Grask", "Mog")
    assert table.rows["Ann"].is_flat_footed
    assert (table.next(), table.fight.round) == ("Ann", 1)


def test_there_is_no_surprise_round_if_all_are_surprised(table):
    table.add(foe())
    table.tick("party,foes", do="surprise")
    table.start()
    assert table.fight.round == 1


@pytest.mark.parametrize("wait", ["delay", "ready"])
def test_who_waits_goes_just_ahead_of_whoever_is_acting(three, wait):
    three.next(wait=wait)
    three.next()
    three.post("do/act-now", key=three.rows["Grask"].id)
    assert [three.acting, *(three.next() for _ in range(4))] == ["Grask", "Mog", "Ann", "Grask", "Mog"]
    three.post("do/act-now", 422, key=three.rows["Grask"].id)


def test_the_dead_and_the_fled_are_skipped_and_the_dying_prompted(three, dice):
    three.add(foe("Late"))
    assert three.rows["Late"].combatant.initiative == 12
    three.tick("Ann", do="out")
    three.tick("Late", do="damage", points=60)
    three.tick("Mog", do="damage", points=51)
    assert three.next() == "Mog"
    assert "Roll to stabilize" in text_of(three.client.get(three.url))
    dice[100] = 11
    three.post("do/stabilize", key=three.rows["Mog"].id, turn=three.fight.turns, next=1)
    assert (three.lost("Mog"), three.acting) == (52, "Grask")


def test_a_second_next_turn_for_the_same_turn_moves_nothing(three):
    turn = three.fight.turns
    three.post("do/next", turn=turn, token="a")
    assert "already done" in three.post("do/next", turn=turn, token="a")
    assert "already ended" in three.post("do/next", 422, turn=turn, token="b")
    assert three.acting == "Ann"


def test_an_effect_ends_just_before_the_turn_on_which_it_began(three):
    three.post("add", name="Rat")
    three.post("do/correct", key=three.rows["Rat"].id, count=1)
    three.next()
    three.tick("Grask,Mog,Rat", do="switch-on", key="shaken", time=2)
    seen = [(three.next(), *(three.effects(name).get("shaken") for name in ("Mog", "Rat"))) for _ in range(8)]
    assert seen == [
        ("Mog", 2, 2), ("Rat", 2, 2), ("Grask", 2, 2), ("Ann", 1, 1),
        ("Mog", 1, 1), ("Rat", 1, 1), ("Grask", 1, 1), ("Ann", None, None),
    ]  # fmt: skip
    three.undo()
    assert (three.acting, three.effects("Mog"), three.effects("Rat")) == ("Grask", *[{"shaken": 1}] * 2)
    three.next()
    assert three.effects("Mog") == {}


def test_an_effect_keeps_its_place_when_its_caster_dies_or_delays(three):
    three.tick("Ann", do="switch-on", key="shaken", time=3)
    three.next(wait="delay")
    three.post("do/act-now", key=three.rows["Grask"].id)
    three.next()
    three.tick("Grask", do="damage", points=99)
    assert [(three.next(), three.effects("Ann")["shaken"]) for _ in range(4)] == [
        ("Mog", 3), ("Ann", 2), ("Mog", 2), ("Ann", 1),
    ]  # fmt: skip


def test_a_spell_that_is_accepted_late_ends_on_its_casters_turn(table, party, ann, ann_client, client_for):
    spells = {"cleric": SpellPicks(prepared=[Prepared("bless")])}
    scores = {**CharacterFactory.scores, "wis": 14}
    mira = seat_in(party, CharacterFactory(name="Mira", classes=["cleric"], spells=spells, scores=scores))
    table.add(foe())
    table.start(Mira=20, Grask=15, Ann=10)
    caster = client_for(mira.owner)
    caster.post(f"{mira.get_absolute_url()}play/spells/", {"key": "cast cleric 0 bless"})
    caster.post(f"{mira.get_absolute_url()}play/apply/", {"key": mira.log.first().pk, "to": ann.pk})
    assert "Apply to the ticked" not in text_of(table.client.get(table.url))
    table.next()
    table.next()
    ann_client.post(f"{ann.get_absolute_url()}play/accept/", {"key": ann.sent_effects.get().pk})
    assert (table.next(), table.effects("Ann")) == ("Mira", {"bless": 9})


def test_members_join_and_leave_in_mid_fight(three, party, ann):
    seat_in(party, CharacterFactory(name="Cy"))
    three.next()
    membership.leave(ann.owner, ann)
    assert list(three.rows) == ["Grask", "Mog", "Cy"]
    assert three.next() == "Mog"


def test_undo_takes_back_only_the_latest_move_and_only_once(three):
    three.tick("Ann,Mog", do="damage", points=3)
    damage = three.fight.log.first().pk
    three.next()
    assert "has happened since" in three.post("undo", 422, key=damage)
    three.undo()
    assert three.acting == "Grask"
    assert three.rows["Ann"].is_flat_footed
    three.post("undo", key=damage)
    assert "already undone" in three.post("undo", key=damage)
    assert (three.lost("Ann"), three.lost("Mog")) == (0, 0)
    three.undo()
    three.undo()
    assert list(three.rows) == ["Ann"]
    assert not Character.objects.filter(foe=True).exists()


def test_the_party_cannot_rest_in_mid_fight(three, party):
    assert "A fight is going on" in text_of(post(three.client, party, "time/", rest="1"))
