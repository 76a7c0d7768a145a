"""Adding to a fight: from a sentence, from one's saved characters, or as bare lines."""

from functools import cache
from random import Random
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from characters.fights import joining
from characters.fights.bare import BareLine
from characters.fights.forms import JoinForm, LineForm, NumbersForm
from characters.fights.moves import Move
from characters.fights.views.replies import fight_reply, try_move
from characters.generator.generate import DRAWN_SEEDS
from characters.models import Character, Combatant
from characters.models.fights import ALLY, FOE, MOST_COMBATANTS
from characters.npcs.drawing import draw_group, make_npc
from characters.npcs.sentence import read_briefs
from characters.parties.access import open_party
from characters.rules.build import CharacterData
from characters.rules.playing.play import PlayRefused
from characters.sheet.steps.attempt import valid
from characters.storage import database
from characters.storage.rulebook import current_rulebook
from inventory.web.request_values import as_uuid


def copies_of_ticked(request: HttpRequest) -> list[CharacterData]:
    wanted = {as_uuid(each) for each in request.POST.getlist("character")[: MOST_COMBATANTS + 1]}
    own = Character.objects.kept().filter(owner=request.user.pk, pk__in=wanted).order_by("name_key")
    copies = [data for _, data in database.read_all(own)]
    if len(copies) < len(wanted):
        raise ValueError("One of those is no longer among your characters. Reload the page.")
    return copies


def _add_lines(move: Move) -> None:
    values, line = valid(LineForm(move.sent)), BareLine(**valid(NumbersForm(move.sent)))
    joining.add_lines(
        move, values["name"], line, values["count"] or 1, side=values["side"], hidden=values["hidden"]
    )


@require_POST
def add(request: HttpRequest, pk: UUID) -> HttpResponse:
    party = open_party(request, pk, as_game_master=True).party
    if "name" in request.POST:
        return fight_reply(request, party, try_move(request, party, _add_lines, begins=True))
    book, sentence = current_rulebook(), request.POST.get("sentence", "").strip()

    @cache
    def everyone() -> list[CharacterData]:
        return [*copies, *(make_npc(book, each) for each in asked)]

    try:
        values, copies = valid(JoinForm(request.POST)), copies_of_ticked(request)
        briefs = read_briefs(book, sentence, "rolled_hp" in request.POST) if sentence else []
        asked = draw_group(book, briefs, Random().randrange(DRAWN_SEEDS))
        count = len(copies) + len(asked)
        if (
            Combatant.objects.filter(fight__party=party, fight__ended=False).count() + count
            <= MOST_COMBATANTS
        ):
            everyone()  # before the move, so that nothing is locked while they are generated
    except (ValueError, PlayRefused) as refusal:
        messages.error(request, str(refusal))
        return fight_reply(request, party, None)

    def add_them(move: Move) -> None:
        joining.check_room(move, count)
        side = FOE if values["side"] == FOE else ALLY
        joining.add_characters(move, everyone(), side=side, hidden=values["hidden"])

    return fight_reply(request, party, try_move(request, party, add_them, begins=True))
