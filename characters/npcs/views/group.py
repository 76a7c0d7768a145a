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
from characters.generator.generate import DRAWN_SEEDS
from characters.generator.request import WEALTH_TABLES
from characters.models import Character, Party
from characters.npcs.drawing import MAX_COUNT, Brief, make_npc
from characters.npcs.forms import MAX_REROLLS, Group, GroupForm, brief_fields
from characters.npcs.personality import clean_personality, personalities
from characters.npcs.saving import already_kept, keep
from characters.npcs.sentence import read_briefs, write_sentence
from characters.npcs.terms import EXAMPLE
from characters.rules.book.names import by_name
from characters.rules.book.people import MAX_PERSONALITY
from characters.rules.book.rulebook import base_classes
from characters.rules.book.words import GENDERS, MAX_LEVEL
from characters.rules.compute import compute_sheet
from characters.rules.sheet import Sheet
from characters.storage.rulebook import current_rulebook
from inventory.goods.phrases import listed
from inventory.services.refusals import Refusal
from inventory.web.limits import LimitReached
from inventory.web.request_values import is_htmx

_LONGEST_ADDRESS = 4000  # what web servers and proxies take by default


@dataclass(frozen=True, slots=True)
class Card:
    place: int
    sheet: Sheet
    block: StatBlock
    kept: Character | None
    personality: str = ""

    @property
    def rows(self) -> dict[str, str]:
        return dict(self.block.rows)


def _cards(request: HttpRequest, group: Group, places: Collection[int]) -> list[Card]:
    kept = already_kept(request.user, [group.requests[place] for place in places])
    cards = []
    for place in places:
        data = make_npc(group.book, group.requests[place])
        saved = kept.get(data.build.seed)
        line = data.build.personality = (
            saved.build.get("personality", "") if saved else group.personality(place)
        )
        sheet = compute_sheet(group.book, data)
        cards.append(Card(place, sheet, stat_block(group.book, data, sheet), saved, line))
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
    sent = request.POST or request.GET
    parties, typed = _parties(request), request.GET.get("sentence") or request.GET.get("who", "")
    try:
        cards = _cards(request, group, group.requests) if group else []
    except ValueError as refusal:
        group, cards, misread = None, [], str(refusal)
    understood = [write_sentence(form.book, brief) for brief in group.briefs] if group else []
    dealt = iter(cards)
    others = by_name(row for row in form.book.classes.values() if row.kind in ("npc", "prestige"))
    context = {
        "form": form,
        "first_wrong": next((field for field in form.fields if field in form.errors), ""),
        "sentence": typed or "; ".join(understood),
        "misread": misread or " ".join(map(str, form.errors.get("who", ()))),
        "example": EXAMPLE,
        "rolled_hp": "rolled_hp" in request.GET,
        "group": group,
        "cards": cards,
        "parts": [
            (words, list(islice(dealt, brief.count)))
            for words, brief in zip(understood, group.briefs if group else (), strict=True)
        ],
        "ticked": _places(group, sent.getlist("pick")) if group else [],
        "parties": parties.values(),
        "party": parties.get(sent.get("party", "")),
        "races": by_name(form.book.races.values()),
        "classes": by_name(base_classes(form.book)),
        "other_classes": others,
        "has_other_class": any(row.key in request.GET.getlist("character_class") for row in others),
        "genders": GENDERS,
        "wealth_tables": WEALTH_TABLES,
        "max_personality": MAX_PERSONALITY,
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
            briefs = tuple(read_briefs(book, sentence, "rolled_hp" in request.GET))
        elif not {"count", "who"} & set(request.GET):
            return _show(request, blank)
        elif not form.is_valid() or "seed" in form.cleaned_data:
            return _show(request, form, form.group())
        else:
            briefs, sentence = form.briefs(), request.GET.get("who", "")
    except ValueError as refusal:
        return _show(request, blank, misread=str(refusal))
    in_ranges = len(briefs) == 1 and briefs[0].is_plain and set(briefs[0].races) <= book.races.keys()
    group = Group(book, briefs, Random().randrange(DRAWN_SEEDS), sentence="" if in_ranges else sentence)
    return redirect(group.url(party=request.GET.get("party", "")[:36]))


def _act(request: HttpRequest) -> HttpResponse:
    """The ranges and seed are in the address. Rerolls and personalities change in place, in the form."""
    query, sent = request.GET.copy(), request.POST
    query["rerolled"] = sent.get("rerolled", "")
    query.update({name: sent[name] for name in sent if name.startswith("line")})
    form = GroupForm(current_rulebook(), query)
    group = form.group()
    if group is None:  # the rules have changed, and the page says how
        address = f"{request.path}?{query.urlencode()}"
        return HttpResponseClientRedirect(address) if is_htmx(request) else redirect(address)
    ticked, party = _places(group, sent.getlist("pick")), sent.get("party", "")[:36]
    if "reroll" in sent:
        return _reroll(request, form, group, ticked, party)
    if places := _places(group, [sent.get("another", "")]):
        group = replace(group, lines={**group.lines, places[0]: next(personalities(group.book, Random()))})
        return _changed(request, form, group, places[0], "card_personality", pick=ticked, party=party)
    if "keep" not in sent:
        address = group.url("cast:stat_blocks", pick=ticked, party=party)
        return (
            redirect(address) if len(address) <= _LONGEST_ADDRESS else _blocks(request, group, ticked, party)
        )
    had = len(already_kept(request.user, group.requests.values()))
    try:
        return _keep(request, group, list(group.requests) if sent["keep"] == "all" else ticked, party)
    except (Refusal, LimitReached, ValueError) as refusal:
        # Some are saved by then only if the party filled up or closed meanwhile.
        saved = len(already_kept(request.user, group.requests.values())) - had
        outcome = f"Kept {saved} in My characters, and none as NPCs." if saved > 0 else "Nobody was kept."
        messages.error(request, f"{outcome} {refusal}")
        return _go(request, form, group, group.url(pick=ticked, party=party))


def _go(request: HttpRequest, form: GroupForm, group: Group, address: str) -> HttpResponse:
    """Personalities that do not fit in an address stay in the page."""
    return redirect(address) if len(address) <= _LONGEST_ADDRESS else _show(request, form, group)


def _changed(
    request: HttpRequest, form: GroupForm, group: Group, place: int, partial: str, **more: object
) -> HttpResponse:
    address = group.url("cast:cast", **more)
    if not is_htmx(request):
        return _go(request, form, group, f"{address}#npc-{place}")
    context = {"group": group, "card": _cards(request, group, [place])[0], "max_personality": MAX_PERSONALITY}
    reply = render(request, f"npcs/{partial}.html", context)
    return replace_url(reply, _short_address(group, **more))


def _short_address(group: Group, **more: object) -> str:
    address = group.url("cast:cast", **more)
    return address if len(address) <= _LONGEST_ADDRESS else replace(group, lines={}).url("cast:cast", **more)


def _reroll(
    request: HttpRequest, form: GroupForm, group: Group, ticked: list[int], party: str
) -> HttpResponse:
    places = _places(group, [request.POST["reroll"]])
    if not places or len(group.rerolled) >= MAX_REROLLS:
        messages.error(request, f"Only someone in the cast can be rerolled, and {MAX_REROLLS} times in all.")
        address = _short_address(group, pick=ticked, party=party)
        return HttpResponseClientRedirect(address) if is_htmx(request) else redirect(address)
    lines = {place: line for place, line in group.lines.items() if place not in places}
    group = replace(group, rerolled=(*group.rerolled, *places), lines=lines)
    still_ticked = [place for place in ticked if place not in places]
    return _changed(request, form, group, places[0], "rerolled", pick=still_ticked, party=party)


def _keep(request: HttpRequest, group: Group, places: list[int], party_id: str) -> HttpResponse:
    party = _parties(request).get(party_id)
    if party_id and not party:
        raise Refusal("That party is closed, or you do not run it.")
    if not places:
        raise Refusal("Tick the ones you like first.")
    lines = [clean_personality(group.personality(place)) for place in places]
    playing = keep(request, group.book, [group.requests[place] for place in places], party, lines)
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
    return _blocks(
        request, group, _places(group, request.GET.getlist("pick")), request.GET.get("party", "")[:36]
    )


def _blocks(request: HttpRequest, group: Group, ticked: list[int], party: str) -> HttpResponse:
    context = {
        "heading": "the cast",
        "back_url": _short_address(group, pick=ticked, party=party),
        "blocks": [card.block for card in _cards(request, group, ticked or group.requests)],
    }
    return render(request, "characters/stat_blocks.html", context)
