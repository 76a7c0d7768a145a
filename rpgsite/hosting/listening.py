"""Brings the notices of `characters.storage.changes` to this process's streams."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread
from typing import Any

from django.db import connection

from characters.storage.changes import CHANNEL, audiences
from rpgsite.hosting.streams import Streams

logger = logging.getLogger(__name__)

RETRY_SECONDS = 1
STOP_SECONDS = 0.25  # between looks at whether the server is stopping
# The connection only waits, so without these it would never notice that the database's machine had gone.
KEEPALIVES = {"keepalives_idle": 10, "keepalives_interval": 5, "keepalives_count": 2}


@contextmanager
def listening(streams: Streams) -> Iterator[None]:
    stop = Event()
    thread = Thread(target=_listen_to_postgresql, args=(streams, stop), name="listening", daemon=True)
    if connection.vendor == "postgresql":
        streams.deaf = True
        thread.start()
    audiences.append(streams)
    try:
        yield
    finally:
        audiences.remove(streams)
        stop.set()
        if thread.is_alive():
            thread.join(RETRY_SECONDS)


def _listen_to_postgresql(streams: Streams, stop: Event) -> None:
    """In a thread, since psycopg cannot use the event loop that Python has on Windows."""
    import psycopg

    options: dict[str, Any] = KEEPALIVES | connection.get_connection_params() | {"autocommit": True}
    was_lost = False
    while not stop.is_set():
        try:
            with psycopg.connect(**options) as database:
                database.execute(f"LISTEN {CHANNEL}")
                streams.deafen(False)
                was_lost = False
                while not stop.is_set():
                    for notice in database.notifies(timeout=STOP_SECONDS):
                        streams.hear(notice.payload.split())
        except psycopg.Error as error:
            streams.deafen()
            if not was_lost:
                logger.warning("Open pages will poll until the database answers again: %s", error)
            was_lost = True
            stop.wait(RETRY_SECONDS)
