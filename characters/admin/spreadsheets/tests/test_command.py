import io
import subprocess
import sys

import pytest
from django.core.management import CommandError, call_command

from characters.models import Language, Race

pytestmark = pytest.mark.django_db


def rules(*arguments):
    out, err = io.StringIO(), io.StringIO()
    call_command("rules", *map(str, arguments), stdout=out, stderr=err)
    return out.getvalue(), err.getvalue()


def test_a_csv_export_is_plain_utf8_with_the_header_first(tmp_path):
    rules("export", "races", tmp_path / "races.csv")
    raw = (tmp_path / "races.csv").read_bytes()
    assert raw.startswith(b"key,name,")
    assert rules("export", "Race", "-")[0] == raw.decode()


def test_a_workbook_goes_out_and_comes_back(tmp_path):
    rules("export", "races", tmp_path / "races.XLSX")
    assert rules("import", "races", tmp_path / "races.XLSX") == (
        "Imported: 0 added, 0 changed, 7 unchanged.\n",
        "",
    )


def test_an_import_lists_its_changes_and_a_dry_run_makes_none(tmp_path):
    (file := tmp_path / "races.csv").write_text("key,name,speed\nelf,Elf,35\nogre,Ogre,40\n")
    changes = ["Row 2: change elf: speed “30” to “35”", "Row 3: add ogre “Ogre”"]
    assert rules("import", "races", file, "--dry-run")[0].splitlines()[:2] == changes
    assert not Race.objects.filter(speed__gt=30).exists()
    assert rules("import", "races", file)[0].splitlines()[:2] == changes
    assert Race.objects.filter(speed__gt=30).count() == 2


def test_a_dry_run_says_how_the_file_was_read(tmp_path):
    (file := tmp_path / "races.csv").write_bytes("key,name\nelf,Elfé\n".encode("cp1252"))
    said = rules("import", "races", file, "--dry-run")[0].splitlines()[-2]
    assert "read as Windows-1252" in said and "“Elfé”" in said


def test_a_long_import_shows_progress(tmp_path):
    (file := tmp_path / "many.csv").write_text("key,name\n" + "".join(f"t{n},T {n}\n" for n in range(2000)))
    progress = rules("import", "languages", file)[1]
    assert "Reading: 1,000 rows" in progress
    assert "Writing: 2,000 rows" in progress
    assert Language.objects.filter(name__startswith="T ").count() == 2000


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("export", "monsters", "a.csv"), "no table “monsters”. The tables are: .*classes, .*races"),
        (("export", "races", "a.pdf"), "must end in .csv or .xlsx"),
        (("export", "races", "nowhere/a.csv"), "cannot be written"),
        (("export", "races", "a.csv", "--dry-run"), "imports only"),
        (("import", "races", "missing.csv"), "cannot be read"),
        (
            ("import", "races", "bad.csv"),
            r"^Row 2, column speed: “x” is not a number\..* more\. Nothing was imported\.$",
        ),
    ],
)
def test_bad_input_gets_one_clear_line(arguments, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bad.csv").write_text("key,speed\n" + "elf,x\n" * 20)
    with pytest.raises(CommandError, match=message):
        rules(*arguments)


def test_the_site_and_other_commands_start_without_the_spreadsheet_libraries():
    script = """
import sys, django
django.setup()
import rpgsite.urls, characters.management.commands.generate
print([name for name in ("openpyxl", "tablib", "import_export.resources") if name in sys.modules])
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "[]\n"
