"""Import and Export on every rule table's list. The pages, with their large libraries, load on first use."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path, re_path

from inventory.ruletables.admin.base import RuleAdmin


class WithSpreadsheets(RuleAdmin):
    change_list_template = "admin/spreadsheets/change_list.html"
    actions = [*RuleAdmin.actions, "export_csv", "export_xlsx"]

    def get_urls(self) -> list[URLPattern]:
        name, guard = f"{self.opts.app_label}_{self.opts.model_name}", self.admin_site.admin_view
        return [
            path("import/", guard(self.import_view), name=f"{name}_import"),
            re_path(r"^export\.(csv|xlsx)\Z", guard(self.export_view), name=f"{name}_export"),
            *super().get_urls(),
        ]

    def may_import(self, request: HttpRequest) -> bool:
        return self.has_add_permission(request) and self.has_change_permission(request)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(
            request, {"may_import": self.may_import(request), **(extra_context or {})}
        )

    def import_view(self, request: HttpRequest) -> HttpResponse:
        from characters.admin.spreadsheets.pages import import_page

        if not self.may_import(request):
            raise PermissionDenied
        return import_page(self, request)

    def export_view(
        self, request: HttpRequest, file_format: str, chosen: QuerySet[Any] | None = None
    ) -> HttpResponse:
        from characters.admin.spreadsheets.pages import download

        if not self.has_view_permission(request):
            raise PermissionDenied
        return download(
            self, request, file_format, None if chosen is None else chosen.values_list("pk", flat=True)
        )

    @admin.action(description="Export as CSV", permissions=["view"])
    def export_csv(self, request: HttpRequest, queryset: QuerySet[Any]) -> HttpResponse:
        return self.export_view(request, "csv", queryset)

    @admin.action(description="Export as XLSX", permissions=["view"])
    def export_xlsx(self, request: HttpRequest, queryset: QuerySet[Any]) -> HttpResponse:
        return self.export_view(request, "xlsx", queryset)


def add_spreadsheets(site: admin.AdminSite) -> None:
    """The item tables' admins are in `inventory`, which cannot import this, so all are extended here."""
    for model, plain in list(site._registry.items()):
        if isinstance(plain, RuleAdmin):
            actions = list(dict.fromkeys([*plain.actions, *WithSpreadsheets.actions]))
            site.unregister(model)
            site.register(
                model, type(type(plain).__name__, (WithSpreadsheets, type(plain)), {"actions": actions})
            )
