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


def _wake_pages(stash: Pack) -> None:
    """Open pages watch the stash's version, which otherwise moves only with its ledger."""
    stash.inventory.version += 1
    stash.inventory.save(update_fields=["version"])


@require_POST
def add_note(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = open_party(request, pk)

    def change(stash: Pack) -> str:
        _wake_pages(stash)
        typed = cleaned(NoteForm(request.POST))
        return notes.add(seat, typed["text"], secret=typed["secret"])

    return at_the_table(request, seat, change, "notes")


@require_POST
def change_note(request: HttpRequest, pk: UUID, note_id: int) -> HttpResponse:
    seat = open_party(request, pk)

    def change(stash: Pack) -> str:
        _wake_pages(stash)
        note = notes.own_note(seat, note_id)
        if "remove" in request.POST:
            note.delete()
            return "Removed the note."
        typed = cleaned(NoteForm(request.POST))
        note.text, note.secret = typed["text"], typed["secret"] and seat.is_game_master
        note.save()
        return "Changed the note."

    return at_the_table(request, seat, change, "notes")
