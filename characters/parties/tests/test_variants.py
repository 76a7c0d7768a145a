"""A table's variants, from the game master's form to the numbers on the sheets."""

from dataclasses import replace

import pytest

from characters.formats.character_file import file_bytes, read_character, write_character
from characters.generator.generate import generate
from characters.generator.request import Request
from characters.models import Character
from characters.parties import membership
from characters.parties.tests.table import post, seat_in
from characters.rules.book.variants import Variants, point_cost, points_spent
from characters.rules.compute import compute_sheet
from characters.storage import database

USUAL = {"hit_points": "rolled", "fractional": "False", "xp_penalty": "shown"}


def made(book, classes, race="elf", **variants):
    return generate(book, Request(race=race, character_class=classes, seed=3, variants=Variants(**variants)))


def from_classes(stat):
    return sum(part.value for part in stat.parts if part.origin == "class")


def test_scores_cost_what_the_table_says():
    assert [point_cost(score) for score in (6, 8, 14, 15, 16, 17, 18)] == [0, 0, 6, 8, 10, 13, 16]


@pytest.mark.parametrize("total", [0, 15, 22, 28, 32, 96])
def test_the_generator_spends_the_tables_points(book, total):
    for classes in ("wizard 5", "paladin 6"):
        data = made(book, classes, point_buy=total)
        assert points_spent(data.build.base_scores) == total
        assert total < 15 or not compute_sheet(book, data).problems


def test_dearer_scores_are_a_problem(book):
    data = made(book, "fighter 1", point_buy=32)
    data.build.variants = Variants(point_buy=28)
    assert [problem.code for problem in compute_sheet(book, data).problems] == ["point-buy"]


@pytest.mark.parametrize(("rule", "points"), [("half", 10 + 6 + 6), ("full", 30)])
def test_fixed_hit_points_name_their_rule(book, rule, points):
    dice = compute_sheet(book, made(book, "fighter 3", hit_points=rule)).hp.parts[0]
    assert dice.value == points
    assert "variant" in dice.source


def test_fractions_are_summed_and_rounded_once(book):
    sheet = compute_sheet(book, made(book, "rogue 1/cleric 1/bard 1/wizard 1", fractional=True))
    assert sheet.base_attack.total == 2  # 3/4 × 3 + 1/2, where the tables give 0
    # Fortitude 1/2 + 3 × 1/3, Reflex 2 × 1/2 + 2 × 1/3, Will 3 × 1/2 + 1/3; each +2 once.
    assert [from_classes(save) for save in (sheet.fort, sheet.ref, sheet.will)] == [3, 3, 3]
    assert not sheet.problems


def test_fractions_change_nothing_within_one_core_class(book):
    for key in ("fighter", "monk", "wizard", "rogue"):
        sheet = compute_sheet(book, made(book, f"{key} 7", fractional=True))
        stats = (sheet.base_attack, sheet.fort, sheet.ref, sheet.will)
        assert not [part for stat in stats for part in stat.parts if "variant" in part.source]


def test_extra_feats_are_picked_and_survive_a_file(book):
    data = made(book, "rogue 1", extra_feats=2)
    assert len(data.build.levels[0].feats) == 3
    assert not compute_sheet(book, data).problems
    file = write_character(book, data, compute_sheet(book, data))
    assert file["version"] == 2
    assert read_character(book, file_bytes(file)).build == data.build


def variants_of(character):
    character.refresh_from_db()
    return database.data_of(character).build.variants


def test_a_partys_variants_reach_all_and_stay_after_leaving(party, owner_client, ann, ann_client, book):
    assert 'name="point_buy"' in owner_client.get(party.get_absolute_url()).text
    assert post(owner_client, party, "variants/", **USUAL | {"point_buy": "200"}).status_code == 422
    post(owner_client, party, "variants/", **USUAL | {"hit_points": "full"})
    late = seat_in(party, database.save_new(ann.owner, made(book, "wizard 2")))
    own = USUAL | {"revision": Character.objects.get(pk=ann.pk).revision, "extra_feats": "1"}
    ann_client.post(f"{ann.get_absolute_url()}edit/variants/", own)
    membership.leave(ann.owner, ann)
    assert variants_of(ann) == variants_of(late) == Variants(hit_points="full")
    ann_client.post(f"{ann.get_absolute_url()}edit/variants/", own)
    assert variants_of(ann) == Variants(extra_feats=1)


def test_a_character_made_from_an_invitation_keeps_to_the_partys_points(party, owner_client, client):
    post(owner_client, party, "variants/", **USUAL | {"point_buy": "32"})
    five = {"name": "Ann", "gender": "female", "race": "elf", "character_class": "rogue", "level": 1}
    client.post(f"/?next={party.invitation_url}", five)
    assert points_spent(Character.objects.get().build["base_scores"]) == 32


@pytest.mark.parametrize(("rule", "gained"), [("shown", 1000), ("applied", 800), ("off", 1000)])
def test_the_multiclass_penalty_on_an_award_and_its_undo(party, owner_client, stranger, book, rule, gained):
    data = made(book, "fighter 4/rogue 1")
    data.build.variants = replace(data.build.variants, xp_penalty=rule)
    hero = seat_in(party, database.save_new(stranger, data))

    def sheet():
        hero.refresh_from_db()
        return compute_sheet(book, database.data_of(hero))

    post(owner_client, party, "award/xp/", to=hero.pk, xp=1000)
    assert (sheet().xp, sheet().xp_penalty) == (10_000 + gained, 0 if rule == "off" else 20)
    owner_client.post(f"{party.stash.get_absolute_url()}undo/{party.stash.ledger.latest('pk').deed_id}/")
    assert sheet().xp == 10_000


def test_an_invitation_tells_of_the_tables_variants(party, owner_client, client):
    invitation = f"/parties/join/{party.invitation}/"
    assert "This table plays with" not in client.get(invitation).text
    post(owner_client, party, "variants/", **USUAL, point_buy=32, extra_feats=0)
    assert "This table plays with 32-point buy." in client.get(invitation).text
