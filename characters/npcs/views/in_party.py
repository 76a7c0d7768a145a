"""What a game master does with a party's NPCs."""

from dataclasses import dataclass
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from characters.formats.stat_block import stat_block
from characters.models import Character
from characters.parties.access import Seat, open_party
from characters.parties.views.replies import at_the_table
from characters.rules.build import CharacterData
from characters.rules.compute import compute_sheet
from characters.rules.sheet import Sheet
from characters.storage import database
from characters.storage.rulebook import current_rulebook
from inventory.services.pack import Pack
from inventory.services.refusals import Stale
from inventory.services.whole import move_everything


@dataclass(frozen=True, slots=True)
class Npc:
    character: Character
    data: CharacterData
    sheet: Sheet

    @property
    def has_loot(self) -> bool:
        return bool(self.data.loadout.items or self.data.loadout.purse.count)


def npcs_of(seat: Seat) -> list[Npc]:
    if not seat.npcs:
        return []
    book = current_rulebook()
    read = database.read_all(Character.objects.filter(membership__in=seat.npcs).order_by("membership"))
    return [Npc(character, data, compute_sheet(book, data)) for character, data in read]


@require_POST
def loot(request: HttpRequest, pk: UUID, character_id: UUID) -> HttpResponse:
    seat = open_party(request, pk, as_game_master=True)
    npc = next((each.character for each in seat.members_among([character_id]) if each.npc), None)
    if npc is None:
        raise Http404

    def strip(stash: Pack, body: Pack) -> str:
        if not (body.items or body.purse.count):
            raise Stale(f"{body.name} has nothing left.")
        move_everything(body, stash, unidentified="unidentified" in request.POST)
        return f"{body.name}’s gear and coins are in the stash."

    return at_the_table(request, seat, strip, "npcs", [(npc.inventory_id, "manage")], undoable=True)


@require_safe
def stat_blocks(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat, book = open_party(request, pk, as_game_master=True), current_rulebook()
    context = {
        "heading": seat.party.name,
        "back_url": f"{seat.party.get_absolute_url()}#npcs",
        "blocks": [stat_block(book, each.data, each.sheet) for each in npcs_of(seat)],
    }
    return render(request, "characters/stat_blocks.html", context)
