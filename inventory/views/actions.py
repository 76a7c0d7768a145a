"""Actions on a whole pack or its purse."""

from collections.abc import Callable
from functools import wraps
from uuid import UUID

from django.forms import Form
from django.http import HttpRequest, HttpResponse, QueryDict
from django.views.decorators.http import require_POST

from inventory.forms import items as forms
from inventory.forms.items import cleaned
from inventory.services import pack_care, purse, wear
from inventory.services.pack import Pack
from inventory.services.undo import undoing
from inventory.views.replies import perform

PackChange = Callable[[Pack, QueryDict], None]


def pack_action(change: PackChange, form: type[Form] | None = None) -> Callable[..., HttpResponse]:
    @require_POST
    @wraps(change)
    def view(request: HttpRequest, pk: UUID) -> HttpResponse:
        return perform(
            request,
            [(pk, "manage")],
            lambda pack: change(pack, request.POST),
            typed=lambda _: form(request.POST) if form else None,
        )

    return view


def typed_action(form: type[Form]) -> Callable[[PackChange], Callable[..., HttpResponse]]:
    """A pack action that the user types into, so that a refusal has something to give back."""
    return lambda change: pack_action(change, form)


@typed_action(forms.CreateForm)
def create(pack: Pack, posted: QueryDict) -> None:
    pack_care.add_item(pack, forms.CreateForm(posted).gear(pack.keeper.size or "medium"), "Created")


@typed_action(forms.NameForm)
def remove_by_name(pack: Pack, posted: QueryDict) -> None:
    pack_care.remove(pack, pack_care.find(pack, cleaned(forms.NameForm(posted))["name"]))


@pack_action
def sort(pack: Pack, posted: QueryDict) -> None:
    pack_care.sort_by_name(pack)


@pack_action
def repair_all(pack: Pack, posted: QueryDict) -> None:
    wear.repair(pack, wear.repairable(pack), cleaned(forms.QuoteForm(posted))["quoted_cp"])


@typed_action(forms.CoinsForm)
def coins(pack: Pack, posted: QueryDict) -> None:
    change = purse.remove_coins if posted.get("direction") == "remove" else purse.add_coins
    change(pack, forms.CoinsForm(posted).coins())


@pack_action
def change_up(pack: Pack, posted: QueryDict) -> None:
    purse.change_up(pack, platinum=posted.get("coin") == "pp")


@typed_action(forms.QuantityForm)
def buy_gems(pack: Pack, posted: QueryDict) -> None:
    values = cleaned(forms.GemsForm(posted))
    purse.buy_gems(pack, values["gem"], values["quantity"])


@pack_action
def coin_weight(pack: Pack, posted: QueryDict) -> None:
    purse.set_coin_weight(pack, posted.get("weigh") == "on")


@require_POST
def undo(request: HttpRequest, pk: UUID, deed_id: int) -> HttpResponse:
    return perform(request, *undoing(pk, request.user, deed_id), is_undo=True)
