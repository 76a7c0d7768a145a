import io
import zipfile

import openpyxl
import pytest

from characters.admin.spreadsheets.tests.sheets import as_csv, as_xlsx, load, refusal
from inventory.models import ItemType
from inventory.ruletables.spreadsheets.refusals import MAX_BYTES, MAX_ROWS

pytestmark = pytest.mark.django_db

ROW = {
    "key": "epee",
    "name": "Épée",
    "summary": 'It’s "thin"; light, too',
    "price": "1,500 gp",
    "weight_lb": "1.5",
}
CLEAN = as_csv(ROW)
SHEET = "xl/worksheets/sheet1.xml"


def repacked(raw, edit):
    """The workbook, with its sheet's XML edited."""
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(raw)) as old, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, edit(old.read(name)) if name == SHEET else old.read(name))
    return file.getvalue()


def behind_a_cover_sheet():
    book, file = openpyxl.load_workbook(io.BytesIO(as_xlsx(list(ROW), list(ROW.values())))), io.BytesIO()
    book.create_sheet("Read me", 0).append(["Our house rules"])
    book.save(file)
    return file.getvalue()


SAVED_AS = {
    **{
        name: CLEAN.encode(name)
        for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
    },
    "semicolons": as_csv(ROW | {"weight_lb": "1,5"}, delimiter=";"),
    "tabs": as_csv(ROW, delimiter="\t").encode("utf-16"),
    "separator line": "sep=;\n" + as_csv(ROW, delimiter=";"),
    "title": "Key\nOur items, new; and old\n,,,\n" + CLEAN,
    "empty rows": "\n" + CLEAN.replace("\r\n", "\n\n , ,,,\n"),
    "old line ends": CLEAN.replace("\r\n", "\r"),
    "headings": as_csv({name.upper().replace("_", " "): ROW[name] for name in reversed(ROW)}),
    "spaces": as_csv({f" {name} ": f"\u00a0{text}  " for name, text in ROW.items()}),
    "spaces around quotes": CLEAN.replace(',"1,500 gp"', ', "1,500 gp" '),
    "remarks": as_csv(ROW | {"Notes": "ask Sam", "# page": "4", "": ""}),
    "joined": CLEAN + CLEAN.splitlines()[0],
    "workbook": as_xlsx(
        ["Our items"], [], [None, *ROW], [None, *(ROW | {"price": 1500, "weight_lb": 1.5}).values()]
    ),
    "second sheet": behind_a_cover_sheet(),
    "computed formula": repacked(
        as_xlsx(list(ROW), list((ROW | {"weight_lb": "=3/2"}).values())),
        lambda xml: xml.replace(b"</f><v />", b"</f><v>1.5</v>").replace(b"</f><v></v>", b"</f><v>1.5</v>"),
    ),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_file_gives_the_same_result_however_it_was_saved(way):
    assert load("items", SAVED_AS[way]).added == 1
    stored = ItemType.objects.values_list("name", "summary", "price_cp", "weight_lb").get(pk="epee")
    assert stored == ("Épée", ROW["summary"], 150_000, 1.5)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_a_small_file_keeps_its_accents(encoding):
    for name in ("é", "Zoë", "½ €", "½ €x", "Größe", "l’été – “x”", "ÀÉÎÕÜ", "×3"):
        outcome = load("languages", f"key,name\na,{name}".encode(encoding), dry_run=True)
        assert outcome.changes[0].name == name


def test_a_wrong_guess_of_encoding_can_be_seen():
    outcome = load("languages", "key,name\na,Old Łódź".encode("cp1250"), dry_run=True)
    assert outcome.how_it_was_read == (
        "The file was read as Windows-1252. If these look wrong, save it as “CSV UTF-8” or XLSX: “£ódŸ”."
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_workbook_that_declares_an_entity_is_refused(encoding):
    def saved(doctype):
        return repacked(as_xlsx(["key"], ["dagger"]), lambda xml: (doctype + xml.decode()).encode(encoding))

    assert load("items", saved("")).unchanged == 1
    assert "not a workbook" in refusal("items", saved('<!DOCTYPE worksheet [<!ENTITY a "b">]>'))


def test_a_row_that_stops_short_leaves_the_rest_alone():
    load("items", "key,price,damage\nlongsword,20")
    assert ItemType.objects.values_list("price_cp", "damage").get(pk="longsword") == (2000, "1d8")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        ("name,price\nDagger,3", "“key” column"),
        (
            "key,pryce\ndagger,3",
            "Row 1, column “pryce”: This table has no such column. Did you mean “price”?",
        ),
        ("key,price,Price (cp)\ndagger,3,4", "column twice"),
        ("key,price\ndagger,1,500 gp", "Row 2, column 3: “500 gp” has no heading"),
        ('key,summary\ndagger,"cut sho', "Row 2: A quotation mark"),
        ("key,name\na,Épée\n".encode() + "b,Épée".encode("cp1252"), "Line 3 is not text"),
        ("key,name\na,Crème\n".encode("mac-roman") + b" ", "is not text"),
        (bytes(range(256)) * 4, "is not text"),
        (b"\xd0\xcf\x11\xe0 and so on", "old XLS"),
        (as_xlsx(["key"], ["dagger"])[:-40], "not a workbook"),
        (repacked(as_xlsx(["key"], ["dagger"]), lambda xml: xml[:-150]), "not a workbook"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "bytes",
)
def test_a_file_that_cannot_be_understood_is_refused_with_the_reason(content, cause):
    assert cause in refusal("items", content)


def test_a_file_over_the_limits_is_refused_before_any_row_is_checked():
    assert "over 10 MB" in refusal("items", b"key\n" + b"a" * MAX_BYTES)
    assert "more than 50,000 rows" in refusal("items", "key\n" + "a\n" * (MAX_ROWS + 1))
    small = as_xlsx(["key"])
    rows = b"<row><c><v>1</v></c></row>" * (MAX_ROWS + 100) + b"</sheetData>"
    assert "more than 50,000 rows" in refusal(
        "items", repacked(small, lambda xml: xml.replace(b"</sheetData>", rows))
    )
    assert "unpacks to 30 MB" in refusal("items", repacked(small, lambda xml: xml + b" " * 3 * MAX_BYTES))
