"""The real server in a thread of the test's process, so that it shares the test's database."""

import socket
import time
from contextlib import contextmanager
from threading import Thread

from django.core.wsgi import get_wsgi_application

from rpgsite.hosting.server import Server


def wait_until(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@contextmanager
def serving_here(wsgi=None, *, most_connections=100, port=0):
    listener = socket.create_server(("127.0.0.1", port))
    server = Server(wsgi or get_wsgi_application(), listener, most_connections)
    server.port = listener.getsockname()[1]
    server.thread = Thread(target=server.run, daemon=True)
    server.thread.start()
    try:
        wait_until(lambda: server.started and not server.streams.deaf)
        yield server
    finally:
        server.should_exit = True
        server.thread.join(10)
        assert not server.thread.is_alive()
