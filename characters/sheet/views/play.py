"""Playing from the sheet. Each step builds on the latest saved state, so two tabs never undo each other."""

from collections.abc import Callable
from random import Random
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.forms import Form
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.html import format_html_join
from django.utils.safestring import SafeString
from django.views.decorators.http import require_POST

from characters.formats.build_json import play_to_json
from characters.rules.book.rulebook import Rulebook
from characters.rules.build import CharacterData, CustomModifier
from characters.rules.compute import compute_sheet
from characters.rules.playing import play, rolls, spending
from characters.rules.playing.play import PlayRefused
from characters.rules.sheet import Sheet
from characters.sheet import forms as forms
from characters.sheet.changes import changes_between
from characters.sheet.undoing_rest import undo_rest, way_back
from characters.sheet.views.page import sheet_reply
from characters.storage import database
from characters.storage.access import open_character
from characters.storage.rulebook import current_rulebook
from inventory.web.request_values import is_htmx

Step = Callable[[Rulebook, Sheet, QueryDict], str]


def _valid(form: Form) -> dict[str, Any]:
    if not form.is_valid():
        raise PlayRefused(" ".join(str(error) for errors in form.errors.values() for error in errors))
    return form.cleaned_data


def _health(book: Rulebook, sheet: Sheet, sent: QueryDict) -> str:
    steps = {"damage": play.hurt, "heal": play.heal, "nonlethal": play.bruise}
    if sent.get("change") == "temporary":
        return play.set_temporary(sheet.play, _valid(forms.TemporaryForm(sent))["amount"])
    if sent.get("change", "") not in steps:
        raise PlayRefused("Choose damage, healing, nonlethal or temporary.")
    return steps[sent.get("change", "")](sheet.play, _valid(forms.PointsForm(sent))["amount"])


def _switch_on(book: Rulebook, sheet: Sheet, sent: QueryDict) -> str:
    return play.switch_on(book, sheet, **_valid(forms.KeyForm(sent)))


def _key(sent: QueryDict) -> str:
    return str(_valid(forms.KeyForm(sent))["key"])


def _add_modifier(book: Rulebook, sheet: Sheet, sent: QueryDict) -> str:
    values = _valid(forms.ModifierForm(book, sent))
    values["name"] = " ".join(values["name"].split()) or "Custom modifier"
    return play.add_modifier(sheet.play, CustomModifier(**values))


def _remove_modifier(book: Rulebook, sheet: Sheet, sent: QueryDict) -> str:
    target, _, name = _key(sent).partition(" ")
    return play.remove_modifier(sheet.play, target, name)


def _uses(book: Rulebook, sheet: Sheet, sent: QueryDict) -> str:
    values = _valid(forms.KeyForm(sent))
    if "regain" in sent:
        return play.regain_use(sheet, values["key"])
    return play.spend_uses(sheet, values["key"], values["amount"] or 1)


def _spells(book: Rulebook, sheet: Sheet, sent: QueryDict) -> str:
    """A button's value is its verb, the class, a number (an index or a spell level) and the spell."""
    match _key(sent).split(" "):
        case [verb, class_key, digits, spell] if digits.isdecimal():
            number = int(digits)
        case _:
            raise PlayRefused(spending.CHANGED)
    if verb == "known":
        return spending.cast_known(book, sheet, class_key, spell, sent.getlist("metamagic"))
    if verb == "slot":
        return spending.restore_slot(sheet, class_key, number)
    step = spending.cast_prepared if verb == "cast" else spending.restore_prepared
    return step(sheet, class_key, number, spell)


# By the last part of the address: the step, and the panel that a page without JavaScript returns to.
STEPS: dict[str, tuple[Step, str]] = {
    "health": (_health, "combat"),
    "rest": (lambda book, sheet, sent: play.rest(book, sheet), "combat"),
    "undo-rest": (lambda book, sheet, sent: undo_rest(sheet, sent.get("key", "")), "combat"),
    "xp": (lambda book, sheet, sent: play.add_xp(sheet, **_valid(forms.XpForm(sent))), "about"),
    "switch-on": (_switch_on, "switches"),
    "switch-off": (lambda book, sheet, sent: play.switch_off(book, sheet.play, _key(sent)), "switches"),
    "ability-damage": (
        lambda book, sheet, sent: play.set_ability_damage(
            sheet.play, **_valid(forms.AbilityDamageForm(sent))
        ),
        "switches",
    ),
    "add-modifier": (_add_modifier, "switches"),
    "remove-modifier": (_remove_modifier, "switches"),
    "shape": (lambda book, sheet, sent: play.take_shape(book, sheet, _key(sent)), "switches"),
    "end-shape": (lambda book, sheet, sent: play.end_shape(sheet.play), "switches"),
    "uses": (_uses, "powers"),
    "spells": (_spells, "spells"),
}


def _health_change(before: Sheet, after: Sheet) -> list[str]:
    old, new = before.health, after.health
    said = [f"Now at {new.current} of {after.hp.total}."] if old.current != new.current else []
    return said + ([f"{new.state.capitalize()}!"] if new.state and new.state != old.state else [])


@require_POST
def act(request: HttpRequest, pk: UUID, step: str) -> HttpResponse:
    access = open_character(request, pk)
    if step not in STEPS:
        raise Http404
    book = current_rulebook()
    run, section = STEPS[step]

    def edit(data: CharacterData) -> str:
        before, earlier = compute_sheet(book, data), play_to_json(data.play)
        said = run(book, before, request.POST)
        after = compute_sheet(book, data)
        said = " ".join([said, *changes_between(before, after), *_health_change(before, after)])
        if step != "rest":
            return said
        context = {"said": said, "sheet_url": access.url, "way_back": way_back(earlier, after)}
        return render_to_string("characters/rested.html", context, request)

    try:
        messages.success(request, database.change(access.character, edit))
    except PlayRefused as refusal:
        messages.error(request, str(refusal))
        return sheet_reply(request, access, section=section, status=422)
    return sheet_reply(request, access, section=section)


@require_POST
def roll(request: HttpRequest, pk: UUID) -> HttpResponse:
    access = open_character(request, pk)
    sheet = compute_sheet(current_rulebook(), database.data_of(access.character))
    what, status = request.POST.get("roll", ""), 200
    try:
        lines = rolls.roll(sheet, what, Random())
        messages.info(request, format_html_join(SafeString("<br>"), "{}", zip(lines)))
    except PlayRefused as refusal:
        messages.error(request, str(refusal))
        status = 409
    if is_htmx(request):
        return render(request, "messages_oob.html", status=status)
    return redirect(f"{access.url}#{'skills' if what.startswith('skill:') else 'combat'}")
