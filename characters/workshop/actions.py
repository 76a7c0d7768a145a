"""The Workshop's buttons. Each is a plain form, and leads back to its tab."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from characters.rules.playing.play import PlayRefused
from characters.sheet.play_log import take_step
from characters.sheet.steps import STEPS, Question
from characters.storage.access import Access, open_character
from characters.workshop.services import CastingForm, OtherCostForm, ServiceForm
from inventory.forms.items import QuoteForm, cleaned
from inventory.forms.upgrades import UpgradeForm
from inventory.services import paying, upgrading
from inventory.services.keepers import Right
from inventory.services.pack import Pack
from inventory.services.refusals import Remedy
from inventory.services.undo import undoing
from inventory.views.replies import perform
from inventory.web.once import already_done, request_token
from inventory.web.request_values import number

MANAGE: Right = "manage"
TABS = {
    "": "Upgrade",
    "magic/": "Magic",
    "craft/": "Craft",
    "spellbook/": "Spellbook",
    "services/": "Services",
}


def _back(request: HttpRequest, access: Access, tab: str) -> str:
    """An action's address carries its list's search."""
    query = request.GET.urlencode()
    return f"{access.url}workshop/{tab}{'?' if query else ''}{query}"


@require_POST
def work(request: HttpRequest, pk: UUID, step: str, tab: str) -> HttpResponse:
    """A step that takes XP, time or dice, and so is in the play log too."""
    access = open_character(request, pk)
    back, sent = _back(request, access, tab), request.POST.copy()
    sent.update(dict.fromkeys(sent.getlist("accept"), "1"))
    token = request_token(request, request.user.pk)
    try:
        taken = take_step(request.user, access.character, STEPS[step], sent, token=token)
    except Question as question:
        key, words = next(iter(question.choices.items()))
        asked = ((name, value) for name, values in request.POST.lists() for value in values)
        context = {
            "message": str(question),
            "remedy": Remedy(words, key),
            "again": [(name, value) for name, value in asked if name != "csrfmiddlewaretoken"],
            "action": request.get_full_path(),
            "back": back,
            "name": access.character.name,
        }
        return render(request, "inventory/remedy_page.html", context, status=409)
    except PlayRefused as refusal:
        messages.error(request, str(refusal))
        return redirect(back)
    said = " ".join([taken.line.text, *(f"{each}." for each in taken.line.dice)])
    if taken.repeated:
        messages.info(request, already_done(said))
    else:
        messages.success(request, said)
    return redirect(back)


@require_POST
def buy_upgrade(request: HttpRequest, pk: UUID) -> HttpResponse:
    access = open_character(request, pk)

    def change(pack: Pack) -> None:
        item = pack.item(number(request.POST.get("item")))
        better = UpgradeForm(pack.catalogue, upgrading.to_upgrade(pack, item), request.POST).gear()
        upgrading.upgrade(pack, item, better, cleaned(QuoteForm(request.POST))["quoted_cp"])

    needs = [(access.character.inventory_id, MANAGE)]
    return perform(request, needs, change, back=_back(request, access, ""))


@require_POST
def pay(request: HttpRequest, pk: UUID) -> HttpResponse:
    access, posted = open_character(request, pk), request.POST

    def change(pack: Pack) -> None:
        if "service" in posted:
            form = ServiceForm(posted)
            paying.pay_for_service(pack, form.chosen(), cleaned(form)["count"], cleaned(form)["quoted_cp"])
        elif "spell" in posted:
            what, price_cp = CastingForm(access.book(), posted).priced()
            paying.pay_for(pack, what, price_cp, cleaned(QuoteForm(posted))["quoted_cp"])
        else:
            values = cleaned(OtherCostForm(posted))
            paying.pay_for(pack, values["what"], values["amount"].total_cp)

    return perform(
        request,
        [(access.character.inventory_id, MANAGE)],
        change,
        back=_back(request, access, "services/"),
        typed=lambda _: OtherCostForm(posted) if "what" in posted else None,
    )


@require_POST
def undo(request: HttpRequest, pk: UUID) -> HttpResponse:
    access, tab = open_character(request, pk), request.POST.get("tab", "")
    needs, change = undoing(access.character.inventory_id, request.user, number(request.POST.get("deed")))
    return perform(
        request, needs, change, back=_back(request, access, tab if tab in TABS else ""), is_undo=True
    )
