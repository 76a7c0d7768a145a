"""Uvicorn, with what it leaves to a proxy: a limit on connections, and an end to those that do nothing."""

import asyncio
import socket
import time
from contextlib import suppress
from typing import Any

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from rpgsite.hosting.listening import listening
from rpgsite.hosting.streams import Streams
from rpgsite.hosting.whole_requests import WholeRequests

IDLE_SECONDS = 20
SWEEP_SECONDS = 2
MOST_HEADER_BYTES = 2**18


class Connection(H11Protocol):
    room: asyncio.Semaphore
    active_at = 0.0
    unsent = 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.active_at = time.monotonic()

    def data_received(self, data: bytes) -> None:
        self.active_at = time.monotonic()
        super().data_received(data)

    def on_response_complete(self) -> None:
        self.active_at = time.monotonic()
        super().on_response_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        self.room.release()
        super().connection_lost(exc)

    @property
    def is_half_asked(self) -> bool:
        return bool(self.cycle and self.cycle.more_body and not self.cycle.response_started)

    def drop_if_idle(self) -> None:
        """Idle is waiting for the visitor to send or to read, and never waiting for the site."""
        unsent = self.transport.get_write_buffer_size()
        is_working = self.cycle and not (self.cycle.response_complete or self.is_half_asked or unsent)
        if is_working or unsent != self.unsent:
            self.active_at, self.unsent = time.monotonic(), unsent
        elif time.monotonic() - self.active_at > IDLE_SECONDS:
            self.transport.abort()

    def shutdown(self) -> None:
        if self.is_half_asked:
            self.transport.abort()
        else:
            super().shutdown()


class Server(uvicorn.Server):
    def __init__(self, wsgi: Any, listener: socket.socket, most_connections: int) -> None:
        config = uvicorn.Config(
            self.answer,
            interface="asgi3",
            loop="asyncio",
            http=Connection,
            ws="none",
            lifespan="off",
            log_config=None,
            access_log=False,
            server_header=False,
            proxy_headers=False,  # Django reads them, as RPGSITE_PROXIES says
            timeout_keep_alive=IDLE_SECONDS,
            timeout_graceful_shutdown=IDLE_SECONDS,
            h11_max_incomplete_event_size=MOST_HEADER_BYTES,
        )
        super().__init__(config)
        self.wsgi, self.listener, self.most_connections = wsgi, listener, most_connections

    async def answer(self, scope: Any, receive: Any, send: Any) -> None:
        await self.streams(scope, receive, send)

    async def serve(self, sockets: list[socket.socket] | None = None) -> None:
        # The other half stays free for pages and clicks.
        self.streams = Streams(WholeRequests(self.wsgi), self.most_connections // 2)
        with listening(self.streams):
            await super().serve(sockets=[])

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self.chores = [asyncio.create_task(self._accept()), asyncio.create_task(self._sweep())]

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Requests under way are finished. Streams would never finish, so they are ended."""
        for chore in self.chores:
            chore.cancel()
        await asyncio.wait(self.chores)
        self.streams.most = 0
        self.streams.deafen()
        await super().shutdown([self.listener])

    async def _accept(self) -> None:
        """At the limit a visitor waits in the listener's queue. Uvicorn would accept, and answer 503."""
        loop, room = asyncio.get_running_loop(), asyncio.Semaphore(self.most_connections)
        being_opened: set[object] = set()
        self.listener.setblocking(False)

        def new_connection() -> Connection:
            connection = Connection(self.config, self.server_state, {})
            connection.room = room
            return connection

        while True:
            await room.acquire()
            try:
                accepted, _ = await loop.sock_accept(self.listener)
            except OSError:  # the visitor has left already, or the process is out of files
                room.release()
                await asyncio.sleep(0.1)
                continue
            with suppress(OSError):
                # Or a reply's body waits until the visitor has acknowledged its headers.
                accepted.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            opening = asyncio.create_task(loop.connect_accepted_socket(new_connection, accepted))
            being_opened.add(opening)  # the loop alone would not keep the task alive
            opening.add_done_callback(being_opened.discard)

    async def _sweep(self) -> None:
        while True:
            await asyncio.sleep(SWEEP_SECONDS)
            for connection in list(self.server_state.connections):
                if isinstance(connection, Connection):
                    connection.drop_if_idle()
