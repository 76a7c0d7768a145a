"""A secret roll, time and rest for the whole party."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from characters.models import Party
from characters.parties import together
from characters.parties.access import open_party
from characters.parties.views.replies import at_the_table, check_seated
from characters.rules.playing import clock
from characters.rules.playing.roller import Roller
from characters.sheet.steps import STEPS
from characters.sheet.time_forms import TimeForm
from characters.storage.rulebook import current_rulebook
from inventory.forms.items import cleaned
from inventory.services.pack import Pack
from inventory.services.refusals import BadInput, Refusal


@require_POST
def roll_for_all(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = open_party(request, pk, as_game_master=True)

    def change(stash: Pack) -> str:
        book, what = current_rulebook(), request.POST.get("roll", "")
        rolled = together.roll_in_secret(book, [each.character for each in seat.players], what, Roller())
        Party.objects.filter(pk=pk).update(secret_roll=rolled)
        return f"Rolled {rolled['name']} for everyone. Only you can see it."

    return at_the_table(request, seat, change, "together")


@require_POST
def time_for_all(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = open_party(request, pk, as_game_master=True)

    def change(stash: Pack) -> None:
        check_seated(seat, seat.players, everyone=True)
        if seat.party.fights.filter(ended=False).exclude(round=None).exists():
            raise Refusal("A fight is going on, and its turns move the time. End it first.")
        if "rest" in request.POST:
            step, told = STEPS["rest"], "The party rested for a night."
        elif rounds := cleaned(TimeForm(request.POST))["rounds"]:
            step, told = STEPS["time-passes"], f"Time passes for the party: {clock.in_words(rounds)}."
        else:
            raise BadInput("Say how much time passes.")
        together.step_for_all(stash, [each.character for each in seat.players], step, request.POST, told)

    return at_the_table(request, seat, change, "together", undoable=True)
