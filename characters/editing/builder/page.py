"""Draws one of the builder's steps, with the tabs and the running sheet around it."""

from collections import Counter
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from characters.editing.builder import drafts
from characters.editing.builder.draft import Draft, title_of
from characters.editing.builder.steps import Step, level_step, step_after, step_of, steps_for
from characters.editing.forms.basics import Editor
from characters.editing.forms.level import LevelForm
from characters.editing.places import level_place, place_of
from characters.models import SavedDraft
from characters.rules.book.words import ABILITY_NAMES
from characters.rules.compute import compute_sheet
from characters.rules.sheet import Sheet
from characters.sheet.changes import full_attack

NO_NUMBER = "—"


def running_sheet(sheet: Sheet, has_a_class: bool = True) -> dict[str, Any]:
    """The main numbers, each as a short label, its full name and its value."""
    of_class = [
        ("HP", "Hit points", sheet.hp.total),
        ("BAB", "Base attack", f"{sheet.base_attack.total:+d}"),
        ("Fort", "Fortitude", f"{sheet.fort.total:+d}"),
        ("Ref", "Reflex", f"{sheet.ref.total:+d}"),
        ("Will", "Will", f"{sheet.will.total:+d}"),
    ]
    numbers = [(short, name, value if has_a_class else NO_NUMBER) for short, name, value in of_class]
    numbers.insert(1, ("AC", "Armor Class", sheet.ac.total))
    numbers += [("Init", "Initiative", f"{sheet.initiative.total:+d}"), ("Speed", "Speed", sheet.speed.total)]
    held = next((each for each in sheet.attacks if each.wielded and each.index is not None), None)
    return {
        "numbers": numbers,
        "scores": [
            (key.title(), ABILITY_NAMES[key], None if score.absent else score.total)
            for key, score in sheet.scores.items()
        ],
        "attack": f"{held.item} {full_attack(held)}" if held else "",
    }


def show_step(
    request: HttpRequest,
    saved: SavedDraft | None,
    draft: Draft,
    step: Step,
    form: Editor,
    status: int = 200,
    **extra: Any,
) -> HttpResponse:
    """Without a saved draft, this is the builder's front page."""
    book, sheet = form.book, compute_sheet(form.book, draft)
    problems = (
        sheet.problems if draft.classes() else [each for each in sheet.problems if each.about == "scores"]
    )
    counts = Counter(map(step_of, problems))
    here = [each for each in problems if step_of(each) == step.key]
    key, levels = step.key, []
    if isinstance(form, LevelForm):
        places = [place_of(book, draft.build, each) for each in here]
        here = [each for each, place in zip(here, places, strict=True) if place == form.place]
        key = level_step(form.number)
        numbers = range(1, len(draft.build.levels) + 1)
        levels = [(number, level_step(number), level_place(number) in places) for number in numbers]
    waiting = step.needs_a_class and not draft.classes()
    context = {
        "layout": "characters/builder/step.html",
        "building": True,
        "saved": saved,
        **drafts.page_marks(saved, request.POST),
        "title": title_of(book, draft),
        "heading": step.name if waiting else form.title,
        "form": form,
        "sheet": sheet,
        "running": running_sheet(sheet, bool(draft.classes())),
        "step": step,
        "tabs": [(each, counts[each.key]) for each in steps_for(book, draft)],
        "levels": levels if len(levels) > 1 else [],
        "has_next": bool(step_after(book, draft, key, problems)),
        "problems": [each.message for each in here],
        "drafts": [] if saved else drafts.drafts_of(request).defer("content"),
    }
    page = "builder/waiting" if waiting else f"{form.folder}/{form.page}" if saved else "builder/start"
    context |= ({} if waiting else form.offers(draft, sheet)) | extra
    return render(request, f"characters/{page}.html", context, status=status)
