"""The builder's pages. A page saves itself at each change, and each of its buttons saves it too."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import replace
from functools import partial
from random import Random
from typing import cast
from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from characters.editing.builder import completing, drafts
from characters.editing.builder.draft import Draft, blank_draft, count_money, title_of
from characters.editing.builder.forms.gear import GearForm
from characters.editing.builder.page import show_step
from characters.editing.builder.paper.page import PaperForm, show_paper, typed_in
from characters.editing.builder.steps import STEPS, Step, find_step, pick_for, step_after
from characters.editing.forms.basics import Editor
from characters.editing.saving import check_fits_a_file
from characters.editing.views.pages import page_or_post, revalidated
from characters.editing.views.search import search_results
from characters.models import SavedDraft
from characters.rules.book.rulebook import Rulebook
from characters.rules.build import CharacterData
from characters.rules.compute import compute_sheet
from characters.storage import database
from characters.storage.invitations import variants_at, way_back
from characters.storage.rulebook import current_rulebook
from inventory.goods.phrases import listed
from inventory.web.limits import LimitReached
from inventory.web.once import Done, act_once, end_once

PAPER = "paper"
STALE = "This draft was changed in another tab. Press a button to keep what is here, or reload."
UNMATCHED = "Some names have no match. Look them over, then press “Create character” again."
_NEEDED = {"race": "a race", "classes": "a class", "name": "a name", "gender": "a gender"}
_PICKED_TOO = {"race": "the race", "classes": "the class", "scores": "the scores"}


class Refused(Exception):
    """Carries the page that says why, out of the transaction."""

    def __init__(self, response: HttpResponse) -> None:
        self.response = response


def address(saved: SavedDraft) -> str:
    return reverse("characters:build_step", args=[saved.pk, saved.step])


def _new_draft(request: HttpRequest, book: Rulebook) -> Draft:
    """One that is begun from an invitation starts with that table's variants."""
    draft = replace(blank_draft(book), way_back=way_back(request))
    draft.build.variants = variants_at(draft.way_back)
    return draft


def _create(request: HttpRequest, saved: SavedDraft | None, data: CharacterData, back: str) -> Done:
    check_fits_a_file(data.build)
    data = replace(data, loadout=replace(data.loadout, coins_weigh=True))
    character = database.save_new(database.new_owner(request), data)
    if saved:
        saved.delete()
    return Done(back or character.get_absolute_url(), f"Made {character.name}.")


def _next_step(request: HttpRequest, book: Rulebook, draft: Draft, key: str) -> str:
    """A tab names its step. Next and a race lead on; any other button stays."""
    sent = request.POST
    if find_step(draft, sent.get("go", "")):
        return sent["go"]
    if "next" in sent or "race" in sent:
        return step_after(book, draft, key, compute_sheet(book, draft).problems) or key
    return key if find_step(draft, key) else "feats"


def _press(
    request: HttpRequest, book: Rulebook, saved: SavedDraft | None, draft: Draft, step: Step, key: str
) -> Done:
    """Does what the button says. Raises ValueError or LimitReached, with a message for the player."""
    sent, said = request.POST, ""
    if "finish" in sent:
        return _create(request, saved, completing.finish(book, draft, Random()), draft.way_back)
    if "create" in sent:
        if missing := [noun for part, noun in _NEEDED.items() if part in draft.undecided]:
            raise ValueError(f"It still needs {listed(missing)}. Choose that, or press “Finish for me”.")
        return _create(request, saved, draft, draft.way_back)
    if "pick" in sent:
        before, alignment = set(draft.undecided) - {step.key}, draft.build.alignment
        draft = pick_for(book, draft, step, Random())
        also = [noun for part, noun in _PICKED_TOO.items() if part in before - draft.undecided]
        also += ["the alignment"] if alignment != draft.build.alignment and step.key != "details" else []
        said = f"Also picked {listed(also)}, which you can still change." if also else ""
    key = _next_step(request, book, draft, key)
    if saved:
        saved.step = key
        drafts.write(saved, book, draft)
    else:
        saved = drafts.save_new(drafts.new_owner(request), book, draft, key)
    return Done(address(saved), said or f"Saved {title_of(book, draft)}.", messages.INFO if said else None)


def _post(request: HttpRequest, book: Rulebook, saved: SavedDraft | None, key: str) -> Done | HttpResponse:
    """The page itself, where it only saved what was changed. Raises Refused."""
    before = drafts.read(book, saved) if saved else _new_draft(request, book)
    if before.paper is not None:
        raise Http404
    step = find_step(before, key) or STEPS["feats"]
    form, draft = step.form(book, before, request.POST), deepcopy(before)
    show = partial(show_step, request, saved, step=step, form=form)
    if find_step(before, key) is None:
        form = step.form(book, before, None)
        raise Refused(show(before, form=form, status=409, refusal="That level was removed in another tab."))
    try:
        if before.classes() or not step.needs_a_class:
            form.is_valid()
            form.apply(draft)
            count_money(book, draft)
            check_fits_a_file(draft.build)
            if form.errors:
                raise Refused(show(draft, status=422, refusal=_errors(form)))
        if saved and drafts.is_stale(saved, request.POST):
            raise Refused(show(draft, status=409, refusal=STALE, stale=True))
        if saved and "check" in request.POST:
            saved.step = key
            drafts.write(saved, book, draft, request.POST.get("tab", ""))
            return show(draft)
        done = _press(request, book, saved, draft, step, key)
    except (ValueError, LimitReached) as refusal:
        status = 429 if isinstance(refusal, LimitReached) else 422
        raise Refused(show(before, status=status, refusal=str(refusal))) from refusal
    if isinstance(form, GearForm) and done.level is None and (remark := form.remark()):
        return Done(done.address, remark)
    return done


def _errors(form: Editor) -> str:
    return " ".join(str(error) for errors in form.errors.values() for error in errors)


def _answer(
    request: HttpRequest, pk: UUID, post: Callable[[SavedDraft], Done | HttpResponse]
) -> HttpResponse:
    """Runs `post` with the draft locked: once for a button, and as often as a page saves itself."""

    @transaction.atomic
    def locked() -> Done | HttpResponse:
        return post(drafts.open_draft(request, pk, lock=True))

    try:
        if "check" in request.POST:
            return cast(HttpResponse, locked())
        return end_once(request, partial(drafts.open_draft, request, pk), lambda _: cast(Done, locked()))
    except Refused as refused:
        return refused.response


def _post_paper(
    request: HttpRequest, form: PaperForm, too_long: str, saved: SavedDraft
) -> Done | HttpResponse:
    """What was typed is kept even where it cannot be read yet. Raises Refused."""
    book = form.book
    draft = drafts.read(book, saved)
    if draft.paper is None:
        raise Http404
    if too_long:
        raise Refused(show_paper(request, saved, form, 422, refusal=too_long))
    draft.paper = form.typed
    if drafts.is_stale(saved, request.POST):
        raise Refused(show_paper(request, saved, form, 409, refusal=STALE, stale=True))
    if "create" in request.POST:
        if not (form.is_valid() and form.copy):
            raise Refused(show_paper(request, saved, form, 422))
        if not form.unseen_doubts():
            try:
                return _create(request, saved, form.copy.data, draft.way_back)
            except LimitReached as refusal:
                raise Refused(show_paper(request, saved, form, 429, refusal=str(refusal))) from refusal
    drafts.write(saved, book, draft, request.POST.get("tab", ""))
    if "check" in request.POST:
        return show_paper(request, saved, form)
    if "create" in request.POST:
        return Done(f"{address(saved)}#report", UNMATCHED, messages.WARNING)
    return Done(f"{address(saved)}#report", "Checked the sheet.", None)


def _paper(request: HttpRequest, book: Rulebook, pk: UUID) -> HttpResponse:
    if request.method == "POST":
        try:
            sent, too_long = typed_in(request), ""
        except ValueError as refusal:
            sent, too_long = request.POST.dict(), str(refusal)
        form = PaperForm(book, sent, str(pk))
        if drafts.drafts_of(request).filter(pk=pk).exists():
            form.is_valid()  # before the lock, which on SQLite holds up everyone's writes
        return _answer(request, pk, partial(_post_paper, request, form, too_long))
    saved = drafts.open_draft(request, pk)
    if (typed := drafts.read(book, saved).paper) is None:
        return redirect(address(saved))
    return show_paper(request, saved, PaperForm(book, typed, str(saved.pk)))


@page_or_post
@revalidated
def start(request: HttpRequest) -> HttpResponse:
    """The first step of a draft that its first button makes."""
    book, step = current_rulebook(), STEPS["race"]
    draft = _new_draft(request, book)
    if request.method != "POST":
        return show_step(request, None, draft, step, step.form(book, draft, None))
    if request.POST.get("search-in"):
        return search_results(request, partial(step.form, book, draft))

    def begin() -> Done:
        if PAPER not in request.POST:
            return cast(Done, _post(request, book, None, step.key))
        saved = drafts.save_new(drafts.new_owner(request), book, replace(draft, paper={}), PAPER)
        return Done(address(saved), "Began a copy from paper.", None)

    try:
        return act_once(request, begin)
    except Refused as refused:
        return refused.response


@page_or_post
@revalidated
def step(request: HttpRequest, pk: UUID, step: str) -> HttpResponse:
    book = current_rulebook()
    if step == PAPER:
        return _paper(request, book, pk)
    if request.method == "POST" and not request.POST.get("search-in"):
        if step.partition("-")[0] not in STEPS:
            raise Http404
        return _answer(request, pk, lambda saved: _post(request, book, saved, step))
    saved = drafts.open_draft(request, pk)
    draft = drafts.read(book, saved)
    if draft.paper is not None:
        return redirect(address(saved))
    if not (found := find_step(draft, step)):
        if step.partition("-")[0] != "feats":
            raise Http404
        return redirect("characters:build_step", pk, "feats")
    if request.method == "POST":
        return search_results(request, partial(found.form, book, draft))
    form = found.form(book, draft, None)
    if isinstance(form, GearForm) and "wanted" in request.GET:
        offers = form.search(request.GET["wanted"], compute_sheet(book, draft))
        return render(request, "characters/builder/gear_found.html", {"offers": offers})
    return show_step(request, saved, draft, found, form)


@require_POST
def discard(request: HttpRequest, pk: UUID) -> HttpResponse:
    def end(saved: SavedDraft) -> Done:
        saved.delete()
        return Done(reverse("characters:build"), f"Discarded the draft: {saved.title}.")

    return end_once(request, partial(drafts.open_draft, request, pk), end)
