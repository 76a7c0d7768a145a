"""The foes of a saved encounter, or of the fight in progress, as a zip for Foundry."""

from collections import Counter
from dataclasses import replace
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from characters.fights.encounters import saved
from characters.fights.joining import numbered
from characters.models import Character
from characters.models.fights import FOE
from characters.parties.access import open_party
from characters.rules.build import CharacterData
from characters.sheet.views.foundry import zip_download
from characters.storage.database import read_all
from characters.storage.rulebook import current_rulebook
from inventory.goods.unidentified import true_loadout

NO_FOES = "There is no foe with a sheet to send to Foundry."


def _named(foe: CharacterData, name: str) -> CharacterData:
    return replace(foe, build=replace(foe.build, name=name), loadout=true_loadout(foe.loadout))


@require_safe
@never_cache
def of_encounter(request: HttpRequest, pk: UUID) -> HttpResponse:
    encounter = saved.open_encounter(request, pk)
    try:
        foes, problem = saved.foes_of(current_rulebook(), encounter), NO_FOES
    except ValueError as refusal:
        foes, problem = [], str(refusal)
    if not foes:
        messages.error(request, problem)
        return redirect("encounters:page", pk)
    namesakes, taken = Counter(foe.build.name for foe in foes), set[str]()
    names = [numbered(foe.build.name, taken, several=namesakes[foe.build.name] > 1) for foe in foes]
    return zip_download(encounter.name, list(map(_named, foes, names)))


@require_safe
@never_cache
def of_fight(request: HttpRequest, pk: UUID) -> HttpResponse:
    """As they stand now. A bare line has no sheet, so it is left out."""
    party = open_party(request, pk, as_game_master=True).party
    fight = party.fights.first()
    names = {}
    if fight and not fight.ended:
        foes = fight.combatants.present().filter(side=FOE, character__isnull=False).order_by("number")
        names = dict(foes.values_list("character_id", "name"))
    found = {character.pk: data for character, data in read_all(Character.objects.filter(pk__in=names))}
    if not found:
        messages.error(request, NO_FOES)
        return redirect("fights:page", pk)
    return zip_download(party.name, [_named(found[key], name) for key, name in names.items() if key in found])
