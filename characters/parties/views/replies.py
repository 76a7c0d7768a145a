from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse

from characters.parties.access import Seat
from inventory.services.action import Change, Need
from inventory.views.replies import perform


def at_the_table(
    request: HttpRequest,
    seat: Seat,
    change: Change,
    section: str,
    others: Sequence[Need] = (),
    *,
    undoable: bool = False,
) -> HttpResponse:
    """`perform`, for an action on the party's page. `change` gets the locked stash, then any others.

    `section` is the id that a full page load scrolls to. Undo restores only items and coins, so it suits
    only an action that changes nothing else.
    """
    needs: list[Need] = [(seat.party.stash_id, "manage" if seat.is_game_master else "take"), *others]
    return perform(
        request, needs, change, back=f"{seat.party.get_absolute_url()}#{section}", undoable=undoable
    )
