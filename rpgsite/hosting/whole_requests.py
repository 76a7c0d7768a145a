"""Runs Django on a few threads, and gives one a request only when all of it has come."""

import sys
from tempfile import SpooledTemporaryFile
from typing import Any

from a2wsgi import WSGIMiddleware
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


class WholeRequests:
    def __init__(self, wsgi: Any) -> None:
        sys.setswitchinterval(SWITCH_SECONDS)
        self.threads: Any = WSGIMiddleware(wsgi, workers=THREADS, send_queue_size=MOST_PIECES_WAITING)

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
            stored = body.tell()
            body.seek(0)

            async def replay() -> dict[str, Any]:
                piece = body.read(IN_MEMORY_BYTES)
                return {"type": "http.request", "body": piece, "more_body": body.tell() < stored}

            # With its true length, the Limits middleware refuses one that is too large, and says why.
            headers = _for_wsgi(scope["headers"], max(size, claimed) if more else size)
            await self.threads({**scope, "headers": headers}, replay, send)


def _for_wsgi(headers: list[tuple[bytes, bytes]], length: int) -> list[tuple[bytes, bytes]]:
    """WSGI spells "-" as "_", so a visitor's X_Forwarded_For would pass for the proxy's X-Forwarded-For."""
    framing = (b"content-length", b"transfer-encoding")
    kept = [(name, value) for name, value in headers if b"_" not in name and name not in framing]
    return [*kept, (b"content-length", b"%d" % length)]
