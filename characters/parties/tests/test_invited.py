"""However an invited player makes a character, they come back to the invitation."""

import html
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from characters.editing.builder import drafts
from characters.editing.tests.pages import Page
from characters.formats.character_file import file_bytes, write_character
from characters.generator.generate import generate
from characters.generator.request import Request
from characters.models import Character, SavedDraft
from characters.parties.tests.table import post
from characters.rules.book.words import ABILITIES
from characters.rules.compute import compute_sheet


def link(page, words):
    return html.unescape(re.search(rf'href="([^"]*)">{words}', page.text)[1])


def action(page):
    return html.unescape(re.search(r'<form class="stack" method="post" action="([^"]*)"', page.text)[1])


@pytest.fixture
def invitation(party, client):
    return client.get(party.invitation_url)


def test_the_builder_takes_the_tables_variants_and_leads_back(book, party, invitation, client, owner_client):
    post(
        owner_client,
        party,
        "variants/",
        hit_points="rolled",
        fractional="False",
        xp_penalty="shown",
        point_buy="32",
    )
    address = link(invitation, "Build it")
    assert link(client.get(link(invitation, "Create a character")), "Build it") == address
    page = Page(client, address)
    assert page.text.count(f'action="{address}"') == 2
    page = page.send(race="dwarf").send(add="fighter")
    assert drafts.read(book, SavedDraft.objects.get()).build.variants.points == 32
    assert page.send(finish=1).url == party.invitation_url


def test_paper_leads_back(party, invitation, client):
    page = Page(client, link(invitation, "Build it")).send(paper=1)
    typed = {"name": "Ann", "gender": "female", "race": "Elf", "classes": "Fighter 1"}
    assert page.send(dict.fromkeys(ABILITIES, "10"), **typed, create=1).url == party.invitation_url


@pytest.mark.parametrize("count", [1, 2])
def test_an_import_leads_back_with_or_without_a_report(book, party, invitation, client, count):
    data = generate(book, Request(race="elf", character_class="rogue", seed=1))
    raw = file_bytes(write_character(book, data, compute_sheet(book, data)))
    files = [SimpleUploadedFile("ann.json", raw) for _ in range(count)]
    reply = client.post(link(invitation, "import it"), {"file": files})
    if count > 1:
        reply = client.post(action(reply), Page(client, "", reply).values)
    assert (reply.url, Character.objects.count()) == (party.invitation_url, count)


@pytest.mark.parametrize("address", ["//elsewhere.example/", "https://elsewhere.example/", "/a" * 200 + "/"])
def test_the_way_back_is_a_page_of_this_site(client, db, address):
    page = Page(client, f"/build/?next={address}").send(finish=1)
    assert page.url == Character.objects.get().get_absolute_url()
