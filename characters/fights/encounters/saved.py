"""Keeps encounters in the database, each for its owner alone.

What changes one raises ValueError, with a message to show, and then nothing is changed.
"""

import json
from collections.abc import Iterable, Sequence
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from characters.fights.encounters.groups import Group
from characters.formats.build_json import Json
from characters.formats.character_file import FileRefused, read_character, write_character
from characters.models import Encounter, FoeGroup, Party
from characters.models.fights import MOST_COMBATANTS
from characters.rules.book.rulebook import Rulebook
from characters.rules.build import CharacterData
from characters.rules.compute import compute_sheet
from inventory.goods.naming import fold, free_name
from inventory.goods.phrases import listed
from inventory.web.limits import count_new
from inventory.web.visitors import saving_user

MOST_ENCOUNTERS = 200
MOST_FOES = MOST_COMBATANTS
MOST_BYTES = 5_000_000  # of an encounter's files
LONGEST_NAME = 100


def encounters_of(request: HttpRequest) -> QuerySet[Encounter]:
    if not request.user.is_authenticated:
        return Encounter.objects.none()
    return Encounter.objects.filter(owner=request.user)


def open_encounter(request: HttpRequest, pk: UUID) -> Encounter:
    """Anyone but its owner gets a 404."""
    return get_object_or_404(encounters_of(request), pk=pk)


def read_group(book: Rulebook, row: FoeGroup) -> list[CharacterData]:
    """Each is a value of its own. Raises ValueError if the site has since lost its race or class."""
    try:
        return [read_character(book, json.dumps(file).encode()) for file in row.each_file]
    except FileRefused as refusal:
        raise ValueError(f"{row.name} can no longer be made. {refusal}") from None


def foes_of(book: Rulebook, encounter: Encounter) -> list[CharacterData]:
    """As they were added, whatever has happened to them in any fight."""
    return [foe for row in encounter.groups.all() for foe in read_group(book, row)]


def _file(book: Rulebook, foe: CharacterData) -> Json:
    file = write_character(book, foe, compute_sheet(book, foe))
    del file["sheet"]
    return file


def rows_for(book: Rulebook, groups: Iterable[Group]) -> list[FoeGroup]:
    """Not yet saved, so that nothing is locked while they are written out."""
    return [
        FoeGroup(
            name=group.name,
            kind=group.likeness,
            count=len(group.foes),
            files=[_file(book, foe) for foe in group.foes],
        )
        for group in groups
    ]


def check_count(count: int) -> None:
    if count > MOST_FOES:
        raise ValueError(f"That would make {count} foes, and an encounter holds {MOST_FOES}.")


def check_fit(rows: Sequence[FoeGroup]) -> None:
    check_count(sum(row.count for row in rows))
    if sum(len(json.dumps(row.each_file)) for row in rows) > MOST_BYTES:
        raise ValueError(f"Their notes and gear would pass an encounter’s {MOST_BYTES // 10**6} MB.")


def check_room(request: HttpRequest) -> None:
    if encounters_of(request).count() >= MOST_ENCOUNTERS:
        raise ValueError(f"You can keep {MOST_ENCOUNTERS} encounters. Delete one to make room.")


def _copy(row: FoeGroup, encounter: Encounter) -> FoeGroup:
    return FoeGroup(encounter=encounter, name=row.name, kind=row.kind, count=row.count, files=row.files)


def _free_name(name: str, others: QuerySet[Encounter]) -> str:
    taken = {fold(each) for each in others.values_list("name", flat=True)}
    return free_name(name[:LONGEST_NAME].strip() or "New encounter", taken)


def create(request: HttpRequest, rows: Sequence[FoeGroup], party: Party | None, **values: Any) -> Encounter:
    """After `check_room` and `check_fit`. It is named after its foes, unless `values` has a name."""
    count_new(request, "new encounters", settings.MOST_NEW_AN_HOUR)
    owner = saving_user(request)
    name = _free_name(values.pop("name", "") or listed(map(str, rows)), encounters_of(request))
    with transaction.atomic():
        encounter = Encounter.objects.create(owner=owner, name=name, party=party, **values)
        FoeGroup.objects.bulk_create(_copy(row, encounter) for row in rows)
    return encounter


def _lock(encounter: Encounter) -> None:
    if not Encounter.objects.select_for_update().filter(pk=encounter.pk).exists():
        raise ValueError("That encounter has been deleted.")


def _touch(encounter: Encounter, *fields: str) -> None:
    encounter.save(update_fields=["updated_at", *fields])


def _foes_changed(encounter: Encounter) -> None:
    """Its name follows its foes until its owner saves one."""
    encounter.refresh_from_db()
    if encounter.revision == 1:
        others = Encounter.objects.filter(owner=encounter.owner_id).exclude(pk=encounter.pk)
        encounter.name = _free_name(listed(map(str, encounter.groups.defer("files"))), others)
    _touch(encounter, "name")


@transaction.atomic
def add(encounter: Encounter, rows: Sequence[FoeGroup]) -> None:
    """More of one name and kind join their group."""
    _lock(encounter)
    had = list(encounter.groups.all())
    check_fit([*had, *rows])
    for row in rows:
        if same := next((each for each in had if (each.name, each.kind) == (row.name, row.kind)), None):
            same.count, same.files = same.count + row.count, same.each_file + row.files
            same.save()
        else:
            _copy(row, encounter).save()
    _foes_changed(encounter)


@transaction.atomic
def recount(encounter: Encounter, group_id: int, count: int) -> FoeGroup | None:
    """A count of 0 takes the group out. None if it was out already."""
    _lock(encounter)
    row = encounter.groups.filter(pk=group_id).first()
    if row is None:
        if not count:
            return None
        raise ValueError("Those foes are no longer in the encounter.")
    grows, row.count, row.files = count > row.count, count, row.files[:count]
    if grows:
        check_fit([row, *encounter.groups.exclude(pk=row.pk)])
    if count:
        row.save()
    else:
        row.delete()
    _foes_changed(encounter)
    return row


@transaction.atomic
def describe(encounter: Encounter, name: str, notes: str, revision: int) -> None:
    _lock(encounter)
    encounter.refresh_from_db()
    if (name, notes) == (encounter.name, encounter.notes):
        return
    if revision != encounter.revision:
        raise ValueError(
            "The name or notes were changed in another tab, so yours were not saved. "
            "Save again to replace them."
        )
    encounter.name, encounter.notes, encounter.revision = name, notes, revision + 1
    _touch(encounter, "name", "notes", "revision")


@transaction.atomic
def aim(encounter: Encounter, party: Party | None, levels: list[int]) -> None:
    _lock(encounter)
    encounter.party, encounter.levels = party, levels
    _touch(encounter, "party", "levels")


def as_document(encounter: Encounter) -> Json:
    """For its owner's download. Each foe is a character file."""
    foes = [file for row in encounter.groups.all() for file in row.each_file]
    return {"name": encounter.name, "notes": encounter.notes, "levels": encounter.levels, "foes": foes}
