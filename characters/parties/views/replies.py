"""Between a request on the party page and an action on its stash."""

from collections.abc import Callable, Sequence

from django.http import HttpRequest, HttpResponse

from characters.models import Member
from characters.parties.access import Seat
from inventory.services.action import Change, Need
from inventory.services.keepers import Right
from inventory.services.pack import Pack
from inventory.services.refusals import Stale
from inventory.views.replies import perform


def stash_need(seat: Seat) -> Need:
    return seat.party.stash_id, "manage" if seat.is_game_master else "take"


def needs_of(seat: Seat, members: Sequence[Member]) -> list[Need]:
    """To add to these members' packs."""
    right: Right | None = "award" if seat.is_game_master else None
    return [(member.character.inventory_id, right) for member in members]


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

    `section` is the id that a full page load scrolls to. Undo restores items, coins and what the stash's
    memo notes, so it suits only an action that changes nothing else.
    """
    needs = [stash_need(seat), *others]
    return perform(
        request, needs, change, back=f"{seat.party.get_absolute_url()}#{section}", undoable=undoable
    )


def check_seated(seat: Seat, members: Sequence[Member], *, everyone: bool = False) -> None:
    """Under the stash's lock: these are still players in the party and, with `everyone`, the only ones."""
    seated = set(seat.party.members.players().values_list("pk", flat=True))
    expected = {member.pk for member in members}
    if not expected <= seated or (everyone and expected != seated):
        raise Stale("Someone has just joined or left the party, so nothing was done. Try again.")


def with_players(
    request: HttpRequest,
    seat: Seat,
    members: Sequence[Member],
    change: Callable[[Pack, Sequence[Pack]], None],
    section: str,
    *,
    everyone: bool = False,
) -> HttpResponse:
    """An action that only adds to these members' packs. Only the game master can undo it."""

    def checked(stash: Pack, *packs: Pack) -> None:
        check_seated(seat, members, everyone=everyone)
        change(stash, packs)

    return at_the_table(request, seat, checked, section, needs_of(seat, members), undoable=True)
