"""The Workshop's tabs, and the page that prices one piece of work."""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any
from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from characters.rules.book.names import name_in
from characters.rules.making import mundane, recipes, spellbooks
from characters.rules.making.costs import Cost, spare_xp
from characters.rules.making.maker import Verdict
from characters.rules.playing.play import PlayRefused
from characters.sheet.workbench import CheckForm, MagicForm, Workbench
from characters.storage.access import open_character
from characters.storage.recent_sheets import sheet_of
from characters.workshop import lists
from characters.workshop.actions import TABS
from characters.workshop.services import RARE_ABOVE_CP, CastingForm
from inventory.display.panels import Panels
from inventory.forms.upgrades import UpgradeForm
from inventory.goods import pricing
from inventory.goods.crafting import name_for
from inventory.goods.money import format_cp
from inventory.goods.naming import has_words
from inventory.goods.phrases import counted, listed
from inventory.goods.stacks import label
from inventory.models import Service
from inventory.services import upgrading
from inventory.services.pack import Pack
from inventory.services.refusals import Refusal
from inventory.web.request_values import typed_text

PAGE_SIZE = 20
FIRST_OF_A_GROUP = 5
SEARCH = ("q", "group", "page")

Context = dict[str, Any]
Fill = Callable[[HttpRequest, Workbench, Context], None]


def page(template: str, tab: str) -> Callable[[Fill], Callable[..., HttpResponse]]:
    """The function fills in the context. If it is refused partway, the page shows why."""

    def decorate(fill: Fill) -> Callable[..., HttpResponse]:
        @require_safe
        @never_cache
        @wraps(fill)
        def view(request: HttpRequest, pk: UUID) -> HttpResponse:
            access = open_character(request, pk)
            character, book = access.character, access.book()
            pack = Pack(character.inventory)
            bench = Workbench(book, character, sheet_of(book, character, pack.loadout()), pack)
            search = request.GET.copy()
            asked = [
                (name, value) for name in list(search) if name not in SEARCH for value in search.pop(name)
            ]
            context: Context = {
                "pack": pack,
                "bench": bench,
                "inventory": Panels(request, pack),
                "url": f"{access.url}workshop/",
                "tabs": TABS,
                "tab": tab,
                "query": typed_text(request.GET),
                "search": search,
                "asked": asked,
                "spare_xp": max(0, spare_xp(bench.sheet)),
                "xp_asked": max(0, bench.sheet.play.xp_wanted - bench.sheet.xp),
            }
            try:
                fill(request, bench, context)
            except Refusal as refusal:
                context["problem"] = refusal.message
            return render(request, f"characters/workshop/{template}.html", context)

        return view

    return decorate


def _own_work(bench: Workbench, cost: Cost, verdict: Verdict) -> Context:
    return {
        "cost": cost,
        "needs": listed(verdict.missing),
        "supplied": listed(verdict.supplied),
        "story": listed(verdict.story),
        "short": lists.shortfall(bench, cost.cp),
        "missing_xp": bench.missing_xp(cost),
    }


def _show_groups(request: HttpRequest, groups: list[lists.Group], context: Context) -> None:
    """One group by the page, or the first few of each."""
    groups = [group for group in groups if group.lines]
    if len(groups) == 1:
        context["page"] = shown = Paginator(groups[0].lines, PAGE_SIZE).get_page(request.GET.get("page"))
        context["groups"] = [(groups[0], shown)]
    else:
        context["groups"] = [(group, group.lines[:FIRST_OF_A_GROUP]) for group in groups]


@page("upgrades", "")
def upgrades(request: HttpRequest, bench: Workbench, context: Context) -> None:
    catalogue = bench.book.catalogue
    context["lines"] = [
        lists.Line(
            label(item),
            f"upgrade/?item={item.id}",
            " · ".join([*["Equipped"] * bool(item.slot), format_cp(pricing.price_cp(item, catalogue))]),
        )
        for item in upgrading.upgradable(bench.pack)
    ]


@page("upgrade", "")
def upgrade(request: HttpRequest, bench: Workbench, context: Context) -> None:
    pack, item = bench.pack, bench.item(request.GET, "upgraded")
    old = upgrading.to_upgrade(pack, item)
    form = UpgradeForm(pack.catalogue, old, request.GET)
    context |= {"form": form, "item": item, "heading": label(old), "now": name_for(old, pack.catalogue)}
    better = form.gear()
    if better == old:
        return
    price = upgrading.price_cp(pack, item, better)
    context |= {
        "becomes": name_for(better, pack.catalogue),
        "price_cp": price,
        "price": format_cp(price),
        "short": lists.shortfall(bench, price),
    }
    try:
        upgrading.check_on_offer(pack, better)
    except Refusal as refusal:
        context["no_smith"] = refusal.message
    if bench.maker.has.feats.keys() & recipes.recipes(bench.book).keys():
        context["own"] = _own_work(bench, *recipes.own_upgrade(bench.maker, old, better))


@page("magic", "magic/")
def magic(request: HttpRequest, bench: Workbench, context: Context) -> None:
    book = bench.book
    every = sorted(recipes.recipes(book), key=lambda key: name_in(book.feats, key))
    own = [key for key in every if key in bench.maker.has.feats]
    chosen = [key for key in every if key == request.GET.get("group")]
    context["choices"] = [
        (key, name_in(book.feats, key) + ("" if key in own else " (not taken)"))
        for key in sorted(every, key=lambda key: key not in own)
    ]
    context["has_feats"] = bool(own)
    feats = chosen or (every if context["query"].strip() and not own else own)
    _show_groups(request, [lists.magic_group(bench, key, context["query"]) for key in feats], context)


@page("magic_item", "magic/")
def magic_item(request: HttpRequest, bench: Workbench, context: Context) -> None:
    usual = bench.recipe(request.GET).gear
    form = MagicForm(request.GET, label_suffix="")
    form.fields["quantity"].widget.attrs["placeholder"] = 1
    if not usual.spell:
        del form.fields["caster_level"]
    about = bench.book.spells[usual.spell] if usual.spell else bench.pack.type_of(usual)
    context |= {"form": form, "usual": usual, "heading": usual.name, "summary": about.summary}
    gear, cost, verdict = bench.magic(request.GET)
    price = format_cp(pricing.price_cp(gear, bench.book.catalogue))
    context |= {"becomes": label(gear), "price": price, "own": _own_work(bench, cost, verdict)}


@page("craft", "craft/")
def craft(request: HttpRequest, bench: Workbench, context: Context) -> None:
    groups = lists.craft_groups(bench, context["query"])
    skills = {row.craft_skill for row in mundane.craftable(bench.book)}
    context["choices"] = [(key, bench.book.skills[key].name) for key in sorted(skills)]
    context["repairs"] = lists.repairs(bench)
    chosen = request.GET.get("group")
    _show_groups(request, [each for each in groups if each.key == chosen or chosen not in skills], context)


@page("craft_item", "craft/")
def craft_item(request: HttpRequest, bench: Workbench, context: Context) -> None:
    smith_cp = None
    if "item" in request.GET:
        item = context["item"] = bench.item(request.GET, "repaired")
        smith_cp = pricing.repair_cp(item, bench.book.catalogue)
        context |= {"heading": f"Mend {item.name}", "smith": format_cp(smith_cp)}
    else:
        form = context["form"] = bench.plain_form(request.GET)
        context["heading"] = form.row.name
    context["check_form"] = CheckForm(request.GET, label_suffix="")
    plan = bench.craft(request.GET)
    context |= {
        "plan": plan,
        "becomes": label(plan.gear),
        "skill": bench.book.skills[plan.job.skill].name,
        "materials": format_cp(plan.job.materials_cp),
        "needs": listed(plan.missing),
        "short": lists.shortfall(bench, plan.job.materials_cp),
    }
    if plan.bonus + 10 >= plan.job.dc:
        with suppress(PlayRefused):
            context["taking_ten"] = counted(mundane.work(plan.job, lambda: plan.bonus + 10, 0).days, "day")
    if likely := mundane.likely(plan.job, plan.bonus):
        days, cost_cp = likely
        context["rolling"] = {
            "days": counted(days, "day"),
            "cost": format_cp(_roughly(cost_cp) if cost_cp > plan.job.materials_cp else cost_cp),
            "beyond_means": cost_cp > bench.means_cp,
        }
        least_cp = plan.job.materials_cp if "taking_ten" in context else cost_cp
        context["smith_is_cheaper"] = smith_cp is not None and smith_cp < least_cp


def _roughly(cp: int) -> int:
    """Rounded up, since an estimate should not count copper beside gold."""
    coin = 100 if cp >= 1000 else 10 if cp >= 100 else 1
    return -(-cp // coin) * coin


@page("spellbook", "spellbook/")
def spellbook(request: HttpRequest, bench: Workbench, context: Context) -> None:
    plans = [each for each in bench.copies() if has_words(each.lesson.spell.name, context["query"])]
    plans.sort(key=lambda each: (bool(each.barred), -each.lesson.level, each.lesson.spell.name))
    context["page"] = shown = Paginator(plans, PAGE_SIZE).get_page(request.GET.get("page"))
    context["rows"] = [
        (each, format_cp(each.cost_cp), lists.shortfall(bench, each.cost_cp)) for each in shown
    ]
    context["keeps_a_book"] = bool(spellbooks.book_casters(bench.sheet))


@page("services", "services/")
def services(request: HttpRequest, bench: Workbench, context: Context) -> None:
    rows = sorted(Service.objects.filter(retired=False, spell_level=None), key=_by_kind_and_price)
    context["services"] = [(row, format_cp(row.price_cp)) for row in rows]
    context["spell_names"] = sorted(row.name for row in bench.book.spells.values() if not row.retired)
    form = context["form"] = CastingForm(bench.book, request.GET if "spell" in request.GET else None)
    if form.is_bound:
        what, price = form.priced()
        context |= {
            "casting": what,
            "price_cp": price,
            "price": format_cp(price),
            "rare": price > RARE_ABOVE_CP,
        }


def _by_kind_and_price(row: Service) -> tuple[str, int]:
    """The grades of "Inn stay, poor" stay together."""
    return row.name.partition(",")[0].casefold(), row.price_cp
