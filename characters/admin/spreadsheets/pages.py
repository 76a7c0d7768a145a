"""The admin's download, and its import in two steps: preview, then apply."""

import codecs
import hashlib
from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.admin.models import ADDITION, CHANGE, LogEntry
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils import timezone

from characters.admin.spreadsheets.exporting import export_table
from characters.admin.spreadsheets.importing import Outcome, import_table
from characters.models import PendingImport
from inventory.ruletables.admin.base import RuleAdmin
from inventory.ruletables.shipped.rows import Table, tables
from inventory.ruletables.spreadsheets.names import table_name
from inventory.ruletables.spreadsheets.refusals import MAX_BYTES, MAX_ROWS, Refused

CONTENT_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
KEPT_FOR = timedelta(days=1)
MOST_SHOWN = 200


class UploadForm(forms.Form):
    file = forms.FileField(
        label="CSV or XLSX file",
        help_text=f"Up to {MAX_BYTES // 2**20} MB and {MAX_ROWS:,} rows.",
        widget=forms.FileInput(attrs={"accept": ".csv,.tsv,.txt,.xlsx"}),
    )


class ApplyForm(forms.Form):
    pending = forms.UUIDField()


def _table(admin: RuleAdmin) -> Table:
    return tables()[admin.opts.label_lower]


def download(
    admin: RuleAdmin, request: HttpRequest, file_format: str, keys: Iterable[str] | None
) -> HttpResponse:
    try:
        content = export_table(_table(admin), file_format, keys)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(admin.url("changelist"))
    # Without the mark, Excel opens a CSV file in the computer's old code page.
    mark = codecs.BOM_UTF8 if file_format == "csv" else b""
    disposition = f'attachment; filename="{table_name(_table(admin))}.{file_format}"'
    return HttpResponse(
        mark + content, CONTENT_TYPES[file_format], headers={"Content-Disposition": disposition}
    )


def _page(admin: RuleAdmin, request: HttpRequest, template: str, **context: Any) -> HttpResponse:
    context |= admin.admin_site.each_context(request)
    context |= {"opts": admin.opts, "title": f"Import {admin.opts.verbose_name_plural}"}
    return TemplateResponse(request, f"admin/spreadsheets/{template}.html", context)


def _digest(outcome: Outcome) -> str:
    return hashlib.sha256(repr(outcome.changes).encode()).hexdigest()


def _preview(admin: RuleAdmin, request: HttpRequest, raw: bytes) -> HttpResponse:
    outcome = import_table(_table(admin), raw, dry_run=True)
    mine = {"user_id": request.user.pk, "table": admin.opts.label_lower}
    PendingImport.objects.filter(created__lt=timezone.now() - KEPT_FOR).delete()
    PendingImport.objects.filter(**mine).delete()
    pending = outcome.changes and PendingImport.objects.create(
        content=raw, previewed=_digest(outcome), **mine
    )
    # Changes go first: they are what can do harm, and a long list is cut short.
    changes = sorted(outcome.changes, key=lambda change: change.is_new)[:MOST_SHOWN]
    more = len(outcome.changes) - len(changes)
    return _page(admin, request, "preview", outcome=outcome, pending=pending, changes=changes, more=more)


def _log(admin: RuleAdmin, request: HttpRequest, outcome: Outcome) -> None:
    assert request.user.pk
    for is_new, action in ((True, ADDITION), (False, CHANGE)):
        rules = [
            admin.model(pk=each.key, name=each.name) for each in outcome.changes if each.is_new == is_new
        ]
        LogEntry.objects.log_actions(request.user.pk, rules, action, "Imported from a spreadsheet.")


def _apply(admin: RuleAdmin, request: HttpRequest) -> HttpResponse:
    form = ApplyForm(request.POST)
    mine = PendingImport.objects.filter(user=request.user.pk, table=admin.opts.label_lower)
    with transaction.atomic():
        pending = form.is_valid() and mine.select_for_update().filter(pk=form.cleaned_data["pending"]).first()
        if not pending:
            messages.warning(
                request, "That preview was already imported, or has expired. Choose the file again."
            )
            return redirect(admin.url("import"))
        raw = bytes(pending.content)
        outcome = import_table(_table(admin), raw)
        if _digest(outcome) == pending.previewed:
            pending.delete()
            _log(admin, request, outcome)
            messages.success(request, f"Imported: {outcome}.")
            return redirect(admin.url("changelist"))
        transaction.set_rollback(True)
    messages.warning(request, "Nothing was imported, because the rules have changed. Here is a new preview.")
    return _preview(admin, request, raw)


def import_page(admin: RuleAdmin, request: HttpRequest) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    try:
        if "pending" in request.POST:
            return _apply(admin, request)
        if form.is_valid():
            return _preview(admin, request, form.cleaned_data["file"].read(MAX_BYTES + 1))
    except Refused as refusal:
        problems = refusal.problems[:MOST_SHOWN]
        more = len(refusal.problems) - len(problems)
        return _page(admin, request, "upload", form=UploadForm(), problems=problems, more=more)
    return _page(admin, request, "upload", form=form)
