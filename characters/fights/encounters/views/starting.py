"""Where a fight or an encounter begins: a sentence, a surprise, or a monster's page."""

from collections.abc import Sequence
from random import Random
from typing import Any

from django.db.models import Prefetch
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from characters.fights.encounters import saved
from characters.fights.encounters.groups import Group, in_groups, ratings_of, stat_blocks
from characters.fights.encounters.surprise import environments, surprise_foes
from characters.fights.encounters.table import Table, fight_now
from characters.fights.encounters.views.changing import add_monster, monsters_asked_for
from characters.generator.generate import DRAWN_SEEDS
from characters.generator.request import clean_seed
from characters.models import FoeGroup
from characters.npcs.sentence import foes_of_sentence
from characters.rules.book.encounters import DIFFICULTIES
from characters.rules.book.rulebook import Rulebook
from characters.storage.rulebook import current_rulebook
from inventory.web.once import Done, act_once
from inventory.web.request_values import as_uuid, typed_text

USUAL_DIFFICULTY = DIFFICULTIES[1]


def _fight_or_save(
    request: HttpRequest, book: Rulebook, table: Table, groups: Sequence[Group]
) -> HttpResponse:
    """By the button that was pressed. Raises ValueError, with a message to show."""
    if "save" not in request.POST:
        return fight_now(request, table, [foe for group in groups for foe in group.foes])
    rows = saved.rows_for(book, groups)
    saved.check_room(request)
    saved.check_fit(rows)

    def save() -> Done:
        encounter = saved.create(request, rows, table.party, levels=table.levels)
        return Done(encounter.get_absolute_url(), f"Saved {encounter.name}.")

    return act_once(request, save)


def _page(request: HttpRequest, name: str, problem: str, **values: Any) -> HttpResponse:
    sent = request.POST or request.GET
    context = {
        "table": Table.of(request, sent.get("party")),
        "sent": sent,
        "problem": problem,
        "difficulties": DIFFICULTIES,
        "difficulty": sent.get("difficulty", USUAL_DIFFICULTY),
        "environments": environments(current_rulebook()),
        **values,
    }
    refused = problem and request.method == "POST"
    return render(request, f"encounters/{name}.html", context, status=422 if refused else 200)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    problem = ""
    if request.method == "POST":
        book, sentence = current_rulebook(), request.POST.get("sentence", "").strip()
        try:
            table = Table.asked_for(request, request.POST)
            foes = foes_of_sentence(book, sentence, Random().randrange(DRAWN_SEEDS)) if sentence else []
            return _fight_or_save(request, book, table, in_groups(book, foes))
        except ValueError as refusal:
            problem = str(refusal)
    groups = Prefetch("groups", FoeGroup.objects.defer("files"))
    listed = saved.encounters_of(request).defer("notes").prefetch_related(groups)
    return _page(request, "index", problem, encounters=listed, most=saved.MOST_ENCOUNTERS)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def surprise(request: HttpRequest) -> HttpResponse:
    """The address holds the seed, so nothing is saved until the visitor likes it."""
    book, asked = current_rulebook(), request.GET
    if "difficulty" not in asked:
        return _page(request, "surprise", "")
    if "seed" not in asked:
        query = asked.copy()
        query["seed"] = str(Random().randrange(DRAWN_SEEDS))
        return redirect(f"{request.path}?{query.urlencode()}")
    try:
        table = Table.asked_for(request, asked)
        # The form sends the levels that were shown, so a member's new level cannot change who is met.
        shown = Table.asked_for(request, request.POST).levels
        levels = shown or table.odds(book).levels
        if not levels:
            raise ValueError("Type the party’s levels, such as 3,3,4,2.")
        place, seed = asked.get("environment", ""), clean_seed(asked["seed"])
        foes = surprise_foes(book, levels, asked["difficulty"], place, seed)
        groups = in_groups(book, foes)
        if request.method == "POST":
            return _fight_or_save(request, book, table, groups)
    except ValueError as refusal:
        return _page(request, "surprise", str(refusal), sent=asked)
    odds = table.odds(book, ratings_of(groups))
    return _page(request, "surprise", "", groups=groups, odds=odds, blocks=stat_blocks(book, foes))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def monster(request: HttpRequest) -> HttpResponse:
    """Asks how many, and for which encounter."""
    book, sent, problem = current_rulebook(), request.POST or request.GET, ""
    if not (key := typed_text(sent, "creature")):
        return redirect("encounters:index")
    if key not in book.creatures or book.creatures[key].retired:
        raise Http404
    if request.method == "POST":
        try:
            if sent.get("encounter"):
                return add_monster(request, saved.open_encounter(request, as_uuid(sent.get("encounter"))))
            groups = monsters_asked_for(request, book)
            return _fight_or_save(request, book, Table.of(request), groups)
        except ValueError as refusal:
            problem = str(refusal)
    choices = {"encounters": saved.encounters_of(request).only("name"), "most_foes": saved.MOST_FOES}
    return _page(request, "monster", problem, creature=book.creatures[key], **choices)
