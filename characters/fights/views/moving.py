"""The game master's moves, and the one that a player makes."""

from collections.abc import Callable
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from characters.fights import blows, editing, initiative, joining, ticked, turns
from characters.fights.moves import Made, Move, undo_move
from characters.fights.views.replies import fight_reply, try_move
from characters.models.fights import PARTY
from characters.parties.access import open_party
from characters.rules.playing.play import PlayRefused
from characters.sheet.steps import STEPS
from characters.sheet.steps.attack import ATTACK
from characters.sheet.views import play as sheet_play
from characters.sheet.views.page import sheet_reply
from characters.storage.access import open_character
from characters.storage.fights import combatant_of
from inventory.web.request_values import as_uuid, number

FOR_THE_TICKED: dict[str, Callable[[Move], None]] = {
    "damage": ticked.damage,
    "heal": ticked.heal,
    "save": ticked.roll_saves,
    "switch-on": ticked.switch_on,
    **dict.fromkeys(ticked.MARKS, ticked.mark),
}


def _for_the_ticked(move: Move) -> None:
    """The ticks belong to one form, so its buttons say what is done."""
    do = blows.apply if "blow" in move.sent else FOR_THE_TICKED.get(move.sent.get("do", ""))
    if do is None:
        raise PlayRefused("Choose what to do to those that are ticked.")
    do(move)


MOVES: dict[str, Callable[[Move], None]] = {
    "initiative": turns.roll_initiative,
    "next": turns.next_turn,
    "act-now": turns.act_now,
    "stabilize": turns.stabilize,
    "ticked": _for_the_ticked,
    "switch-off": ticked.switch_off,
    "apply": blows.apply,
    "dismiss": blows.dismiss,
    "open": editing.look_at,
    "correct": editing.correct,
    "companion": joining.add_companion,
}
WITH_NEXT_TURN = ("apply", "stabilize")  # their forms can end the turn as well


@require_POST
def do(request: HttpRequest, pk: UUID, name: str) -> HttpResponse:
    party = open_party(request, pk, as_game_master=True).party
    if name not in MOVES:
        raise Http404

    def whole(move: Move) -> None:
        MOVES[name](move)
        if name in WITH_NEXT_TURN and "next" in move.sent:
            move.catch_up()
            turns.next_turn(move)

    return fight_reply(request, party, try_move(request, party, whole))


@require_POST
def play(request: HttpRequest, pk: UUID, combatant_id: UUID, step: str) -> HttpResponse:
    party = open_party(request, pk, as_game_master=True).party
    if step not in STEPS:
        raise Http404
    found = STEPS[step]
    # An attack's rolls are in the log, and as a message they would cover the button that applies them.
    done = try_move(
        request, party, lambda move: editing.play(move, combatant_id, found), briefly=found is ATTACK
    )
    return fight_reply(request, party, done)


@require_POST
def undo(request: HttpRequest, pk: UUID) -> HttpResponse:
    party = open_party(request, pk, as_game_master=True).party
    try:
        messages.success(request, undo_move(request.user, party, number(request.POST.get("key"))))
    except PlayRefused as refusal:
        messages.error(request, str(refusal))
        return fight_reply(request, party, None)
    return fight_reply(request, party, Made(None))


@require_POST
def own_initiative(request: HttpRequest, pk: UUID) -> HttpResponse:
    """From a member's sheet."""
    seat, key = open_party(request, pk), as_uuid(request.POST.get("key"))
    done = try_move(request, seat.party, lambda move: initiative.own_initiative(move, key))
    if key not in {member.character_id for member in seat.mine}:
        return redirect("fights:page", pk)
    return sheet_reply(request, open_character(request, key), section="in-fight", status=200 if done else 422)


@require_POST
def roll_on_sheet(request: HttpRequest, pk: UUID) -> HttpResponse:
    """Any die of a sheet. While a fight waits for a member's initiative, that die gives the place in it."""
    if request.POST.get("roll") == "initiative":
        access = open_character(request, pk)
        mine = combatant_of(access.character)
        if mine and mine.side == PARTY and mine.initiative is None:
            done = try_move(request, mine.fight.party, lambda move: initiative.own_initiative(move, pk))
            return sheet_reply(request, access, section="in-fight", status=200 if done else 409)
    return sheet_play.roll(request, pk)
