"""Runs the real command in a process of its own, on SQLite in a given data folder."""

import os
import re
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from http.client import HTTPConnection


def start(folder, *arguments, **variables):
    ours = ("RPGSITE_", "DATABASE_URL", "DJANGO_")
    env = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return subprocess.Popen(
        [sys.executable, "-m", "rpgsite", *map(str, arguments)],
        env=env | {"RPGSITE_DATA_DIR": str(folder), **variables},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    )


def finish(process):
    with process:
        try:
            out, err = process.communicate(timeout=120)
        finally:
            process.kill()
    return subprocess.CompletedProcess(process.args, process.returncode, out, err)


def run(folder, *arguments, **variables):
    return finish(start(folder, *arguments, **variables))


def refusal(result):
    """The one line of a command that failed cleanly."""
    assert result.returncode != 0 and result.stdout == ""
    (line,) = result.stderr.splitlines()
    return line


def query(folder, sql):
    with closing(sqlite3.connect(folder / "rpgsite.sqlite3", timeout=20)) as database, database:
        return database.execute(sql).fetchall()


class Server:
    def __init__(self, process):
        self.process = process
        line = process.stdout.readline()
        assert line, process.stderr.read()
        self.port = int(re.search(r":(\d+)/", line)[1])

    def get(self, path, **headers):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            connection.request("GET", path, headers=headers)
            reply = connection.getresponse()
            return reply.status, reply.read().decode()


@contextmanager
def serving(folder, *arguments, **variables):
    with start(folder, "serve", "--port", 0, *arguments, **variables) as process:
        try:
            yield Server(process)
        finally:
            process.kill()
