"""Keeps drafts in the database, each for its owner alone."""

from datetime import timedelta
from secrets import token_hex
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, QueryDict
from django.shortcuts import get_object_or_404
from django.utils import timezone

from characters.editing.builder.draft import Draft, blank_draft, count_money, title_of
from characters.formats.build_json import Json, build_from_json, build_to_json
from characters.formats.items_json import item_to_json, items_from_json
from characters.models import SavedDraft
from characters.rules.book.creature_races import is_race
from characters.rules.book.rulebook import Rulebook
from inventory.goods.gear import Loadout
from inventory.web.limits import LimitReached, count_new
from inventory.web.visitors import saving_user

MOST_DRAFTS = 10
KEPT_FOR = timedelta(days=90)


def drafts_of(request: HttpRequest) -> QuerySet[SavedDraft]:
    if not request.user.is_authenticated:
        return SavedDraft.objects.none()
    return SavedDraft.objects.filter(owner=request.user).order_by("-updated_at")


def open_draft(request: HttpRequest, pk: UUID, *, lock: bool = False) -> SavedDraft:
    """Anyone but its owner gets a 404."""
    if not request.user.is_authenticated:
        raise Http404
    found = drafts_of(request)
    return get_object_or_404(found.select_for_update() if lock else found, pk=pk)


def _content(book: Rulebook, draft: Draft) -> Json:
    return {
        "build": build_to_json(draft.build),
        # With no owner's size to leave out, each item keeps its own.
        "items": [item_to_json(gear, book.catalogue, "") for gear in draft.loadout.items],
        "undecided": sorted(draft.undecided),
        "method": draft.method,
        "rolls": draft.rolls,
        "paper": draft.paper,
        "way_back": draft.way_back,
    }


def read(book: Rulebook, saved: SavedDraft) -> Draft:
    """A draft does not keep a race or class from being deleted, so one that is gone is to choose again."""
    content, blank = saved.content, blank_draft(book).build
    draft = Draft(
        build_from_json(content["build"]),
        Loadout(items_from_json(book, content["items"], "medium")),
        undecided=set(content["undecided"]),
        method=content["method"],
        rolls=content["rolls"],
        paper=content["paper"],
        way_back=content.get("way_back", ""),
    )
    if not is_race(book, draft.build.race):
        draft.build.race = blank.race
        draft.undecided.add("race")
    if draft.build.class_levels().keys() - book.classes.keys():
        draft.build.levels, draft.build.spells = blank.levels, {}
        draft.undecided.add("classes")
    draft.racial = sum(book.classes[level.character_class].kind == "racial" for level in draft.build.levels)
    count_money(book, draft)
    return draft


def write(saved: SavedDraft, book: Rulebook, draft: Draft, tab: str = "") -> None:
    """`tab` names a page that saved itself and stays open, so that its own saves never make it stale."""
    saved.content, saved.title = (
        _content(book, draft) | {"tab": tab.replace("\0", "")[:40]},
        title_of(book, draft),
    )
    saved.revision += 1
    saved.save()


def is_stale(saved: SavedDraft, sent: QueryDict) -> bool:
    """Whether another page has saved it since this one was drawn. Once told, a button overrules that."""
    seen = (sent.get("revision"), None if "check" in sent else sent.get("overrules"))
    is_own = bool(sent.get("tab")) and sent["tab"] == saved.content.get("tab")
    return str(saved.revision) not in seen and not is_own


def page_marks(saved: SavedDraft | None, sent: QueryDict) -> dict[str, Any]:
    """What a page sends back for `is_stale`."""
    return {
        "revision": sent.get("revision", saved.revision if saved else 0),
        "tab": sent.get("tab") or token_hex(8),
    }


def new_owner(request: HttpRequest) -> Any:
    """Who a new draft will belong to. Raises LimitReached if they may not have another."""
    if drafts_of(request).count() >= MOST_DRAFTS:
        raise LimitReached(f"You can keep {MOST_DRAFTS} drafts. Finish or discard one to make room.")
    count_new(request, "new drafts", settings.MOST_NEW_AN_HOUR)
    return saving_user(request)


def save_new(owner: Any, book: Rulebook, draft: Draft, step: str = "race") -> SavedDraft:
    SavedDraft.objects.filter(updated_at__lt=timezone.now() - KEPT_FOR).delete()
    saved = SavedDraft(owner=owner, step=step)
    write(saved, book, draft)
    return saved
