"""Runs Django on a few threads, and gives one a request only when all of it has come."""

import sys
from concurrent.futures import ThreadPoolExecutor
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from a2wsgi.wsgi import WSGIResponder
from django.conf import settings

# Each keeps a database connection. More would only take turns at Python's one lock.
THREADS = 4
# A thread gives that lock up for each query and each row. At Python's 5 ms to get it back, a click beside one
# long request would take most of a second, and hold SQLite's write lock for much of it.
SWITCH_SECONDS = 0.001
# A reply waits in memory for a slow reader, so its thread is free. Files come in pieces of 4 kB.
MOST_PIECES_WAITING = 4096
IN_MEMORY_BYTES = 2**19
# A browser reads no answer until it has sent everything, so this many times the limit is read and dropped.
PATIENCE_WITH_SIZE = 10


class _Responder(WSGIResponder):
    """Its parent waits for the event loop at each read and write. An ordinary request need never wait."""

    MESSAGES_OF_A_PAGE = 3  # the headers, the body and the end

    def __init__(self, wsgi: Any, threads: ThreadPoolExecutor, body: IO[bytes]) -> None:
        super().__init__(wsgi, threads, MOST_PIECES_WAITING)
        self.body = body
        self.unsent: list[Any] = []

    def wsgi(self, environ: Any, start_response: Any) -> None:
        super().wsgi(environ | {"wsgi.input": self.body}, start_response)

    def send(self, message: Any) -> None:
        self.unsent.append(message)
        if len(self.unsent) > self.MESSAGES_OF_A_PAGE:
            for each in self.unsent:
                super().send(each)
            self.unsent.clear()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        await super().__call__(scope, receive, send)
        for message in self.unsent:
            await send(message)


class WholeRequests:
    def __init__(self, wsgi: Any) -> None:
        sys.setswitchinterval(SWITCH_SECONDS)
        self.wsgi, self.threads = wsgi, ThreadPoolExecutor(THREADS, "WSGI")

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        most = settings.MOST_REQUEST_BYTES
        claimed = int(dict(scope["headers"]).get(b"content-length", 0))
        with SpooledTemporaryFile(IN_MEMORY_BYTES) as body:
            size, more = 0, True
            while more and max(size, claimed) <= PATIENCE_WITH_SIZE * most:
                message = await receive()
                if message["type"] == "http.disconnect":
                    return  # half a form must not be acted on
                size, more = size + len(message["body"]), message["more_body"]
                if size <= most:
                    body.write(message["body"])
            body.seek(0)
            # With its true length, the Limits middleware refuses one that is too large, and says why.
            headers = _for_wsgi(scope["headers"], max(size, claimed) if more else size)
            await _Responder(self.wsgi, self.threads, body)({**scope, "headers": headers}, receive, send)


def _for_wsgi(headers: list[tuple[bytes, bytes]], length: int) -> list[tuple[bytes, bytes]]:
    """WSGI spells "-" as "_", so a visitor's X_Forwarded_For would pass for the proxy's X-Forwarded-For."""
    framing = (b"content-length", b"transfer-encoding")
    kept = [(name, value) for name, value in headers if b"_" not in name and name not in framing]
    return [*kept, (b"content-length", b"%d" % length)]
