"""Adding any catalogue item for free."""

from dataclasses import dataclass
from uuid import UUID

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_POST

from inventory.display.panels import ActionFields
from inventory.forms.items import CatalogueItemForm
from inventory.goods import words
from inventory.goods.catalogue import Catalogue, ItemType
from inventory.goods.money import format_cp
from inventory.goods.naming import fold, has_words
from inventory.goods.phrases import uncapitalized
from inventory.goods.unidentified import conceal
from inventory.services import pack_care
from inventory.services.keepers import spell_source
from inventory.services.pack import Pack
from inventory.services.refusals import BadInput
from inventory.views.replies import open_pack, perform
from inventory.web.request_values import is_htmx, typed_text

PAGE_SIZE = 8


@dataclass(frozen=True, slots=True)
class Find:
    name: str
    type: ItemType
    spell: str = ""

    @property
    def price(self) -> str:
        return "" if self.spell else format_cp(self.type.price_cp)


def search(catalogue: Catalogue, query: str) -> list[Find]:
    """Everything whose name or kind has all the words; the closest names first."""
    query = fold(query)
    if not query:
        return []
    source = spell_source()
    finds = []
    for row in catalogue.types.values():
        if row.key in words.SPELL_ITEMS:
            finds += [
                Find(f"{row.name} of {uncapitalized(name)}", row, key)
                for key, name in source.spells(row.kind)
            ]
        elif _is_lootable(row):
            finds.append(Find(row.name, row))
    ranked: list[tuple[bool, bool, str, int, Find]] = []
    for find in finds:
        name = fold(find.name)
        kind = "container" if find.type.capacity_lb else find.type.kind
        if has_words(name, " ".join(word for word in query.split() if word != kind)):
            ranked.append((not name.startswith(query), bool(find.spell), name, len(ranked), find))
    return [entry[-1] for entry in sorted(ranked)]


def _is_lootable(row: ItemType) -> bool:
    # An unarmed strike has a row for its numbers, but is no thing.
    is_a_thing = bool(row.worn_at) or not row.is_weapon
    return is_a_thing and not row.retired and row.key not in words.CREATED_TYPES


def _form(pack: Pack, key: str, data: object = None) -> CatalogueItemForm | None:
    row = pack.catalogue.types.get(key)
    if row is None or not _is_lootable(row):
        return None
    return CatalogueItemForm(
        pack.catalogue, row, pack.keeper.size or "medium", data, pack.keeper.is_nonhumanoid
    )


def _may_conceal(request: HttpRequest, pack: Pack) -> bool:
    return pack.keeper.party_id is not None and pack.keeper.knows_secrets(request.user)


@require_GET
def find_loot(request: HttpRequest, pk: UUID) -> HttpResponse:
    """The search results, or with `type` the options of one of them."""
    pack = open_pack(request, pk, "award")
    query = typed_text(request.GET)
    context = {
        "pack": pack,
        "url": pack.inventory.get_absolute_url(),
        "fields": ActionFields(request),
        "query": query,
        "in_place": is_htmx(request),
    }
    if key := request.GET.get("type"):
        form = _form(pack, key)
        if form is None:
            raise Http404
        spells = dict(spell_source().spells(key)) if "spell" in form.fields else {}
        form.initial["spell"] = spell = request.GET.get("spell", "")
        if "spell" in form.fields and spell not in spells:
            raise Http404
        context |= {
            "form": form,
            "may_conceal": _may_conceal(request, pack),
            "name": f"{form.row.name} of {uncapitalized(spells[spell])}" if spells else form.row.name,
        }
    else:
        context["page"] = Paginator(search(pack.catalogue, query), PAGE_SIZE).get_page(
            request.GET.get("page")
        )
    return render(
        request, "inventory/loot_results.html" if is_htmx(request) else "inventory/loot_page.html", context
    )


@require_POST
def add_loot(request: HttpRequest, pk: UUID) -> HttpResponse:
    def typed(pack: Pack) -> CatalogueItemForm | None:
        return _form(pack, request.POST.get("type", ""), request.POST)

    def add(pack: Pack) -> None:
        form = typed(pack)
        if form is None:
            raise BadInput("The catalogue has no such item.")
        gear = form.gear()
        if "unidentified" in request.POST and _may_conceal(request, pack):
            gear = conceal(gear, pack.catalogue)
        pack_care.add_item(pack, gear)

    return perform(request, [(pk, "award")], add, typed=typed)
