"""A party's notes. They change under the stash's lock."""

from django.db.models import QuerySet

from characters.models import PartyNote
from characters.parties.access import Seat
from characters.storage.party_rights import GAME_MASTER
from inventory.services.refusals import OverLimit, Stale

MOST_NOTES = 500
LONGEST_NOTE = 5000


def notes_of(seat: Seat) -> QuerySet[PartyNote]:
    """Those that this visitor may read, the latest first."""
    notes = seat.party.notes.order_by("-pk")
    return notes if seat.is_game_master else notes.filter(secret=False)


def may_change(seat: Seat, note: PartyNote) -> bool:
    return seat.is_game_master or any(member.character_id == note.writer_id for member in seat.mine)


def add(seat: Seat, text: str, *, secret: bool) -> str:
    if seat.party.notes.count() >= MOST_NOTES:
        raise OverLimit(f"A party keeps at most {MOST_NOTES} notes. Remove one first.")
    if seat.is_game_master:
        seat.party.notes.create(who=GAME_MASTER, text=text, secret=secret)
        return "Noted. Only you can read it." if secret else "Noted, for all to read."
    writer = seat.mine[0].character
    seat.party.notes.create(writer=writer, who=writer.name, text=text)
    return "Noted, for all to read."


def own_note(seat: Seat, note_id: int) -> PartyNote:
    note = notes_of(seat).filter(pk=note_id).first()
    if note is None or not may_change(seat, note):
        raise Stale("That note is gone, or is not yours to change.")
    return note
