"""Starts today's server on a release's stored site, as a host does after an upgrade."""

import json
import os
import secrets
import subprocess
import sys
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from typing import NamedTuple

import psycopg
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from rpgsite.tests.processes import serving
from rpgsite.tests.releases import database

CSRF_SECRET = "c" * 32


class Reply(NamedTuple):
    status: int
    text: str
    location: str
    cookies: str


class UpgradedSite:
    def __init__(self, port, tables):
        self.port = port
        self.tables = tables  # as the upgrade left them, before any visit

    def get(self, cookie, path):
        return self._send("GET", path, None, {"Cookie": cookie})

    def post(self, cookie, path, **fields):
        headers = {"Cookie": f"csrftoken={CSRF_SECRET}; {cookie}", "Content-Type": MULTIPART_CONTENT}
        body = encode_multipart(BOUNDARY, fields | {"csrfmiddlewaretoken": CSRF_SECRET})
        return self._send("POST", path, body, headers)

    def _send(self, method, path, body, headers):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=120)) as connection:
            connection.request(method, path, body, headers)
            reply = connection.getresponse()
            cookies = "; ".join(line.partition(";")[0] for line in reply.headers.get_all("Set-Cookie", []))
            return Reply(reply.status, reply.read().decode(), reply.headers.get("Location", ""), cookies)


@contextmanager
def _empty_database():
    """Yields the variables that choose it: none for SQLite, or a database beside the one in DATABASE_URL."""
    url = os.environ.get("DATABASE_URL")
    if not url:
        yield {}
        return
    name = f"test_upgrade_{secrets.token_hex(4)}"
    address, mark, options = url.partition("?")
    with psycopg.connect(url, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
        try:
            yield {"DATABASE_URL": f"{address.rpartition('/')[0]}/{name}{mark}{options}"}
        finally:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")


def _copy(action, file, variables):
    env = {name: value for name, value in os.environ.items() if not name.startswith("RPGSITE_")}
    env |= {"DJANGO_SETTINGS_MODULE": "rpgsite.settings", "RPGSITE_DATA_DIR": str(file.parent), **variables}
    subprocess.run([sys.executable, "-m", database.__name__, action, file], env=env, check=True)


@contextmanager
def upgrade(site, folder):
    for name in ("secret-key", "database.json"):
        (folder / name).write_bytes(site.files[name])
    with _empty_database() as variables:
        _copy("load", folder / "database.json", variables)
        with serving(folder, **variables) as server:
            _copy("dump", folder / "upgraded.json", variables)
            yield UpgradedSite(server.port, json.loads((folder / "upgraded.json").read_bytes()))
