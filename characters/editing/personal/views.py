"""Whoever may read a sheet may read its personal rules. Only its owner changes them."""

from collections.abc import Callable
from functools import partial
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from characters.editing.personal import actions, changes, promoting
from characters.editing.personal.forms import MODELS, NewRuleForm, RuleForm
from characters.editing.views.pages import page_context, page_or_post, revalidated
from characters.formats.personal_format import MAX_RULES
from characters.formats.shapes import FileRefused
from characters.reference.personal import described
from characters.rules.book.rulebook import Rulebook
from characters.rules.build import CharacterData, PersonalRule
from characters.rules.compute import compute_sheet
from characters.rules.personal.overlay import site_book, table_of
from characters.sheet.views.dead_link import explains_dead_link
from characters.storage.access import Access, Role, open_character
from inventory.goods.catalogue import Row
from inventory.goods.naming import fold
from inventory.services.refusals import Refusal, Stale
from inventory.web.once import Done, act_once

CHANGED = "This rule was changed in another tab or on another device."


def _namesake(book: Rulebook, rule: PersonalRule) -> Row | None:
    name, rows = fold(rule.name), table_of(site_book(book), rule.table).values()
    return next((row for row in rows if fold(row.name) == name and not row.retired), None)


@page_or_post
@revalidated
@explains_dead_link
def listing(request: HttpRequest, pk: UUID | None = None, token: str = "") -> HttpResponse:
    access = open_character(request, pk, token, need=Role.READER)
    if request.method == "POST":
        return _promote(request, access)
    book, data = access.book(), access.read()
    promotable = [table for table in MODELS if promoting.may_promote(request.user, table)]
    in_pack = {gear.rule for gear in data.loadout.items}
    rules = [
        {
            "about": about,
            "digest": changes.digest(about.rule.text),
            "in_use": about.rule.text in in_pack or changes.uses(data, about.rule),
            "namesake": _namesake(book, about.rule),
            "promotable": about.rule.table in promotable,
        }
        for about in described(book)
    ]
    context = page_context(access, compute_sheet(book, data)) | {
        "can_edit": access.can_edit,
        "rules": rules,
        "carried": changes.carried_only(data),
        "form": NewRuleForm(label_suffix=""),
        "most": MAX_RULES,
    }
    return render(request, "characters/personal/list.html", context)


def _once(request: HttpRequest, back: str, action: Callable[[], Done]) -> HttpResponse:
    try:
        return act_once(request, action)
    except (Refusal, FileRefused) as refusal:
        messages.error(request, str(refusal))
        return redirect(back)


@require_POST
def act(request: HttpRequest, pk: UUID) -> HttpResponse:
    access = open_character(request, pk)
    action, back = actions.ACTIONS.get(request.POST.get("action", "")), actions.list_url(access)
    try:
        if action is actions.copy:
            actions.copy_target(request, access)  # someone else's is refused before a receipt is written
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect(back)
    return _once(request, back, partial(action, request, access)) if action else redirect(back)


def _save(request: HttpRequest, access: Access, form: RuleForm) -> HttpResponse:
    def change(book: Rulebook, data: CharacterData) -> list[str]:
        if changes.own_rule(data.build, form.rule.key) != form.rule:
            raise Stale(CHANGED)
        return [f"Saved {form.changed.name}.", *changes.put(book, data, form.changed)]

    # Sending the same thing twice, as a double click does, overwrites nothing.
    if form.changed == form.rule:
        messages.success(request, f"Saved {form.rule.name}.")
    elif request.POST.get("digest") != changes.digest(form.rule.text):
        raise Stale(f"{CHANGED} What you entered is still below: save again to put it in its place.")
    else:
        messages.success(request, actions.save(request, access.character, change))
    return redirect(actions.list_url(access))


@page_or_post
@revalidated
def edit(request: HttpRequest, pk: UUID) -> HttpResponse:
    access = open_character(request, pk)
    book, data = access.book(), access.read()
    try:
        rule = changes.own_rule(data.build, request.GET.get("key", ""))
    except Stale as refusal:
        messages.error(request, refusal.message)
        return redirect(actions.list_url(access))
    form = RuleForm(book, data.build, rule, request.POST if request.method == "POST" else None)
    status = 422 if form.is_bound else 200
    shown = request.POST.get("digest", changes.digest(rule.text))
    if form.is_valid():
        try:
            return _save(request, access, form)
        except (Refusal, FileRefused) as refusal:
            form.add_error(None, str(refusal))
            if isinstance(refusal, Stale):
                status, shown = 409, changes.digest(rule.text)
    uses = changes.uses(data, rule)
    in_pack = any(gear.rule == rule.text for gear in data.loadout.items)
    context = page_context(access, compute_sheet(book, data)) | {
        "form": form,
        "rule": rule,
        "digest": shown,
        "uses": uses,
        "stand_ins": actions.stand_ins(book, rule) if uses or in_pack else [],
        "others": actions.other_characters(access.character).order_by("name_key").values_list("pk", "name"),
    }
    return render(request, "characters/personal/edit.html", context, status=status)


def _promote(request: HttpRequest, access: Access) -> HttpResponse:
    """It changes the site's tables and not the character, so a share link will do."""
    build, back = access.read().build, actions.list_url(access)
    rule = next((each for each in build.personal if each.key == request.POST.get("key")), None)
    if rule is None or request.POST.get("digest") != changes.digest(rule.text):
        messages.error(request, "That rule was changed after you opened this page. Look it over again.")
    elif not promoting.may_promote(request.user, rule.table):
        messages.error(request, "Only a Rule editor can add to the site's rules.")
    else:

        def action() -> Done:
            promoting.promote(access.book(), build, rule)
            return Done(back, f"{rule.name} is now one of the site's rules.")

        return _once(request, back, action)
    return redirect(back)
