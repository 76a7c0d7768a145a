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

from characters.fights.encounters.saved import as_document
from characters.formats.character_file import write_character
from characters.formats.items_json import item_to_json
from characters.models import Character, Encounter
from characters.rules.compute import compute_sheet
from characters.storage.access import as_known_to
from characters.storage.database import data_of
from characters.storage.minions import with_minions
from characters.storage.portraits import portraits_of
from characters.storage.rulebook import current_rulebook
from inventory.goods.unidentified import true_item
from inventory.models import Inventory, LedgerLine
from inventory.services.whole import loadouts_of
from rpgsite.accounts.models import User

INVENTORIES_AT_A_TIME = 50
ENCOUNTERS_AT_A_TIME = 20


def _file_name(name: str, unique: UUID) -> str:
    # Forty letters of any script fit within a file system's 255 bytes.
    return f"{slugify(name, allow_unicode=True)[:40] or 'unnamed'}-{unique.hex[:8]}.json"


def _ledgers(inventories: list[Inventory]) -> dict[UUID, list[dict[str, Any]]]:
    ledgers = defaultdict(list)
    lines: Any = LedgerLine.objects.filter(inventory__in=inventories).order_by("pk")
    for line in lines.values("inventory", "who", "text", "change_cp", "balance_cp", at=F("deed__at")):
        ledgers[line.pop("inventory")].append(line | {"at": line["at"].isoformat()})
    return ledgers


def _documents(user: User) -> Iterator[tuple[str, Any]]:
    if not user.is_guest:
        joined = user.date_joined.isoformat()
        yield "account.json", {"username": user.username, "email": user.email, "joined": joined}
    owned = Inventory.objects.filter(owner=user).exclude(character__foe=True).filter(character__master=None)
    keys = list(owned.values_list("pk", flat=True))
    for start in range(0, len(keys), INVENTORIES_AT_A_TIME):
        yield from _documents_of(user, list(owned.filter(pk__in=keys[start : start + INVENTORIES_AT_A_TIME])))
    encounters = Encounter.objects.filter(owner=user)
    keys = list(encounters.values_list("pk", flat=True))
    for start in range(0, len(keys), ENCOUNTERS_AT_A_TIME):
        some = encounters.filter(pk__in=keys[start : start + ENCOUNTERS_AT_A_TIME])
        for each in some.prefetch_related("groups"):
            yield f"encounters/{_file_name(each.name, each.pk)}", as_document(each)


def _documents_of(user: User, inventories: list[Inventory]) -> Iterator[tuple[str, Any]]:
    book, ledgers = current_rulebook(), _ledgers(inventories)
    characters = {each.inventory_id: each for each in Character.objects.filter(inventory__in=inventories)}
    portraits = portraits_of(characters.values())
    for inventory, loadout in zip(inventories, loadouts_of(inventories), strict=True):
        name = _file_name(inventory.name, inventory.pk)
        if character := characters.get(inventory.pk):
            data = as_known_to(user, character, with_minions(character, data_of(character, loadout)))
            data.portrait = portraits.get(character.pk, b"")
            folder = "deleted-characters" if character.deleted_at else "characters"
            yield f"{folder}/{name}", write_character(book, data, compute_sheet(book, data))
        else:
            # Only a game master owns a stash with unidentified items.
            items = [item_to_json(true_item(gear), book.catalogue, "medium") for gear in loadout.items]
            about = {"name": inventory.name, "kind": inventory.kind}
            yield f"inventories/{name}", about | {"purse": asdict(loadout.purse), "items": items}
        yield f"ledgers/{name}", ledgers[inventory.pk]


class _Outbox(io.RawIOBase):
    """A file that cannot seek, so that `zipfile` never goes back to bytes that are already sent."""

    def __init__(self) -> None:
        self.waiting = bytearray()

    def write(self, data: Any) -> int:
        self.waiting += data
        return len(data)

    def take(self) -> bytes:
        taken, self.waiting = self.waiting, bytearray()
        return bytes(taken)


def zip_in_pieces(user: User) -> Iterator[bytes]:
    outbox = _Outbox()
    with zipfile.ZipFile(outbox, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, document in _documents(user):
            archive.writestr(name, json.dumps(document, ensure_ascii=False))
            yield outbox.take()
    yield outbox.take()


def is_large(user: User) -> bool:
    return Inventory.objects.filter(owner=user).count() > INVENTORIES_AT_A_TIME


def everything_of(user: User) -> bytes:
    return b"".join(zip_in_pieces(user))
