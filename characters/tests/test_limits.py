"""Inputs that once took far longer than their size. Each is refused, or its work is counted."""

import json
import struct
import zlib
from base64 import b64encode
from difflib import SequenceMatcher, get_close_matches
from io import BytesIO
from random import Random

import pytest
from django.db import connection
from django.http import QueryDict
from PIL import Image

from characters.editing.builder.paper import page
from characters.editing.builder.paper.character import LISTS, Unreadable
from characters.editing.builder.tests.test_paper import read
from characters.fights.real_dice import roller_for
from characters.formats.character_file import FileRefused, read_character, write_character
from characters.formats.history.orders import intelligence_patterns
from characters.formats.pcgen.reader import read_pcgen
from characters.formats.pcgen.tests.samples import feat, pcg, spell
from characters.formats.personal_rules import make_rule
from characters.formats.portrait import make_portrait
from characters.formats.written import lists, names
from characters.generator.creatures import find_creature
from characters.generator.generate import generate
from characters.generator.request import Request
from characters.npcs import drawing
from characters.npcs.sentence import read_briefs
from characters.rules.book import rule_links
from characters.rules.compute import compute_sheet
from characters.rules.personal.overlay import book_with, faults_in
from characters.rules.playing.play import PlayRefused
from characters.rules.playing.roller import D20
from characters.tests.pictures import picture


def calls_of(monkeypatch, owner, name):
    calls, usual = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *arguments: calls.append(arguments) or usual(*arguments))
    return calls


@pytest.mark.parametrize(
    "sentence",
    [
        "orc or goblin or kobold or gnoll or ogre or troll or bugbear assassins or loremasters or archmages",
        "; ".join(["an orc or goblin lich wizard"] * 10) + "; a ghost fighter",
    ],
)
def test_a_sentence_that_needs_too_many_searches_is_refused(book, sentence):
    with pytest.raises(ValueError, match="in 21 ways, and 20 is the most"):
        read_briefs(book, sentence)


@pytest.mark.parametrize("field", LISTS)
def test_a_list_past_its_limit_is_refused_before_any_list_is_read(book, monkeypatch, field):
    lines = calls_of(monkeypatch, lists, "_one_line")
    with pytest.raises(Unreadable, match="12,000 characters") as refusal:
        read(book, **{field: "," + " " * 12_000})
    assert refusal.value.field == field and not lines


def test_too_many_templates_are_refused_before_anyone_is_made(book):
    with pytest.raises(ValueError, match="at most 8 templates"):
        generate(book, Request(templates=("fiendish",) * 9))


def test_a_text_too_long_for_a_name_is_not_compared_with_the_monsters(book):
    with pytest.raises(ValueError, match=r"no monster called “[a-z ]+”\.$"):
        find_creature(book, "wolf " * 100)


def test_each_field_of_real_dice_has_a_limit():
    assert roller_for(QueryDict(f"d20={'7,' * 40}")).throw("Attack 40", D20).total == 7
    with pytest.raises(PlayRefused, match="at most 40 numbers"):
        roller_for(QueryDict(f"d20={'7,' * 41}"))


def test_each_choice_in_a_bracket_counts_as_a_feat(book):
    with pytest.raises(Unreadable, match="60 feats"):
        read(book, feats="Weapon Focus (club, dagger, sling)\n" * 21)


def test_entries_are_not_joined_past_the_limit_of_one():
    found = lists.entries("rope" + ", worn" * 100, lambda first, second: True)
    assert max(len(each.text) for each in found) <= lists.LONGEST_ENTRY
    assert sum(each.text.count("worn") for each in found) == 100


def test_a_list_from_a_spreadsheet_or_a_chat_has_its_entries():
    found = lists.entries("```text\n1st:\tmagic missile\tshield\nSpot\t4 ranks\n2\tdaggers\nrope\tx2\n```")
    assert [each.text for each in found] == [
        "magic missile",
        "shield",
        "Spot 4 ranks",
        "2 daggers",
        "rope x2",
    ]


def test_foes_that_have_no_room_are_not_made(db, client, monkeypatch):
    fight = f"{client.post('/parties/', {'name': 'Table'}).url}fight/"
    client.post(f"{fight}add/", {"sentence": "a wolf"})
    encounter = client.post("/encounters/", {"sentence": "a wolf", "save": "1"}).url
    made = calls_of(monkeypatch, drawing, "meet_monster")
    assert "room for 99 more" in client.post(f"{fight}add/", {"sentence": "100 orcs"}, follow=True).text
    assert "101 foes" in client.post(f"{encounter}change/sentence/", {"sentence": "100 orcs"}).text
    assert not made


def test_a_paper_sheet_is_worked_out_before_its_draft_is_locked(db, client, monkeypatch):
    address, depths, usual = client.post("/build/", {"paper": "1"}).url, [], page.copy_from_paper
    monkeypatch.setattr(
        page, "copy_from_paper", lambda *given: depths.append(len(connection.atomic_blocks)) or usual(*given)
    )
    scores = dict.fromkeys(("str", "dex", "con", "int", "wis", "cha"), 10)
    reply = client.post(address, {"race": "elf", "classes": "Bard 1", "check": "1", "revision": 2, **scores})
    assert reply.status_code == 200 and depths == [len(connection.atomic_blocks)]


def test_a_slip_is_compared_with_few_names_and_none_that_is_alike_is_left_out(book, monkeypatch):
    spells, rng = names.names_of(book, "spells"), Random(1)
    for name in rng.sample(sorted(spells._joined), 20):
        at = rng.randrange(len(name))
        slip = name[:at] + rng.choice(("", "q", "qé")) + name[at + 1 :]
        as_long = [each for each in spells._joined if abs(len(each) - len(slip)) <= 2]
        assert set(get_close_matches(slip, as_long, 99, names.TYPO_LIKENESS)) <= set(
            spells._maybe_typos(slip)
        )
    compared = calls_of(monkeypatch, SequenceMatcher, "quick_ratio")
    assert spells.match("magic missle").key == "magic-missile" and len(compared) < 20


def test_the_courses_of_intelligence_do_not_double_with_a_monsters_hit_dice():
    assert len(set(intelligence_patterns(range(5)))) == 2**5
    patterns = intelligence_patterns(range(30))
    assert len(patterns) < 1000 and {len(each) for each in patterns} == set(range(31))


def _feats_that_need(places):
    """A hundred, each of which needs those at `places(its own)`."""
    keys = [f"feat_{at:010x}" for at in range(100)]
    needs = [[{"kind": "feat", "subject": keys[other]} for other in places(at)] for at in range(100)]
    return tuple(
        make_rule("feat", key, key=key, prerequisites=each) for key, each in zip(keys, needs, strict=True)
    )


def test_personal_feats_are_searched_for_loops_once_each(book, monkeypatch):
    steps = calls_of(monkeypatch, rule_links, "_needs")
    assert not faults_in(book_with(book, _feats_that_need(lambda at: range(max(0, at - 20), at))))
    assert len(steps) <= 100 * 100 / 2


def test_a_long_loop_is_told_in_short(book):
    faults = faults_in(book_with(book, _feats_that_need(lambda at: [(at + 1) % 100])))
    assert len(faults) == 100 and all(len(fault) < 200 and "loop" in fault for (fault,) in faults.values())


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["NOTE:" + "a|" * 20_000] * 3, "values, and the most is 60,000"),
        (["LANGUAGE:Orc|" * 201], "201 languages"),
        (["TEMPLATESAPPLIED:[" + "NAME:Odd|" * 201 + "]"], "201 templates"),
        ([spell("Web", "Wizard", "Today", more="|FEATLIST:[" + "FEAT:Odd|" * 21 + "]")], "21 feats on one"),
        ([feat("Toughness", "," * 60)], "at most 60 feats"),
    ],
    ids=["values", "languages", "templates", "metamagic", "feats"],
)
def test_a_pcgen_file_cannot_pass_a_limit_by_putting_much_on_one_line(book, lines, cause):
    with pytest.raises(FileRefused, match=cause):
        read_pcgen(book, pcg(*lines, levels=[("Wizard", 4)]))


def _png_with(kind, content, times):
    chunk = struct.pack(">I", len(content)) + kind + content + struct.pack(">I", zlib.crc32(kind + content))
    return picture()[:33] + chunk * times + picture()[33:]


def _jpeg_with_more_scans(count):
    jpeg = picture("JPEG", progressive=True)
    return jpeg[:-2] + jpeg[jpeg.rindex(b"\xff\xda") : -2] * count + jpeg[-2:]


def _progressive_jpeg_that_says(width, height):
    jpeg = picture("JPEG", progressive=True)
    at = jpeg.index(b"\xff\xc2") + 5
    return jpeg[:at] + struct.pack(">HH", height, width) + jpeg[at + 4 :]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: picture(size=(1, 20_001)), "a side can have 20,000 pixels"),
        (lambda: _progressive_jpeg_that_says(6000, 5000), "too many pixels"),
        (lambda: _png_with(b"abCd", b"", 30_000), "too many pieces"),
        (lambda: _png_with(b"iCCP", b"a\0\0" + zlib.compress(bytes(99)), 51), "too many pieces"),
        (lambda: _jpeg_with_more_scans(50), "too many pieces"),
        (lambda: b"\xff\xd8" + b"\xff\xe1\0\x08Exif\0\0" * 51 + picture("JPEG")[2:], "too many pieces"),
    ],
    ids=["thin", "progressive", "chunks", "profiles", "scans", "exif"],
)
def test_a_small_picture_that_is_slow_to_read_is_refused(make, cause):
    with pytest.raises(FileRefused, match=cause):
        make_portrait(make())


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_photo_with_an_odd_tag_is_still_turned_upright(kind):
    orientation, resolution_as_text = (
        struct.pack("<HHII", 274, 3, 1, 6),
        struct.pack("<HHI4s", 282, 2, 3, b"72"),
    )
    exif = b"Exif\0\0II*\0" + struct.pack("<IH", 8, 2) + orientation + resolution_as_text + bytes(4)
    assert Image.open(BytesIO(make_portrait(picture(kind, (60, 40), exif=exif)))).size == (40, 60)


def test_a_minions_portrait_is_no_larger_than_the_site_writes(book):
    data = generate(book, Request(race="elf", character_class="fighter", level=1, seed=1))
    file = write_character(book, data, compute_sheet(book, data)) | {"version": 2}

    def with_side(side):
        minion = (
            file | {"bond": {"kind": "cohort"}} | {"portrait": b64encode(picture(size=(side, 1))).decode()}
        )
        return read_character(book, json.dumps(file | {"minions": {"cohort": minion}}).encode())

    assert with_side(640).minions["cohort"].portrait
    with pytest.raises(FileRefused, match="a side can have 640 pixels"):
        with_side(641)
