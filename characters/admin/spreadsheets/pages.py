"""The admin's download, and its import in two steps: preview, then apply."""

import codecs
import hashlib
import time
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
from characters.admin.spreadsheets.importing import Outcome, check_file, save_checked
from characters.models import PendingImport
from inventory.ruletables.admin.base import RuleAdmin
from inventory.ruletables.shipped.rows import Table, tables
from inventory.ruletables.spreadsheets.names import table_name
from inventory.ruletables.spreadsheets.refusals import MAX_BYTES, MAX_ROWS, Progress, Refused

CONTENT_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
KEPT_FOR = timedelta(days=1)
MOST_SHOWN = 200
# A server stops a request after 30 seconds. Rows differ too much in their work for a count alone to do.
PAGE_ROWS = 5000
PAGE_SECONDS = 20
ELSEWHERE = f"Split it, or import it with the command “rpgsite rules import”, which takes {MAX_ROWS:,} rows."


class UploadForm(forms.Form):
    file = forms.FileField(
        label="CSV or XLSX file",
        help_text=f"Up to {MAX_BYTES // 2**20} MB and {PAGE_ROWS:,} rows. The command line takes more.",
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


def _within_limits() -> Progress:
    deadline = time.monotonic() + PAGE_SECONDS

    def watch(stage: str, done: int) -> None:
        if done > PAGE_ROWS:
            raise Refused(f"The file has more than {PAGE_ROWS:,} rows. {ELSEWHERE}")
        if time.monotonic() > deadline:
            raise Refused(f"The file takes more than {PAGE_SECONDS} seconds to check. {ELSEWHERE}")

    return watch


def _preview(admin: RuleAdmin, request: HttpRequest, raw: bytes, outcome: Outcome) -> HttpResponse:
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
    if pending := form.is_valid() and mine.filter(pk=form.cleaned_data["pending"]).first():
        raw = bytes(pending.content)
        outcome, rehearsal = check_file(_table(admin), raw, _within_limits())
        # A second click may have imported it meanwhile.
        if _digest(outcome) != pending.previewed and mine.filter(pk=pending.pk).exists():
            messages.warning(
                request, "Nothing was imported, because the rules have changed. Here is a new preview."
            )
            return _preview(admin, request, raw, outcome)
        with transaction.atomic():
            if claimed := mine.filter(pk=pending.pk).delete()[0]:
                save_checked(rehearsal)
        if claimed:
            _log(admin, request, outcome)
            messages.success(request, f"Imported: {outcome}.")
            return redirect(admin.url("changelist"))
    messages.warning(request, "That preview was already imported, or has expired. Choose the file again.")
    return redirect(admin.url("import"))


def import_page(admin: RuleAdmin, request: HttpRequest) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    try:
        if "pending" in request.POST:
            return _apply(admin, request)
        if form.is_valid():
            raw = form.cleaned_data["file"].read(MAX_BYTES + 1)
            return _preview(admin, request, raw, check_file(_table(admin), raw, _within_limits())[0])
    except Refused as refusal:
        problems = refusal.problems[:MOST_SHOWN]
        more = len(refusal.problems) - len(problems)
        return _page(admin, request, "upload", form=UploadForm(), problems=problems, more=more)
    return _page(admin, request, "upload", form=form)
