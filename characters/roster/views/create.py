"""The landing page: five fields in, a whole character out."""

from dataclasses import replace
from random import Random

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from characters.generator.creatures import trainable_creatures
from characters.generator.generate import generate
from characters.generator.request import MAX_NAME_LENGTH, SCORE_METHODS, WEALTH_TABLES
from characters.generator.steering import SPECIALTY
from characters.generator.templating import template_choices
from characters.generator.wealth import budget_estimates
from characters.roster.forms import CreateForm
from characters.rules.book.names import by_name
from characters.rules.book.rulebook import Rulebook, base_classes, group_options, per_rulebook
from characters.rules.book.words import ALIGNMENTS, GENDERS, MAX_LEVEL
from characters.storage import database
from characters.storage.invitations import variants_at, way_back
from characters.storage.rulebook import current_rulebook
from inventory.web.limits import LimitReached
from inventory.web.once import Done, act_once

_LATER_CLASSES = {"npc": "NPC classes", "prestige": "Prestige classes"}


@per_rulebook
def _wealth_figures(book: Rulebook) -> dict[str, list[dict[str, str]]]:
    """About what each wealth table gives, by class and level. The class "" is the average of all."""
    return {
        key: [
            {table: f"{cp // 100:,} gp" for table, cp in budget_estimates(book, row, level).items()}
            for level in range(1, MAX_LEVEL + 1)
        ]
        for key, row in [("", None), *book.classes.items()]
        if row is None or row.kind in ("base", "npc")  # a prestige class has the dice of the one before it
    }


@per_rulebook
def _plan_names(book: Rulebook) -> list[str]:
    return list(dict.fromkeys(plan.name for plan in by_name(book.preferences.plans.values())))


def _show(request: HttpRequest, form: CreateForm, status: int = 200, refusal: str = "") -> HttpResponse:
    chosen = form.understood()
    figures = _wealth_figures(form.book)
    by_level = figures.get(chosen["character_class"].key if "character_class" in chosen else "", figures[""])
    amounts = by_level[chosen.get("level", 1) - 1]
    context = {
        "form": form,
        "refusal": refusal,
        "chosen": {"wealth": "class", "scores": "4d6"} | chosen,
        "first_wrong": next((field for field in form.fields if field in form.errors), ""),
        "genders": GENDERS,
        "races": by_name(form.book.races.values()),
        "classes": by_name(base_classes(form.book)),
        "later_classes": [
            (label, rows)
            for kind, label in _LATER_CLASSES.items()
            if (rows := by_name(row for row in form.book.classes.values() if row.kind == kind))
        ],
        "wealth_tables": [(table, label, amounts[table]) for table, label in WEALTH_TABLES.items()],
        "wealth_by_level": by_level,
        "wealth_figures": figures,
        "alignments": {side: f"Any {side}" for side in ("good", "evil", "lawful", "chaotic")} | ALIGNMENTS,
        "creatures": trainable_creatures(form.book),
        "template_names": template_choices(form.book),
        "plan_names": _plan_names(form.book),
        "schools": [key for key, row in group_options(form.book, SPECIALTY).items() if not row.retired],
        "score_methods": SCORE_METHODS,
        "max_name_length": MAX_NAME_LENGTH,
        "max_level": MAX_LEVEL,
        "with_dragon": "another" not in request.GET and not (form.errors or refusal),
    }
    return render(request, "characters/create.html", context, status=status)


@require_http_methods(["GET", "HEAD", "POST"])
def create(request: HttpRequest) -> HttpResponse:
    book = current_rulebook()
    if request.method != "POST":
        return _show(request, CreateForm(book, initial={"level": 1}))
    form = CreateForm(book, request.POST)
    try:
        if "surprise" in request.POST:
            return _show(request, form.surprised(Random()))
        if "suggest" in request.POST:
            return _show(request, form.with_a_name(Random()))
        if not form.is_valid():
            return _show(request, form)
        return act_once(request, lambda: _make(request, form))
    except (ValueError, LimitReached) as refusal:
        return _show(
            request, form.refilled(), 429 if isinstance(refusal, LimitReached) else 200, str(refusal)
        )


def _make(request: HttpRequest, form: CreateForm) -> Done:
    back = way_back(request)
    data = generate(form.book, replace(form.to_request(), variants=variants_at(back)))
    character = database.save_new(database.new_owner(request), data)
    return Done(back or character.get_absolute_url(), f"Made {character.name}.", level=None)
