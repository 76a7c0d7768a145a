"""Actions on one item."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from uuid import UUID

from django.forms import Form
from django.http import HttpRequest, HttpResponse, QueryDict
from django.views.decorators.http import require_POST

from inventory.forms import items as forms
from inventory.forms.items import cleaned
from inventory.goods.owned import Owned
from inventory.services import equipping, identifying, pack_care, purse, sharing, wear, wishes
from inventory.services.pack import Pack
from inventory.services.refusals import NotAllowed, Refusal
from inventory.views.replies import perform
from inventory.web.request_values import partner_id

ItemChange = Callable[[Pack, Owned, QueryDict], None]


def item_action(change: ItemChange, form: type[Form] | None = None) -> Callable[..., HttpResponse]:
    @require_POST
    @wraps(change)
    def view(request: HttpRequest, pk: UUID, item_id: int) -> HttpResponse:
        return perform(
            request,
            [(pk, "manage")],
            lambda pack: change(pack, pack.item(item_id), request.POST),
            typed=lambda _: form(request.POST) if form else None,
        )

    return view


def typed_action(form: type[Form]) -> Callable[[ItemChange], Callable[..., HttpResponse]]:
    return lambda change: item_action(change, form)


def _quantity(posted: QueryDict) -> Any:
    return cleaned(forms.QuantityForm(posted))["quantity"]


@item_action
def equip(pack: Pack, item: Owned, posted: QueryDict) -> None:
    equipping.equip(pack, item, posted.get("slot") or None)


@require_POST
def unequip(request: HttpRequest, pk: UUID, item_id: int) -> HttpResponse:
    # Never refused, not even for an item on the table.
    return perform(request, [(pk, "manage")], lambda pack: equipping.unequip(pack, pack.get(item_id)))


@item_action
def grip(pack: Pack, item: Owned, posted: QueryDict) -> None:
    equipping.set_grip(pack, item, two_handed=posted.get("hands") == "2")


@item_action
def use(pack: Pack, item: Owned, posted: QueryDict) -> None:
    pack_care.use(pack, item, _quantity(posted) or 1)


@typed_action(forms.DamageForm)
def damage(pack: Pack, item: Owned, posted: QueryDict) -> None:
    wear.damage(pack, item, cleaned(forms.DamageForm(posted))["points"])


@item_action
def repair(pack: Pack, item: Owned, posted: QueryDict) -> None:
    wear.repair(pack, [item], cleaned(forms.QuoteForm(posted))["quoted_cp"])


@typed_action(forms.NameForm)
def rename(pack: Pack, item: Owned, posted: QueryDict) -> None:
    pack_care.rename(pack, item, cleaned(forms.NameForm(posted))["name"])


@typed_action(forms.NotesForm)
def annotate(pack: Pack, item: Owned, posted: QueryDict) -> None:
    pack_care.annotate(pack, item, cleaned(forms.NotesForm(posted))["notes"].replace("\r\n", "\n"))


@typed_action(forms.QuantityForm)
def split(pack: Pack, item: Owned, posted: QueryDict) -> None:
    pack_care.split(pack, item, _quantity(posted) or 1)


@item_action
def stow(pack: Pack, item: Owned, posted: QueryDict) -> None:
    values = cleaned(forms.StowForm(posted))
    container = pack.item(values["container"]) if values["container"] else None
    pack_care.stow(pack, item, container, values["quantity"])


@item_action
def cash(pack: Pack, item: Owned, posted: QueryDict) -> None:
    purse.cash_gems(pack, item, _quantity(posted))


@item_action
def remove(pack: Pack, item: Owned, posted: QueryDict) -> None:
    pack_care.remove(pack, item, _quantity(posted))


@require_POST
def take(request: HttpRequest, pk: UUID, item_id: int) -> HttpResponse:
    def change(shared: Pack, taker: Pack) -> str:
        own = taker.keeper.may(request.user, "manage")
        return sharing.take_item(shared, taker, item_id, _quantity(request.POST), own=own)

    return perform(request, [(pk, "take"), (partner_id(request, "to"), "award")], change)


@require_POST
def want(request: HttpRequest, pk: UUID, item_id: int) -> HttpResponse:
    def change(shared: Pack, wisher: Pack) -> None:
        if wisher.inventory not in shared.keeper.takers(request.user):
            raise Refusal(f"{wisher.name} has no share in {shared.name}.")
        (wishes.stop_wanting if stops else wishes.want)(shared, wisher, shared.get(item_id))

    stops = "stop" in request.POST
    return perform(
        request, [(pk, "take"), (partner_id(request, "stop" if stops else "to"), "manage")], change
    )


@require_POST
def reveal(request: HttpRequest, pk: UUID, item_id: int) -> HttpResponse:
    def change(pack: Pack) -> str:
        if not pack.keeper.knows_secrets(request.user):
            raise NotAllowed("Only the game master can reveal an item.")
        return identifying.reveal(pack, pack.item(item_id))

    return perform(request, [(pk, "award")], change)
