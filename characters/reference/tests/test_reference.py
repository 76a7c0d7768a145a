import html
import re

import pytest

from characters.models import Effect, Feat, Spell
from characters.reference.views import SECTIONS
from characters.rules.book import tables
from characters.rules.book.describe import describe_effect, describe_effects

pytestmark = pytest.mark.django_db


def words_of(response):
    assert response.status_code == 200
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", response.text)).split())


def found(response):
    assert response.status_code == 200
    return [row["link"].text for row in response.context["rows"]]


@pytest.mark.parametrize("section", SECTIONS.values(), ids=list(SECTIONS))
def test_every_row_has_a_line_and_an_entry(book, client, section):
    rows = list(section.table(book).values())
    for row in rows:
        assert section.entry(book, row).facts
        assert all(isinstance(cell, str) for cell in section.cells(book, row))
    assert rows[0].name in words_of(client.get(f"/reference/{section.key}/{rows[0].key}/"))


def test_a_visitor_reads_the_reference_without_becoming_a_user(client, django_user_model):
    assert "Spells 606" in words_of(client.get("/reference/"))
    assert not django_user_model.objects.exists()


def test_a_class_shows_its_level_table_with_features_that_grow(client):
    page = words_of(client.get("/reference/classes/rogue/"))
    assert "Craft (all)" in page
    assert "Knowledge (local)" in page
    assert "3rd +2 +1 +3 +1 Sneak attack +2d6, Trap sense +1" in page
    assert "15th +11/+6/+1 +5 +9 +5 Sneak attack +8d6, Trap sense +5" in page


def test_a_caster_shows_its_slots_spells_known_and_list(client):
    response = client.get("/reference/classes/bard/")
    page = words_of(response)
    assert "2nd 3 0 — — — — —" in page
    assert "2nd 5 2 — — — — —" in page
    assert 'href="/reference/spells/glibness/"' in response.text


def test_a_feat_links_to_what_it_needs_and_leads_to(client):
    response = client.get("/reference/feats/cleave/")
    assert "Strength 13" in words_of(response)
    assert 'href="/reference/feats/power-attack/"' in response.text
    assert 'href="/reference/feats/great-cleave/"' in response.text


def test_an_item_shows_its_price_and_numbers(client):
    page = words_of(client.get("/reference/items/longsword/"))
    assert "Price 15 gp Weight 4 lb." in page
    assert "1d8 (1d6 if Small) slashing Critical 19–20/×2" in page


def test_spells_filter_by_class_level_and_school(client):
    response = client.get("/reference/spells/", {"class": "wizard", "level": "1", "school": "evocation"})
    assert found(response) == ["Burning hands", "Floating disk", "Magic missile", "Shocking grasp"]


def test_items_filter_by_kind(client):
    names = found(client.get("/reference/items/", {"kind": "shield", "q": "buckler"}))
    assert names[0] == "Buckler"
    assert not found(client.get("/reference/items/", {"kind": "food", "q": "buckler"}))


def test_a_search_puts_the_very_name_first(client):
    assert found(client.get("/reference/spells/", {"q": "FIREBALL"}))[:2] == [
        "Fireball",
        "Delayed blast fireball",
    ]
    assert "Bull's strength" in words_of(client.get("/reference/", {"q": "bull’s"})).replace("’", "'")


def test_a_long_list_is_paginated_and_costs_one_query(client, django_assert_num_queries):
    first = found(client.get("/reference/spells/"))
    with django_assert_num_queries(1):
        second = found(client.get("/reference/spells/", {"page": 2}))
    assert len(first) == len(second) == 50
    assert not set(first) & set(second)


def test_homebrew_appears_at_once_and_stays_text(client):
    feat = Feat.objects.create(key="owl-eyes", name="<b>Owl</b> Eyes")
    Effect.objects.create(feat=feat, target="skill:spot", amount=3)
    assert found(client.get("/reference/feats/", {"q": "owl</b>"})) == ["<b>Owl</b> Eyes"]
    response = client.get("/reference/feats/owl-eyes/")
    assert "Spot: +3." in words_of(response)
    assert "<b>Owl" not in response.text


def test_a_retired_rule_leaves_the_list_but_keeps_its_page(client):
    Spell.objects.filter(pk="fireball").update(retired=True)
    assert "Fireball" not in found(client.get("/reference/spells/", {"q": "fireball"}))
    assert "no longer offered" in words_of(client.get("/reference/spells/fireball/"))


@pytest.mark.parametrize("junk", ["\x00", "<script>", "9" * 5000, "-1", "²"])
def test_junk_in_the_query_is_harmless(client, junk):
    query = dict.fromkeys(["q", "page", "class", "level", "school"], junk)
    for address in ("/reference/", "/reference/spells/"):
        response = client.get(address, query)
        assert response.status_code == 200
        assert "<script>" not in response.text


@pytest.mark.parametrize(
    "address", ["/reference/users/", "/reference/feats/nothing/", "/reference/feats/%00/"]
)
def test_what_is_not_there_is_not_found(client, address):
    assert client.get(address).status_code == 404


@pytest.mark.parametrize(
    ("fields", "sentence"),
    [
        (
            {
                "target": "saves",
                "operation": "note",
                "amount": 2,
                "bonus_type": "racial",
                "text": "against poison",
            },
            "All saves: +2 racial against poison.",
        ),
        (
            {"target": "ac", "amount": 1, "ability": "wis", "positive_only": True, "when": ("!armored",)},
            "Armor Class: + Wisdom bonus, while not wearing any armor.",
        ),
        (
            {"target": "threat:{choice}", "operation": "multiply", "amount": 200},
            "Threat range (the chosen weapon): ×2.",
        ),
        (
            {"target": "feat:manyshot", "operation": "grant", "per": "class-level", "start": 6, "every": 0},
            "Gives the feat Manyshot from class level 6.",
        ),
        ({"target": "no-such:thing", "amount": 1}, "No such (thing): +1."),
    ],
)
def test_an_effect_reads_as_a_sentence(book, fields, sentence):
    assert describe_effect(book, tables.Effect(**fields)) == sentence


def test_rows_that_build_one_number_share_a_sentence(book):
    rows = [
        tables.Effect(target="spell-resistance", amount=10),
        tables.Effect(target="spell-resistance", amount=1, per="class-level"),
    ]
    assert describe_effects(book, rows) == ["Spell resistance: +10, +1 per class level."]


def test_names_that_start_with_the_query_come_before_others(client):
    assert found(client.get("/reference/spells/", {"q": "fire"}))[0] == "Fire seeds"


def test_a_bonus_feat_lists_the_feats_of_its_categories(client):
    page = words_of(client.get("/reference/classes/wizard/"))
    assert all(feat in page for feat in ("Brew Potion", "Empower Spell")) and "Cleave" not in page
