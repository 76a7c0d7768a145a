"""One request as a value, and a way to send it that leaves the database as it was."""

import re
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cache
from urllib.parse import parse_qsl, quote, unquote, urlencode, urlsplit

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.urls import Resolver404, URLResolver, get_resolver, resolve

from characters.storage.rulebook import current_rulebook
from rpgsite.tests.database import rulebook_kept
from rpgsite.tests.sitewide.html import Field

WRITE = re.compile(r'\s*(?:INSERT (?:OR IGNORE )?INTO|UPDATE|DELETE FROM) "(?!django_session)(\w+)"')


def routes(patterns=None, prefix="", parameters=()):
    """Yields the name of every route in the URLconf, and the names of the parts of its path."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        parts = (*parameters, *pattern.pattern.regex.groupindex)
        if isinstance(pattern, URLResolver):
            inner = f"{prefix}{pattern.namespace}:" if pattern.namespace else prefix
            yield from routes(pattern.url_patterns, inner, parts)
        else:
            yield f"{prefix}{pattern.name or pattern.pattern}", parts


@cache
def _resolved(path):
    try:
        return resolve(path)
    except Resolver404:
        return None


@dataclass(frozen=True)
class Call:
    visitor: str
    method: str
    path: str  # not quoted
    query: tuple[Field, ...] = ()
    body: tuple[Field, ...] = ()
    htmx: bool = False
    page: str = "/"  # where its form was found

    @classmethod
    def to(cls, visitor, url, method="GET", body=()):
        parts = urlsplit(url)
        query = tuple(Field(*pair) for pair in parse_qsl(parts.query, keep_blank_values=True))
        return cls(visitor, method, unquote(parts.path), query, tuple(body))

    def but(self, **changes):
        return replace(self, **changes)

    @property
    def match(self):
        return _resolved(self.path)

    @property
    def route(self):
        return self.match.view_name if self.match else ""

    @property
    def url(self):
        query = urlencode([(each.name, each.value) for each in self.query if each.value is not None])
        return quote(self.path) + (f"?{query}" if query else "")

    def data(self):
        data = {}
        for each in self.body:
            if each.kind == "file" and each.value:
                upload = SimpleUploadedFile("file", each.value.encode())
                upload._name = each.value[:300]  # past the checks that only a server would make
                data[each.name] = upload
            elif each.value is not None:
                data.setdefault(each.name, []).append(each.value)
        return data

    def __str__(self):
        body = {each.name: each.value[:20] for each in self.body if each.value}
        return f"{self.visitor}: {self.method} {self.url[:160]} {str(body)[:300] if body else ''}"


@contextmanager
def undone(client):
    """Yields the list of the tables that are written to meanwhile, and takes it all back at the end."""
    written, cookies = [], deepcopy(client.cookies)

    def note(execute, sql, *args):
        written.extend(WRITE.findall(sql))
        return execute(sql, *args)

    current_rulebook()  # so that it is this one that is kept
    with rulebook_kept(), transaction.atomic(), connection.execute_wrapper(note):
        try:
            yield written
        finally:
            client.cookies = cookies
            transaction.set_rollback(True)


def request(client, call, **extra):
    headers = {"HX-Request": "true"} if call.htmx else {}
    if call.method == "GET":
        return client.get(call.url, headers=headers, **extra)
    if any(each.kind == "file" for each in call.body):
        return client.post(call.url, call.data(), headers=headers, **extra)
    # As a browser sends a form that takes no file, which is also much quicker to read.
    body = urlencode(call.data(), doseq=True)
    return client.post(call.url, body, "application/x-www-form-urlencoded", headers=headers, **extra)


def is_html(reply):
    return reply.get("Content-Type", "").startswith("text/html")
