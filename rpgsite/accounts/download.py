"""Everything that a user owns, as a zip."""

import io
import json
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any
from uuid import UUID

from django.db.models import F
from django.utils.text import slugify

from characters.formats.character_file import write_character
from characters.formats.items_json import item_to_json
from characters.models import Character
from characters.rules.compute import compute_sheet
from characters.storage.database import data_of
from characters.storage.rulebook import current_rulebook
from inventory.models import Inventory, LedgerLine
from inventory.services.whole import loadouts_of
from rpgsite.accounts.models import User


def _file_name(name: str, unique: UUID) -> str:
    # Forty letters of any script fit within a file system's 255 bytes.
    return f"{slugify(name, allow_unicode=True)[:40] or 'unnamed'}-{unique.hex[:8]}.json"


def _ledgers(user: User) -> dict[UUID, list[dict[str, Any]]]:
    ledgers = defaultdict(list)
    lines: Any = LedgerLine.objects.filter(inventory__owner=user).order_by("pk")
    for line in lines.values("inventory", "who", "text", "change_cp", "balance_cp", at=F("deed__at")):
        ledgers[line.pop("inventory")].append(line | {"at": line["at"].isoformat()})
    return ledgers


def _documents(user: User) -> Iterator[tuple[str, Any]]:
    if not user.is_guest:
        joined = user.date_joined.isoformat()
        yield "account.json", {"username": user.username, "email": user.email, "joined": joined}
    book, ledgers = current_rulebook(), _ledgers(user)
    inventories = list(Inventory.objects.filter(owner=user))
    characters = {character.inventory_id: character for character in Character.objects.filter(owner=user)}
    for inventory, loadout in zip(inventories, loadouts_of(inventories), strict=True):
        name = _file_name(inventory.name, inventory.pk)
        if character := characters.get(inventory.pk):
            data = data_of(character, loadout)
            folder = "deleted-characters" if character.deleted_at else "characters"
            yield f"{folder}/{name}", write_character(book, data, compute_sheet(book, data))
        else:
            items = [item_to_json(gear, book.catalogue, "medium") for gear in loadout.items]
            about = {"name": inventory.name, "kind": inventory.kind}
            yield f"inventories/{name}", about | {"purse": asdict(loadout.purse), "items": items}
        yield f"ledgers/{name}", ledgers[inventory.pk]


def everything_of(user: User) -> bytes:
    zipped = io.BytesIO()
    with zipfile.ZipFile(zipped, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, document in _documents(user):
            archive.writestr(name, json.dumps(document, ensure_ascii=False))
    return zipped.getvalue()
