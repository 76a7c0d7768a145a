"""One's own merchants: the list, rolling one up, restocking and deleting."""

import hashlib
from random import Random
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_POST

from inventory.display.panels import ActionFields, Panels
from inventory.forms.items import cleaned
from inventory.forms.trade import RollForm
from inventory.goods.money import format_cp
from inventory.models import Inventory, Merchant
from inventory.services import merchants
from inventory.services.keepers import keeper_of, shoppers_of
from inventory.services.pack import Pack
from inventory.services.refusals import BadInput
from inventory.views.market import NEXT_SCREEN, deal, page_of, screen, screen_url, show
from inventory.views.replies import open_pack, perform
from inventory.web.limits import allow_new
from inventory.web.once import Done, act_once, end_once
from inventory.web.request_values import is_htmx, partner_id
from inventory.web.visitors import saving_user


def _listing(request: HttpRequest, found: object) -> dict[str, object]:
    page = page_of(request, found)
    return {
        "page": page,
        "merchants": [(merchant, format_cp(merchant.inventory.purse.total_cp)) for merchant in page],
        "roll_form": RollForm(auto_id="roll-%s", label_suffix=""),
    }


@require_GET
def own(request: HttpRequest) -> HttpResponse:
    context = _listing(request, merchants.merchants_of(request.user))
    return render(
        request, "inventory/trade/my_merchants.html", context | {"fields": ActionFields(request).once}
    )


@screen
def nearby(request: HttpRequest, pack: Pack) -> HttpResponse:
    """The merchants that this inventory can shop at."""
    partners = Inventory.objects.filter(pack.keeper.trade_partners(request.user))
    found = merchants.all_merchants().filter(inventory__in=partners).exclude(pk=pack.inventory.pk)
    return show(request, pack, "merchants", "merchants", _listing(request, found), whole=True)


def roll_from(request: HttpRequest) -> Merchant:
    chosen = cleaned(RollForm(request.POST))
    owner = saving_user(request)
    sent = (owner.pk, request.POST.get("token"), chosen["kind"].pk, chosen["settlement"].pk)
    token = hashlib.sha256(ascii(sent).encode()).hexdigest() if request.POST.get("token") else None
    allow_new(request, "merchants", merchants.merchants_of(owner).count())
    return merchants.roll_merchant(owner, chosen["kind"], chosen["settlement"], Random(), token)


@require_POST
def roll(request: HttpRequest, pk: UUID | None = None) -> HttpResponse:
    """With an inventory's id, that one walks straight into the new shop."""
    if pk:
        open_pack(request, pk, "manage")

    def action() -> Done:
        merchant = roll_from(request)
        about = f"{merchant.kind.name.lower()}, {merchant.settlement.name.lower()}"
        onward = screen_url(pk, "shop", f"with={merchant.pk}") if pk else merchant.get_absolute_url()
        return Done(onward, f"{merchant} ({about}) is open for business.")

    try:
        status, onward = 200, act_once(request, action)["Location"]
    except BadInput as refusal:
        messages.error(request, refusal.message)
        status, onward = 422, screen_url(pk, "merchants") if pk else "inventory:merchants"
    if not (pk and is_htmx(request)):
        return redirect(onward)
    response = render(request, "messages_oob.html", status=status)
    response[NEXT_SCREEN] = onward
    return response


@require_GET
def page(request: HttpRequest, pk: UUID) -> HttpResponse:
    """Its keeper sees the stock as any pack, and can change it in the same ways."""
    pack = open_pack(request, pk, "manage")
    context = {
        "merchant": get_object_or_404(merchants.all_merchants(), pk=pk),
        "inventory": Panels(request, pack),
        "shoppers": page_of(
            request, Inventory.objects.filter(shoppers_of(request.user)).order_by("name", "pk")
        ),
    }
    return render(request, "inventory/trade/merchant.html", context)


def _restock(*packs: Pack) -> None:
    *shoppers, merchant = packs
    merchants.restock(merchant, Random())
    for shopper in shoppers:  # so that the Undo on the shopper's page finds it
        shopper.said += merchant.said


@require_POST
def restock(request: HttpRequest, pk: UUID) -> HttpResponse:
    return perform(request, [(pk, "manage")], _restock)


@require_POST
def restock_while_shopping(request: HttpRequest, pk: UUID) -> HttpResponse:
    return deal(request, [(pk, "manage"), (partner_id(request), "manage")], _restock, "shop")


@require_POST
def delete(request: HttpRequest, pk: UUID) -> HttpResponse:
    def find() -> Merchant:
        merchant = get_object_or_404(merchants.all_merchants(), pk=pk)
        if not keeper_of(merchant.inventory).may(request.user, "manage"):
            raise Http404
        return merchant

    def delete_it(merchant: Merchant) -> Done:
        merchants.delete_merchant(pk)
        return Done(reverse("inventory:merchants"), f"Deleted {merchant}.")

    return end_once(request, find, delete_it)
