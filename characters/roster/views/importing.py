"""Makes characters from uploaded files. Only a single character file is saved without a report."""

from dataclasses import dataclass, field

from django.contrib import messages
from django.core import signing
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from characters.formats.character_file import (
    MAX_BYTES,
    FileRefused,
    file_bytes,
    read_character,
    write_character,
)
from characters.formats.pcgen.job import Report
from characters.formats.pcgen.lines import is_pcgen
from characters.formats.pcgen.reader import read_any_file
from characters.rules.book.rulebook import Rulebook
from characters.rules.build import CharacterData
from characters.rules.compute import compute_sheet
from characters.storage import database
from characters.storage.invitations import way_back
from characters.storage.rulebook import current_rulebook
from inventory.goods.phrases import listed
from inventory.goods.settling import settle
from inventory.web.limits import LimitReached
from inventory.web.once import Done, act_once

MOST_IN_A_MESSAGE = 6
MOST_FILES = 12
MOST_SEALED = 2 * 2**20  # characters in the report's form, which a request must be able to carry
SEAL = "characters.import"


@dataclass(frozen=True, slots=True)
class Preview:
    file_name: str
    name: str = ""
    summary: str = ""
    report: Report | None = None
    problems: list[str] = field(default_factory=list)
    sealed: str = ""  # its character file, signed
    refusal: str = ""


def _some(sentences: list[str], where: str) -> list[str]:
    more = len(sentences) - MOST_IN_A_MESSAGE
    return sentences if more <= 1 else [*sentences[:MOST_IN_A_MESSAGE], f"{more:,} more are listed {where}."]


def _remarks(book: Rulebook, data: CharacterData) -> list[str]:
    """What this site lacks, and what had to be renamed or moved to fit an inventory."""
    lacking = [each.message for each in compute_sheet(book, data).problems if each.code == "unknown-key"]
    _, changes = settle(data.loadout)
    return [*_some(lacking, "with the sheet's problems"), *_some(changes, "in the ledger")]


def _form(request: HttpRequest, refusal: str = "", status: int = 200) -> HttpResponse:
    return render(request, "characters/import.html", {"refusal": refusal}, status=status)


@require_http_methods(["GET", "HEAD", "POST"])
def import_character(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _form(request)
    uploads = request.FILES.getlist("file")
    if not uploads and "keep" not in request.POST:
        return _form(request, "Choose a character file first.")
    try:
        if not uploads:
            return act_once(request, lambda: _save_kept(request))
        if len(uploads) > MOST_FILES:
            raise FileRefused(f"That is {len(uploads)} files, and the most at once is {MOST_FILES}.")
        files = [(upload.name or "", upload.read(MAX_BYTES + 1)) for upload in uploads]
        if len(files) > 1 or is_pcgen(files[0][1]):
            return _report(request, files)
        uploads[0].seek(0)
        return act_once(request, lambda: _import(request, files[0][1]))
    except FileRefused as refusal:
        return _form(request, str(refusal))
    except LimitReached as refusal:
        return _form(request, str(refusal), 429)


def _import(request: HttpRequest, raw: bytes) -> Done:
    book = current_rulebook()
    data = read_character(book, raw)
    remarks = _remarks(book, data)
    # Last, so that a refused file does not even make a guest.
    character = database.save_new(database.new_owner(request), data)
    text = " ".join([f"Imported {character.name}.", *remarks])
    address = way_back(request) or character.get_absolute_url()
    return Done(address, text, messages.WARNING if remarks else messages.SUCCESS)


def _preview(book: Rulebook, file_name: str, raw: bytes, room: int) -> Preview:
    try:
        data, report = read_any_file(book, raw)
    except FileRefused as refusal:
        return Preview(file_name, refusal=str(refusal))
    sheet = compute_sheet(book, data)
    sealed = signing.dumps(write_character(book, data, sheet) | {"sheet": None}, salt=SEAL, compress=True)
    if len(sealed) > room:
        return Preview(file_name, refusal="It is too large to import with others. Import it alone.")
    classes = " / ".join(f"{row.name} {level}" for row, level in sheet.classes)
    summary = f"{sheet.race.name}, {classes}. {sheet.hp.total} hit points."
    problems = [*(each.message for each in sheet.problems), *settle(data.loadout)[1]]
    return Preview(file_name, data.build.name, summary, report, problems, sealed)


def _report(request: HttpRequest, files: list[tuple[str, bytes]]) -> HttpResponse:
    """Writes nothing. Each character travels in the form, until it is saved or forgotten."""
    book, previews = current_rulebook(), list[Preview]()
    for name, raw in files:
        previews.append(_preview(book, name, raw, MOST_SEALED - sum(len(each.sealed) for each in previews)))
    if len(previews) == 1 and previews[0].refusal:
        raise FileRefused(previews[0].refusal)
    context = {"previews": previews, "readable": sum(not each.refusal for each in previews)}
    return render(request, "characters/import_report.html", context)


def _save_kept(request: HttpRequest) -> Done:
    book, kept = current_rulebook(), request.POST.getlist("keep")[: MOST_FILES + 1]
    try:
        files = [signing.loads(each, salt=SEAL) for each in kept if each]
    except signing.BadSignature as error:
        raise FileRefused("That report can no longer be used. Choose the files again.") from error
    if not files:
        raise FileRefused("No character was ticked. Choose the files again.")
    found = [read_character(book, file_bytes(file)) for file in files]
    owner = database.new_owner(request)
    with transaction.atomic():  # all or none, if a limit is reached partway
        saved = [
            database.save_new(database.new_owner(request) if at else owner, data)
            for at, data in enumerate(found)
        ]
    address = saved[0].get_absolute_url() if len(saved) == 1 else reverse("characters:list")
    text = f"Imported {listed([each.name for each in saved])}."
    if any(data.build.personal for data in found):
        text += " Give the personal rules their numbers on the Edit pages."
    return Done(way_back(request) or address, text)
