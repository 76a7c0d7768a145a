import io
import json

import pytest
from django.core.management import CommandError, call_command

from characters.management.printing import json_line
from characters.models import Character
from characters.tests.sample_files import everything, holds, read, written

pytestmark = pytest.mark.django_db


class Terminal(io.StringIO):
    def isatty(self):
        return True


def run(*arguments, stdout=None, stderr=None):
    stdout = stdout or io.StringIO()
    call_command(*arguments, stdout=stdout, stderr=stderr or io.StringIO())
    return stdout.getvalue()


def generated(*options):
    return [json.loads(line) for line in run("generate", "--format", "json", *options).splitlines()]


def stats(node):
    if isinstance(node, dict) and "parts" in node:
        yield node
    elif isinstance(node, dict | list):
        for child in node.values() if isinstance(node, dict) else node:
            yield from stats(child)


def test_generate_cleans_its_inputs_and_saves_nothing():
    (file,) = generated(
        "--name", "Rand  Al’Thor", "--gender", "MALE", "--race", "half elf", "--class", "Bard",
        "--level", "3", "--wealth", "2,500", "--scores", "elite",
    )  # fmt: skip
    assert holds(file, {"name": "Rand Al'Thor", "gender": "male", "race": "half-elf", "budget_cp": 250_000})
    assert [level["class"] for level in file["levels"]] == ["bard"] * 3
    assert sorted(file["base_scores"].values()) == [8, 10, 12, 13, 14, 15]
    assert not Character.objects.exists()


def test_a_seed_repeats_the_batch_and_each_characters_own_seed_repeats_it():
    batch = generated("--seed", "0", "--count", "4")
    assert batch[0]["seed"] == 0
    assert len({file["seed"] for file in batch}) == 4
    assert generated("--seed", "0", "--count", "4") == batch
    for file in batch:
        seed = ["--seed", str(file["seed"])]
        assert generated(*seed) == [file]
        assert generated(*seed, "--race", file["race"], "--level", str(len(file["levels"]))) == [file]


def test_generated_files_survive_import_and_their_parts_add_up(book):
    for file in generated("--seed", "1", "--count", "60", "--wealth", "pc"):
        assert written(book, read(book, file)) == file
        for stat in stats(file["sheet"]):
            assert sum(part["value"] for part in stat["parts"] if part["applies"]) == stat["total"]


@pytest.mark.parametrize(
    ("option", "value", "cause"),
    [
        ("--name", "The 133t 0n3", "only letters"),
        ("--name", "", "at least one letter"),
        ("--race", "owlfolk", "no race called “owlfolk”"),
        ("--level", "21", "from 1 to 20"),
        ("--count", "0", "count must be"),
        ("--count", "9" * 5000, "count must be"),
        ("--wealth", "lots", "Wealth must be"),
        ("--format", "xml", "invalid choice"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_input_names_its_cause(option, value, cause):
    with pytest.raises(CommandError, match=cause):
        run("generate", option, value)


def test_progress_shows_only_on_a_terminal_that_the_characters_do_not_go_to():
    def progress(stdout, stderr):
        run("generate", "--count", "2", "--level", "1", stdout=stdout, stderr=stderr)
        return stderr.getvalue()

    last = progress(io.StringIO(), Terminal()).split("\r")[-1]
    assert last.startswith("100%") and " 2/2 " in last and last.endswith("\n")
    assert not progress(Terminal(), Terminal())
    assert not progress(io.StringIO(), io.StringIO())


def test_a_huge_batch_streams():
    class ClosedPipe(io.StringIO):
        def write(self, text):
            raise BrokenPipeError

    with pytest.raises(BrokenPipeError):
        run("generate", "--count", "1000000000", stdout=ClosedPipe())


def test_sheet_writes_an_actor_for_foundry(book, tmp_path):
    path = tmp_path / "zoe.json"
    path.write_text(json.dumps(everything()))
    actor = json.loads(run("sheet", path, "--format", "foundry"))
    levels = {item["name"]: item["system"]["levels"] for item in actor["items"] if item["type"] == "class"}
    assert (actor["type"], levels) == ("character", {"Wizard": 3, "Barbarian": 1})


def test_sheet_computes_afresh_and_prints_either_format(book, tmp_path):
    path = tmp_path / "zoe.json"
    path.write_text(json.dumps(everything() | {"sheet": {"level": 99}}), encoding="utf-16")
    assert json.loads(run("sheet", path, "--format", "json"))["sheet"]["level"] == 4
    text = " ".join(run("sheet", path).split())
    for phrase in (
        "Female human wizard 3/barbarian 1", "Int 17 (+3)", "Magic missile (Silent Spell)", "Bat (familiar)",
        "Sting in Backpack", "Twig (12 charges)", "1 pp, 58 gp, 3 sp, 9 cp", "Owes 雪 5 gp.", "owl-cloak",
    ):  # fmt: skip
        assert phrase in text


def test_sheet_names_a_file_that_it_cannot_read(tmp_path):
    with pytest.raises(CommandError, match=r"gone\.json cannot be read"):
        run("sheet", tmp_path / "gone.json")
    (tmp_path / "cut.json").write_text('{"format": ')
    with pytest.raises(CommandError, match=r"cut\.json: The file is cut short"):
        run("sheet", tmp_path / "cut.json")


@pytest.mark.parametrize("value", ["Zoë 𠮷\u2028", 2**70])
def test_a_json_line_is_ascii_and_keeps_every_value(value):
    line = json_line({"value": value})
    assert line.isascii()
    assert json.loads(line) == {"value": value}
