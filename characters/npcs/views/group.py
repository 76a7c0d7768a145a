"""A group to look over. Nothing is saved until some of it is kept."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from itertools import islice
from random import Random

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import HttpResponseClientRedirect, replace_url

from characters.formats.stat_block import StatBlock, stat_block
from characters.generator.generate import DRAWN_SEEDS, generate
from characters.generator.request import WEALTH_TABLES
from characters.models import Character, Party
from characters.npcs.drawing import MAX_COUNT, Brief
from characters.npcs.forms import MAX_REROLLS, Group, GroupForm, brief_fields
from characters.npcs.saving import already_kept, keep
from characters.npcs.sentence import read_briefs, write_sentence
from characters.npcs.terms import EXAMPLE
from characters.rules.book.names import by_name
from characters.rules.book.words import GENDERS, MAX_LEVEL
from characters.rules.compute import compute_sheet
from characters.rules.sheet import Sheet
from characters.storage.rulebook import current_rulebook
from inventory.goods.phrases import listed
from inventory.services.refusals import Refusal
from inventory.web.limits import LimitReached
from inventory.web.request_values import is_htmx


@dataclass(frozen=True, slots=True)
class Card:
    place: int
    sheet: Sheet
    block: StatBlock
    kept: Character | None

    @property
    def rows(self) -> dict[str, str]:
        return dict(self.block.rows)


def _cards(request: HttpRequest, group: Group, places: Collection[int]) -> list[Card]:
    kept = already_kept(request.user, [group.requests[place] for place in places])
    cards = []
    for place in places:
        data = generate(group.book, group.requests[place])
        sheet = compute_sheet(group.book, data)
        cards.append(Card(place, sheet, stat_block(group.book, data, sheet), kept.get(data.build.seed)))
    return cards


def _places(group: Group, typed: Iterable[str]) -> list[int]:
    chosen = set(typed)
    return [place for place in group.requests if str(place) in chosen]


def _parties(request: HttpRequest) -> dict[str, Party]:
    """Those that the visitor runs."""
    return {str(row.pk): row for row in Party.objects.filter(game_master=request.user.pk).order_by("name")}


def _show(
    request: HttpRequest, form: GroupForm, group: Group | None = None, misread: str = ""
) -> HttpResponse:
    parties, typed = _parties(request), request.GET.get("sentence") or request.GET.get("who", "")
    try:
        cards = _cards(request, group, group.requests) if group else []
    except ValueError as refusal:
        group, cards, misread = None, [], str(refusal)
    understood = [write_sentence(form.book, brief) for brief in group.briefs] if group else []
    dealt = iter(cards)
    context = {
        "form": form,
        "first_wrong": next((field for field in form.fields if field in form.errors), ""),
        "sentence": typed or "; ".join(understood),
        "misread": misread or " ".join(map(str, form.errors.get("who", ()))),
        "example": EXAMPLE,
        "group": group,
        "cards": cards,
        "parts": [
            (words, list(islice(dealt, brief.count)))
            for words, brief in zip(understood, group.briefs if group else (), strict=True)
        ],
        "ticked": _places(group, request.GET.getlist("pick")) if group else [],
        "parties": parties.values(),
        "party": parties.get(request.GET.get("party", "")),
        "races": by_name(form.book.races.values()),
        "classes": by_name(form.book.classes.values()),
        "genders": GENDERS,
        "wealth_tables": WEALTH_TABLES,
        "max_count": MAX_COUNT,
        "max_level": MAX_LEVEL,
    }
    return render(request, "npcs/group.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def group_page(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return _act(request)
    book = current_rulebook()
    form, blank = GroupForm(book, request.GET), GroupForm(book, initial=brief_fields(Brief()))
    sentence = request.GET.get("sentence", "").strip() or EXAMPLE
    try:
        if "sentence" in request.GET:
            briefs = tuple(read_briefs(book, sentence))
        elif not {"count", "who"} & set(request.GET):
            return _show(request, blank)
        elif not form.is_valid() or "seed" in form.cleaned_data:
            return _show(request, form, form.group())
        else:
            briefs, sentence = form.briefs(), request.GET.get("who", "")
    except ValueError as refusal:
        return _show(request, blank, misread=str(refusal))
    in_ranges = len(briefs) == 1 and briefs[0].is_plain
    group = Group(book, briefs, Random().randrange(DRAWN_SEEDS), sentence="" if in_ranges else sentence)
    return redirect(group.url(party=request.GET.get("party", "")[:36]))


def _act(request: HttpRequest) -> HttpResponse:
    """The ranges and seed are in the address. The rerolls are in the form, since they change in place."""
    query, sent = request.GET.copy(), request.POST
    query["rerolled"] = sent.get("rerolled", "")
    group = GroupForm(current_rulebook(), query).group()
    if group is None:  # the rules have changed, and the page says how
        address = f"{request.path}?{query.urlencode()}"
        return HttpResponseClientRedirect(address) if is_htmx(request) else redirect(address)
    ticked, party = _places(group, sent.getlist("pick")), sent.get("party", "")[:36]
    if "reroll" in sent:
        return _reroll(request, group, ticked, party)
    if "keep" not in sent:
        return redirect(group.url("cast:stat_blocks", pick=ticked, party=party))
    had = len(already_kept(request.user, group.requests.values()))
    try:
        return _keep(request, group, list(group.requests) if sent["keep"] == "all" else ticked, party)
    except (Refusal, LimitReached, ValueError) as refusal:
        # Some are saved by then only if the party filled up or closed meanwhile.
        saved = len(already_kept(request.user, group.requests.values())) - had
        outcome = f"Kept {saved} in My characters, and none as NPCs." if saved > 0 else "Nobody was kept."
        messages.error(request, f"{outcome} {refusal}")
        return redirect(group.url(pick=ticked, party=party))


def _reroll(request: HttpRequest, group: Group, ticked: list[int], party: str) -> HttpResponse:
    places = _places(group, [request.POST["reroll"]])
    if not places or len(group.rerolled) >= MAX_REROLLS:
        messages.error(request, f"Only someone in the cast can be rerolled, and {MAX_REROLLS} times in all.")
        address = group.url(pick=ticked, party=party)
        return HttpResponseClientRedirect(address) if is_htmx(request) else redirect(address)
    group = replace(group, rerolled=(*group.rerolled, *places))
    address = group.url(pick=[place for place in ticked if place not in places], party=party)
    if not is_htmx(request):
        return redirect(f"{address}#npc-{places[0]}")
    (card,) = _cards(request, group, places)
    return replace_url(render(request, "npcs/rerolled.html", {"group": group, "card": card}), address)


def _keep(request: HttpRequest, group: Group, places: list[int], party_id: str) -> HttpResponse:
    party = _parties(request).get(party_id)
    if party_id and not party:
        raise Refusal("That party is closed, or you do not run it.")
    if not places:
        raise Refusal("Tick the ones you like first.")
    playing = keep(request, group.book, [group.requests[place] for place in places], party)
    if party:
        if hidden := len(places) - len(playing):
            messages.success(request, f"Kept {hidden} NPC{pluralize(hidden)}, hidden from the players.")
        if playing:
            names, verb = listed(each.name for each in playing), pluralize(playing, "plays,play")
            advice = "To hide one, use “Add from My characters”."
            messages.warning(request, f"{names} {verb} in the party, in sight of the players. {advice}")
        return redirect(f"{party.get_absolute_url()}#npcs")
    messages.success(request, f"Kept {len(places)} character{pluralize(places)}.")
    return redirect("characters:list")


@require_safe
def stat_blocks(request: HttpRequest) -> HttpResponse:
    """Of those that are ticked, or else of all."""
    form = GroupForm(current_rulebook(), request.GET)
    group = form.group()
    if group is None:
        return _show(request, form)
    ticked = _places(group, request.GET.getlist("pick"))
    context = {
        "heading": "the cast",
        "back_url": group.url(pick=ticked, party=request.GET.get("party", "")[:36]),
        "blocks": [card.block for card in _cards(request, group, ticked or group.requests)],
    }
    return render(request, "characters/stat_blocks.html", context)
