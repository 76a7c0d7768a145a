import json
from random import Random

import pytest

from characters.formats.character_file import FileRefused, read_character
from characters.formats.paper import paper_sheet
from characters.formats.stat_block import stat_block
from characters.formats.text_sheet import text_sheet
from characters.rules.compute import compute_sheet
from characters.storage import database
from characters.tests.sample_files import everything, minimal, read, written


def refusal(book, file):
    with pytest.raises(FileRefused) as refused:
        read_character(book, file if isinstance(file, bytes) else json.dumps(file).encode())
    message = str(refused.value)
    assert message.isprintable()
    assert len(message) < 300
    return message


def with_item(**fields):
    return minimal(items=[{"type": "backpack"}, {"type": "dagger", **fields}])


REFUSED = {
    "The file is empty": b" \r\n",
    "it is not JSON": b"name,race\nBrunna,dwarf",
    "not UTF-8 or UTF-16": '{"name": "Zoë"}'.encode("cp1252"),
    "not valid JSON at line 2, column 1": b'{"name": "Brunna"\n"race": "dwarf"}',
    "comma": b'{"name": "Brunna",}',
    "more than one character": b"{}\n{}",
    "at most 2 MB": b" " * (2 * 1024 * 1024 + 1),
    "nested too deeply: more than 32": b"[" * 100_000,
    "nested too deeply: more": minimal(sheet=json.loads("[" * 50 + "]" * 50)),
    "holds NaN": minimal(budget_cp=float("nan")),
    "a number of 5,000 digits": b'{"seed": ' + b"9" * 5000 + b"}",
    'gives "name" twice': b'{"name": "A", "name": "B"}',
    "holds a list": [minimal()],
    'its format is "other"': minimal(format="other"),
    "newer version (99)": minimal(version=99, levels="changed"),
    "version must be a whole number": minimal(version=True),
    "name is missing": minimal(name=None),
    "name is empty": minimal(name=" "),
    "name has 101 characters": minimal(name="x" * 101),
    "notes holds a NUL": minimal(notes="a\x00b"),
    "name holds half of a surrogate pair": minimal(name="\ud800"),
    'gender must be one of male, female, not "a\\nb"': minimal(gender="a\nb"),
    "base_scores.dex is missing": minimal(base_scores={"str": 10}),
    'no race "owlfolk"': minimal(race="owlfolk"),
    'no class "pirate" (levels[0].class)': minimal(levels=[{"class": "pirate", "hit_die": 8}]),
    "levels is empty": minimal(levels=[]),
    "levels must be a list, not an object": minimal(levels={}),
    'levels[0].hit_die must be a whole number from 0 to 1,000, not "8"': minimal(
        levels=[{"class": "cleric", "hit_die": "8"}]
    ),
    "purse.gp must be a whole number from 0": minimal(purse={"gp": -1}),
    "purse.cp must be a whole number": minimal(purse={"cp": 10**30}),
    "items[1].quantity must be a whole number from 1": with_item(quantity=1.5),
    "items[1].slot must be one of": with_item(slot="tail"),
    "items[1].damage must be dice": with_item(damage="lots"),
    "items[1].inside is 2": with_item(inside=2),
    "items[1].inside must be": with_item(inside=-1),
    "items[1].inside makes a loop": with_item(inside=1),
    "items[0].inside makes a loop": minimal(
        items=[{"type": "sack", "inside": 1}, {"type": "sack", "inside": 0}]
    ),
    "no prepared spell has that index": minimal(
        spells={"cleric": {"metamagic": [{"index": 0, "feats": []}]}}
    ),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_bad_file_is_refused_in_one_line_that_names_the_cause(book, cause):
    assert cause in refusal(book, REFUSED[cause])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_cut_anywhere_is_called_cut_short(book, encoding):
    file = minimal(
        name="Zoë 雪", alignment=None, coins_weigh=False, items=[{"type": "a\x01", "attack": -1.0}]
    )
    raw = json.dumps(file, ensure_ascii=False).encode(encoding)
    for length in range(4, len(raw)):
        assert "cut short" in refusal(book, raw[:length]), raw[:length]


ODD_VALUES = [
    None, True, 0, -1, 1, 2, 9, 21, 200, 1000, -1000, 10**6, 10**12, 2**63, 0.5, 1e308,
    [], {}, [[]], [0], [999],
    "", " ", "x" * 80, "ﷺ" * 100, "\x00", "\n", "{choice}", "<b>", "0", "1d1", ["fireball"], {"fireball": 1},
    "main-hand", "off-hand", "chestpiece", "slotless", "large", "str", "con", "monk", "druid", "sorcerer",
    "halfling", "wand", "potion", "shield-tower", "full-plate", "rage", "wolf", "toughness", "weapon-focus",
    "adamantine", "score:con", "speed", "hp", "extra-attack", "off-hand-attacks", "feat:dodge", "carrying",
]  # fmt: skip


def places(node):
    for key in list(node) if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], list | dict):
            yield from places(node[key])


def mutated(file, rng):
    file = json.loads(json.dumps(file))
    for _ in range(rng.randint(1, 2)):
        parent, key = rng.choice(list(places(file)))
        alike = [value for value in ODD_VALUES if type(value) is type(parent[key])]
        odd = json.loads(json.dumps(rng.choice(alike if alike and rng.random() < 0.8 else ODD_VALUES)))
        match rng.randrange(8):
            case 0:
                del parent[key]
            case 1 if isinstance(parent, list):
                parent.append(json.loads(json.dumps(parent[key])))
            case 1:
                parent[str(odd)] = parent.pop(key)
            case _:
                parent[key] = odd
    return file


@pytest.mark.slow
def test_a_mutated_file_is_refused_or_else_computed_shown_and_stored(book, owner):
    start = written(book, read(book, everything())) | {"sheet": {}}
    were_read = 0
    for seed in range(400):
        try:
            data = read(book, mutated(start, Random(seed)))
        except FileRefused:
            continue
        were_read += 1
        sheet = compute_sheet(book, data)
        assert text_sheet(book, data, sheet)
        assert stat_block(book, data, sheet).markdown
        assert paper_sheet(book, data, sheet)
        file = written(book, data)
        assert written(book, read(book, file)) == file
        if seed % 5 == 0:
            assert len(database.data_of(database.save_new(owner, data)).loadout.items) == len(
                data.loadout.items
            )
    assert 100 < were_read < 400
