"""Joining and leaving a party, and the game master's say over it."""

from functools import partial
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from characters.models import Character, Party
from characters.models.parties import new_invitation
from characters.parties import membership
from characters.parties.access import Seat, open_party
from characters.parties.forms import PartyForm
from characters.parties.variants import choose_variants
from characters.parties.views.replies import at_the_table, check_seated
from characters.sheet.variants_form import VariantFields
from inventory.forms.items import cleaned
from inventory.models import Inventory
from inventory.services.pack import Pack
from inventory.services.refusals import BadInput, Refusal
from inventory.web.once import Done, act_once, end_once


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def join(request: HttpRequest, invitation: str) -> HttpResponse:
    party = Party.objects.filter(invitation=invitation).first()
    if party is None:
        return render(request, "parties/no_invitation.html", status=404)
    own = Character.objects.kept().filter(owner=request.user.pk).exclude(membership__npc=True)
    characters = list(own.select_related("membership__party").defer("build", "play").order_by("-created_at"))

    def sit_down(character: Character) -> Done:
        membership.join(request.user, party, character)
        return Done(party.get_absolute_url(), f"{character.name} is in {party.name}.")

    problem = ""
    if request.method == "POST":
        try:
            return act_once(request, partial(sit_down, _chosen(request, characters)))
        except Refusal as refusal:
            problem = refusal.message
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
    return end_once(
        request, lambda: _leaver(request, pk, character_id), lambda found: _leave(request, *found)
    )


def _leaver(request: HttpRequest, pk: UUID, character_id: UUID) -> tuple[Seat, Character]:
    seat = open_party(request, pk)
    allowed = seat.members_among([character_id]) if seat.is_game_master else seat.mine
    character = next((each.character for each in allowed if each.character_id == character_id), None)
    if character is None:
        raise Http404
    return seat, character


def _leave(request: HttpRequest, seat: Seat, character: Character) -> Done:
    membership.leave(request.user, character)
    stays = seat.is_game_master or len(seat.mine) > 1
    address = seat.party.get_absolute_url() if stays else reverse("parties:index")
    if character.owner_id == request.user.pk:
        return Done(address, f"{character.name} left {seat.party.name}, and keeps everything.")
    return Done(address, f"Removed {character.name}. To keep them out, replace the invitation too.")


@require_POST
def replace_invitation(request: HttpRequest, pk: UUID) -> HttpResponse:
    def replace(stash: Pack) -> str:
        Party.objects.filter(pk=pk).update(invitation=new_invitation())
        stash.say("The invitation was replaced.")  # the ledger's line keeps the request's token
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
def variants(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = open_party(request, pk, as_game_master=True)

    def change(stash: Pack) -> None:
        check_seated(seat, seat.players, everyone=True)
        form, chosen = VariantFields(request.POST), None
        if "own" not in request.POST:
            cleaned(form)
            chosen = form.variants()
        stash.say(choose_variants(seat.party, [each.character for each in seat.players], chosen))

    return at_the_table(request, seat, change, "variants")


@require_POST
def close(request: HttpRequest, pk: UUID) -> HttpResponse:
    def disband(party: Party) -> Done:
        membership.close(request.user, party)
        text = f"Closed {party.name}. The characters stay with their owners, the stash with you."
        return Done(reverse("parties:index"), text)

    try:
        return end_once(request, lambda: open_party(request, pk, as_game_master=True).party, disband)
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect("parties:party", pk)


@require_POST
def discard_stash(request: HttpRequest, pk: UUID) -> HttpResponse:
    """Of a closed party."""

    def find() -> Inventory:
        return get_object_or_404(Inventory, pk=pk, owner=request.user.pk, kind="stash")

    def discard(stash: Inventory) -> Done:
        stash.delete()
        return Done(reverse("parties:index"), f"Deleted {stash.name}.")

    return end_once(request, find, discard)
