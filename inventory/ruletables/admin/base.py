"""The admin that every rule table builds on. Registering a table takes no more than this:

@admin.register(Language)
class LanguageAdmin(RuleAdmin):
    section = "Characters"
    about = "What characters speak."
"""

from collections.abc import Callable, Sequence
from typing import Any

from django.contrib import admin
from django.contrib.admin.utils import flatten_fieldsets, quote, unquote
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.forms import BaseInlineFormSet
from django.http import Http404, HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.text import Truncator

from inventory.goods.money import format_cp
from inventory.models.base import Rule
from inventory.ruletables.admin import pages
from inventory.ruletables.admin.copying import copy_rule
from inventory.ruletables.admin.fields import RuleFields, RuleForm, choice_label, column_label
from inventory.ruletables.shipped.origins import origins

Page = Callable[[Any, HttpRequest, Sequence[Any]], HttpResponse]
Fieldset = tuple[str | None, Any]

ORIGINS = {"shipped": "Shipped", "edited": "Edited", "homebrew": "Homebrew"}
MOST_COLUMNS = 3  # with this many, the summary has no room
MOST_SEARCH_LETTERS = 100


def group(
    title: str | None, *fields: str | tuple[str, ...], note: str = "", folded: bool = False
) -> Fieldset:
    """A fieldset. Fields in a tuple share a line."""
    return title, {"fields": fields, "description": note, "classes": ["collapse"] if folded else []}


class OriginFilter(admin.SimpleListFilter):
    title = parameter_name = "origin"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return list(ORIGINS.items())

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        if not self.value():
            return queryset
        found = origins(queryset.model, list(queryset.values_list("pk", flat=True)))
        return queryset.filter(pk__in=[key for key, origin in found.items() if origin == self.value()])


class RuleFormSet(BaseInlineFormSet):  # type: ignore[type-arg]
    def add_fields(self, form: Any, index: int | None) -> None:
        super().add_fields(form, index)
        # The boxes of a table have only their column's heading, which a screen reader does not tie to them.
        for field in form.fields.values():
            if field.label:
                field.widget.attrs["aria-label"] = field.label


class RuleInline(RuleFields, admin.TabularInline):  # type: ignore[type-arg]
    """Child rows, on the page of the rule that they belong to."""

    extra = 0
    formset: Any = RuleFormSet

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        references = [field.name for field in self.opts.concrete_fields if field.is_relation]
        return super().get_queryset(request).select_related(*references)


class RuleAdmin(RuleFields, admin.ModelAdmin):  # type: ignore[type-arg]
    section = "Other rules"  # its heading on the admin's first page
    about = ""  # a line under its name there
    columns: Sequence[str] = ()  # of the list, between the name and the origin
    filters: Sequence[Any] = ()
    groups: Sequence[Fieldset] = ()  # of the form; a field that none names is shown after them
    reference = ""  # its section of the public reference, if it has one
    copy_note = ""

    form = RuleForm
    change_form_template = "admin/rules/change_form.html"
    search_fields = ["name", "key", "summary"]
    actions = ["delete_selected", "reset_selected"]
    show_facets = admin.ShowFacets.NEVER

    choice_label = staticmethod(choice_label)

    def url(self, view: str, *keys: str) -> str:
        name = f"admin:{self.opts.app_label}_{self.opts.model_name}_{view}"
        return reverse(name, args=[quote(key) for key in keys])

    def _column(self, name: str) -> Any:
        if not name.endswith("_cp"):
            return name

        @admin.display(description=column_label(self.opts.get_field(name)), ordering=name)
        def price(rule: Rule) -> str | None:
            return None if getattr(rule, name) is None else format_cp(getattr(rule, name))

        return price

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        summary = ["in_short"] if len(self.columns) < MOST_COLUMNS else []
        return ["name", *map(self._column, self.columns), *summary, "origin"]

    def get_list_filter(self, request: HttpRequest) -> list[Any]:
        return [OriginFilter, *self.filters, "retired"]

    def get_list_select_related(self, request: HttpRequest) -> list[str]:
        return [field.name for field in self.opts.fields if field.is_relation and field.name in self.columns]

    def get_search_fields(self, request: HttpRequest) -> Any:
        # Someone picking a reference knows its name, and summaries would bury it.
        return ["name", "key"] if "field_name" in request.GET else self.search_fields

    def get_search_results(self, request: HttpRequest, queryset: QuerySet[Any], search_term: str) -> Any:
        return super().get_search_results(request, queryset, search_term[:MOST_SEARCH_LETTERS])

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        changelist = super().get_changelist_instance(request)
        found = origins(self.model, [rule.key for rule in changelist.result_list])
        for rule in changelist.result_list:
            rule.origin = found[rule.key]
        return changelist

    @admin.display(description="Summary")
    def in_short(self, rule: Rule) -> str:
        return Truncator(rule.summary).chars(70)

    @admin.display(description="Origin")
    def origin(self, rule: Any) -> str:
        words = [rule.origin, "retired"] if rule.retired else [rule.origin]
        return format_html('<span class="origin {}">{}</span>', rule.origin, ", ".join(words).capitalize())

    def get_fieldsets(self, request: HttpRequest, obj: Rule | None = None) -> Any:
        first = group(None, ("name", "key"), "summary", *(["retired"] if obj else []))
        fieldsets: Any = [first, *self.groups]
        placed = {"retired", *flatten_fieldsets(fieldsets)}
        fields = (*self.opts.fields, *self.opts.many_to_many)
        if rest := [field.name for field in fields if field.editable and field.name not in placed]:
            fieldsets.append(group("More" if self.groups else "Details", *rest))
        return fieldsets

    def get_readonly_fields(self, request: HttpRequest, obj: Rule | None = None) -> list[str]:
        return ["key"] if obj else []

    def get_prepopulated_fields(self, request: HttpRequest, obj: Rule | None = None) -> dict[str, Any]:
        return {} if obj else {"key": ["name"]}

    def tools(self, request: HttpRequest, rule: Rule) -> dict[str, str]:
        """The links at the top of a rule's page, by label."""
        links = {}
        if self.reference:
            links["View in the reference"] = reverse("reference:detail", args=[self.reference, rule.key])
        if self.has_copy_permission(request):
            links["Copy as new"] = self.url("copy", rule.key)
        return links

    def render_change_form(self, request: HttpRequest, context: Any, *args: Any, **kwargs: Any) -> Any:
        if rule := kwargs.get("obj"):
            context["origin"] = origins(self.model, [rule.key])[rule.key]
            context["tools"] = self.tools(request, rule)
            if context["origin"] == "edited" and self.has_change_permission(request):
                context["tools"]["Reset to shipped"] = self.url("reset", rule.key)
        return super().render_change_form(request, context, *args, **kwargs)

    def has_copy_permission(self, request: HttpRequest) -> bool:
        unique = any(field.unique and not field.primary_key for field in self.opts.fields)
        return self.has_add_permission(request) and not unique

    def copy(self, rule: Any, key: str, name: str) -> Any:
        return copy_rule(rule, key, name)

    def page(
        self, request: HttpRequest, template: str, title: str, rules: Sequence[Rule], **context: Any
    ) -> HttpResponse:
        context |= self.admin_site.each_context(request)
        context |= {"opts": self.opts, "title": title, "rules": rules}
        context["subtitle"] = rules[0].name if len(rules) == 1 else None
        context["back"] = self.url("change", rules[0].key) if len(rules) == 1 else self.url("changelist")
        return TemplateResponse(request, f"admin/rules/{template}.html", context)

    def _show(self, page: Page, request: HttpRequest, key: str, allowed: bool) -> HttpResponse:
        if not allowed:
            raise PermissionDenied
        if (rule := self.get_object(request, unquote(key))) is None:
            raise Http404
        if request.method != "POST":
            return page(self, request, [rule])
        with transaction.atomic():
            return page(self, request, [rule])

    def route(self, name: str, page: Page, allowed: Callable[[HttpRequest], bool]) -> URLPattern:
        def view(request: HttpRequest, key: str) -> HttpResponse:
            return self._show(page, request, key, allowed(request))

        full_name = f"{self.opts.app_label}_{self.opts.model_name}_{name}"
        guarded: Callable[..., HttpResponse] = self.admin_site.admin_view(view)
        return path(f"<str:key>/{name}/", guarded, name=full_name)

    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("copy", pages.copy_as_new, self.has_copy_permission),
            self.route("reset", pages.reset_to_shipped, self.has_change_permission),
            *super().get_urls(),
        ]

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        return self._show(pages.delete_or_retire, request, object_id, self.has_delete_permission(request))

    @admin.action(description="Delete, or retire if in use", permissions=["delete"])
    def delete_selected(self, request: HttpRequest, queryset: QuerySet[Any]) -> HttpResponse:
        with transaction.atomic():
            return pages.delete_or_retire(self, request, list(queryset))

    @admin.action(description="Reset to the shipped values", permissions=["change"])
    def reset_selected(self, request: HttpRequest, queryset: QuerySet[Any]) -> HttpResponse:
        with transaction.atomic():
            return pages.reset_to_shipped(self, request, list(queryset))
