"""Writing, changing and removing a party's notes."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from characters.parties import notes
from characters.parties.access import open_party
from characters.parties.forms import NoteForm
from characters.parties.views.replies import at_the_table
from inventory.forms.items import cleaned
from inventory.services.pack import Pack


def _tell(stash: Pack, *, secret: bool) -> None:
    """The ledger's line is also what brings the players' pages up to date."""
    if not secret:
        stash.say("The notes have changed.")


@require_POST
def add_note(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = open_party(request, pk)

    def change(stash: Pack) -> str:
        typed = cleaned(NoteForm(request.POST))
        secret = typed["secret"] and seat.is_game_master
        _tell(stash, secret=secret)
        return notes.add(seat, typed["text"], secret=secret)

    return at_the_table(request, seat, change, "notes")


@require_POST
def change_note(request: HttpRequest, pk: UUID, note_id: int) -> HttpResponse:
    seat = open_party(request, pk)

    def change(stash: Pack) -> str:
        note = notes.own_note(seat, note_id)
        if "remove" in request.POST:
            _tell(stash, secret=note.secret)
            note.delete()
            return "Removed the note."
        typed = cleaned(NoteForm(request.POST))
        secret = typed["secret"] and seat.is_game_master
        _tell(stash, secret=secret and note.secret)
        note.text, note.secret = typed["text"], secret
        note.save()
        return "Changed the note."

    return at_the_table(request, seat, change, "notes")
