"""The admin's frame: its name, and a first page that is grouped by topic instead of by app."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.apps import apps
from django.contrib import admin
from django.contrib.admin.apps import SimpleAdminConfig
from django.contrib.admin.views.autocomplete import AutocompleteJsonView
from django.core.exceptions import BadRequest
from django.http import HttpRequest

FIRST_SECTIONS = ("Races and classes", "Feats, skills and spells", "Equipment")
PEOPLE = "People and access"


class RuleAutocomplete(AutocompleteJsonView):
    def serialize_result(self, obj: Any, to_field_name: str) -> dict[str, str]:
        label = getattr(self.model_admin, "choice_label", str)
        return {"id": str(getattr(obj, to_field_name)), "text": label(obj)}


def _refuse_nonsense(request: HttpRequest) -> None:
    """What no page of the admin sends, and Django's own views do not check."""
    # Keys, filters and searches go to the database as typed, and PostgreSQL takes no NUL.
    keys = request.POST.getlist("_selected_action")
    if "%00" in request.get_full_path() or any("\0" in key for key in keys):
        raise BadRequest("It holds a NUL character, which is not text.")
    # Django would spend many seconds on drawing thousands of empty rows.
    for name, count in request.POST.dict().items():
        if name.endswith("-TOTAL_FORMS") and str(count).isdecimal() and float(str(count)) > len(request.POST):
            raise BadRequest("The form claims more rows than it has fields.")


class Site(admin.AdminSite):
    site_header = site_title = "rpgsite admin"
    index_title = "Rules and people"
    index_template = "admin/rules/index.html"

    def admin_view(self, view: Callable[..., Any], cacheable: bool = False) -> Any:
        @wraps(view)
        def checked(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            _refuse_nonsense(request)
            try:
                return view(request, *args, **kwargs)
            except OverflowError as error:  # SQLite's answer to a list of ids with one past 64 bits
                raise BadRequest("A number is too large.") from error

        return super().admin_view(checked, cacheable)

    def password_change(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        """The site's own page, which counts wrong passwords."""
        from rpgsite.accounts.views import ChangePassword  # this module is read before the models are

        return ChangePassword.as_view()(request)

    def autocomplete_view(self, request: HttpRequest) -> Any:
        return RuleAutocomplete.as_view(admin_site=self)(request)

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        by_app = super().get_app_list(request, app_label)
        if app_label:
            return by_app
        listed = {entry["model"]: entry for app in by_app for entry in app["models"]}
        sections: dict[str, list[Any]] = {name: [] for name in FIRST_SECTIONS}
        for model, table in self._registry.items():
            if model in listed:
                entry = listed[model] | {"about": getattr(table, "about", "")}
                sections.setdefault(getattr(table, "section", PEOPLE), []).append(entry)
        return [
            {"name": name, "app_label": f"part-{place}", "app_url": rows[0]["admin_url"], "models": rows}
            for place, (name, rows) in enumerate(sorted(sections.items(), key=lambda pair: pair[0] == PEOPLE))
            if rows
        ]

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        last_sync = apps.get_model("inventory", "ShippedDigest").objects.first()
        return super().index(request, {"conflicts": last_sync.conflicts if last_sync else []})


class AdminConfig(SimpleAdminConfig):
    default_site = "rpgsite.admin_site.Site"
