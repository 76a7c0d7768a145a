import errno
import os
import signal
import socket
import sys
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.core.wsgi import get_wsgi_application
from django.db import connection

from rpgsite.accounts.first_admin import first_admin_path
from rpgsite.hosting.server import Server
from rpgsite.hosting.start_warnings import warn_of_failing_mail
from rpgsite.hosting.warming import warm_up

EVERY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}
# A browser holds up to six connections open.
MOST_CONNECTIONS = 500
MOST_WAITING = 1024
# For the database, templates, static files, and the temporary files of large requests and replies.
OTHER_OPEN_FILES = 96


def _connection_limit() -> int:
    """As many as the process may hold open. macOS starts it with room for 256 files, but allows more."""
    if sys.platform == "win32":
        return MOST_CONNECTIONS
    import resource

    wanted = MOST_CONNECTIONS + OTHER_OPEN_FILES
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed, most = (wanted if limit == resource.RLIM_INFINITY else min(limit, wanted) for limit in limits)
    if allowed < most:
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, limits[1]))
    return max(most - OTHER_OPEN_FILES, most // 4)


def _listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise CommandError(f"The port must be from 0 to 65535, not {port}.")
    listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET)
    try:
        # Lets a restart take the port at once. On Windows it would let two servers share one.
        if os.name == "posix":
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((host, port))
        listener.listen(MOST_WAITING)
    except (OSError, TypeError) as error:
        listener.close()
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise CommandError(f"Port {port} is already in use. Choose another with --port.") from error
        raise CommandError(f"Cannot listen on {host}, port {port}: {error}") from error
    return listener


def _in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def _answer_to(host: str) -> None:
    if host not in EVERY_ADDRESS:
        settings.ALLOWED_HOSTS.append(_in_url(host))
    elif not settings.PUBLIC_HOSTS:
        if settings.EMAIL_HOST:
            # A password reset link is built from the Host header, which anyone can write.
            raise CommandError("A site that sends email must be told its names: set RPGSITE_HOSTS.")
        # Phones use whatever address or name the network gave this computer.
        settings.ALLOWED_HOSTS.append("*")


class Command(BaseCommand):
    help = "Serves the site."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other devices in")
        parser.add_argument("--port", type=int, default=8000, help="default 8000; 0 takes any free port")

    def handle(self, *args: Any, **options: Any) -> None:
        host = options["host"].strip("[] ") or "127.0.0.1"
        _answer_to(host)
        listener = _listen(host, options["port"])
        server = Server(get_wsgi_application(), listener, _connection_limit())
        warn_of_failing_mail()
        warm_up()
        self.announce(host, listener.getsockname()[1])
        connection.close()
        # Uvicorn lets requests finish, and then raises the signal again. Stopping is not a failure.
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        with suppress(KeyboardInterrupt):
            server.run()

    def announce(self, host: str, port: int) -> None:
        address = f"http://{_in_url(EVERY_ADDRESS.get(host, host))}:{port}"
        self.stdout.write(f"Serving at {address}/ (Ctrl+C stops it)")
        if host in EVERY_ADDRESS:
            self.stdout.write(f"Other devices: this computer's name or network address, with port {port}")
        if path := first_admin_path():
            if settings.HTTPS and settings.PUBLIC_HOSTS:
                address = f"https://{settings.PUBLIC_HOSTS[0].lstrip('.')}"
            self.stdout.write(f"Create the admin account: {address}{path}")
        self.stdout.flush()
