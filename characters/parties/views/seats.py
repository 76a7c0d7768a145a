"""Joining and leaving a party, and the game master's say over it."""

from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from characters.models import Character, Party
from characters.models.parties import new_invitation
from characters.parties import membership
from characters.parties.access import Seat, open_party
from characters.parties.forms import PartyForm
from characters.parties.views.replies import at_the_table
from inventory.forms.items import cleaned
from inventory.models import Inventory
from inventory.services.pack import Pack
from inventory.services.refusals import BadInput, Refusal


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def join(request: HttpRequest, invitation: str) -> HttpResponse:
    party = Party.objects.filter(invitation=invitation).first()
    if party is None:
        return render(request, "parties/no_invitation.html", status=404)
    own = Character.objects.kept().filter(owner=request.user.pk).exclude(membership__npc=True)
    characters = list(own.select_related("membership__party").defer("build", "play").order_by("-created_at"))
    problem = ""
    if request.method == "POST":
        try:
            character = _chosen(request, characters)
            membership.join(request.user, party, character)
        except Refusal as refusal:
            problem = refusal.message
        else:
            messages.success(request, f"{character.name} is in {party.name}.")
            return redirect(party)
    seat = Seat(party, request.user)
    seated = {member.character_id for member in seat.mine}
    context = {
        "party": party,
        "seat": seat,
        "characters": [character for character in characters if character.pk not in seated],
        "problem": problem,
    }
    return render(request, "parties/join.html", context, status=409 if problem else 200)


def _chosen(request: HttpRequest, characters: list[Character]) -> Character:
    for character in characters:
        if str(character.pk) == request.POST.get("character"):
            return character
    raise BadInput("Choose one of your characters.")


@require_POST
def leave(request: HttpRequest, pk: UUID, character_id: UUID) -> HttpResponse:
    """A player takes their own character out, or the game master anyone's."""
    seat = open_party(request, pk)
    allowed = seat.members if seat.is_game_master else seat.mine
    character = next((each.character for each in allowed if each.character_id == character_id), None)
    if character is None:
        raise Http404
    membership.leave(request.user, character)
    if character.owner_id == request.user.pk:
        messages.success(request, f"{character.name} left {seat.party.name}, and keeps everything.")
    else:
        messages.success(request, f"Removed {character.name}. To keep them out, replace the invitation too.")
    return redirect(seat.party if seat.is_game_master or len(seat.mine) > 1 else "parties:index")


@require_POST
def replace_invitation(request: HttpRequest, pk: UUID) -> HttpResponse:
    def replace(stash: Pack) -> str:
        Party.objects.filter(pk=pk).update(invitation=new_invitation())
        return "The invitation is new. The old link no longer works."

    return at_the_table(request, open_party(request, pk, as_game_master=True), replace, "invitation")


@require_POST
def rename(request: HttpRequest, pk: UUID) -> HttpResponse:
    def change(stash: Pack) -> None:
        name = cleaned(PartyForm(request.POST))["name"]
        stash.inventory.name = membership.stash_name(name)
        Inventory.objects.filter(pk=stash.inventory.pk).update(name=stash.name)
        Party.objects.filter(pk=pk).update(name=name)
        stash.say(f"The party is now called {name}.")

    return at_the_table(request, open_party(request, pk, as_game_master=True), change, "seats")


@require_POST
def close(request: HttpRequest, pk: UUID) -> HttpResponse:
    party = open_party(request, pk, as_game_master=True).party
    try:
        membership.close(request.user, party)
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect(party)
    messages.success(
        request, f"Closed {party.name}. The characters stay with their owners, the stash with you."
    )
    return redirect("parties:index")


@require_POST
def discard_stash(request: HttpRequest, pk: UUID) -> HttpResponse:
    """Of a closed party."""
    stash = get_object_or_404(Inventory, pk=pk, owner=request.user.pk, kind="stash")
    stash.delete()
    messages.success(request, f"Deleted {stash.name}.")
    return redirect("parties:index")
