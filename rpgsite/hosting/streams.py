"""Server-sent events that say "changed". An open stream holds no thread and no database connection.

A page asks its poll's address for one. Django checks that request like any other, and the view names the
topics (`characters.parties.watching.listen`). This layer then keeps the reply open in place of the view's.
"""

import asyncio
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from characters.parties.watching import STREAM_KEY, StreamRequest
from characters.storage.changes import ENDS

# Leaves a browser two of its six connections, however many windows it shows.
MOST_FOR_ONE_PERSON = 4
# Proxies close a silent connection, and static/js/live.js takes a long silence for a lost one.
BEAT_SECONDS = 15
# Makes one signal of a burst, and lets the reply to whoever acted go out before the others' polls come in.
GATHER_SECONDS = 0.1
# Then the page asks again. That covers an expired session, and frees the place of a phone that vanished.
LIFE_SECONDS = 600

HEADERS = [
    (b"content-type", b"text/event-stream"),
    (b"cache-control", b"no-store, no-transform"),
    (b"x-accel-buffering", b"no"),  # or nginx holds the events back
]


@dataclass(eq=False)
class Stream:
    woken: asyncio.Event = field(default_factory=asyncio.Event)
    ended: bool = False

    def end(self) -> None:
        self.ended = True
        self.woken.set()


class Streams:
    """An ASGI application around the site's. Other threads may call only `hear`, `deafen` and `is_empty`."""

    def __init__(self, site: Any, most: int) -> None:
        self.site, self.most = site, most
        self.loop = asyncio.get_running_loop()
        self.open: set[Stream] = set()
        self.by_topic: dict[str, set[Stream]] = defaultdict(set)
        self.asking: dict[object, set[str]] = {}  # for each request under way, the topics ended since it came
        self.deaf = False  # changes could go unheard, so pages had better poll

    def is_empty(self) -> bool:
        return not (self.open or self.asking)

    def hear(self, notices: list[str]) -> None:
        self._on_the_loop(self._pass_on, notices)

    def deafen(self, deaf: bool = True) -> None:
        self._on_the_loop(self._set_deaf, deaf)

    def _on_the_loop(self, work: Any, value: object) -> None:
        with suppress(RuntimeError):  # the server has just stopped
            self.loop.call_soon_threadsafe(work, value)

    def _set_deaf(self, deaf: bool) -> None:
        self.deaf = deaf
        for stream in self.open if deaf else ():
            stream.end()

    def _pass_on(self, notices: list[str]) -> None:
        for notice in notices:
            topic = notice.removeprefix(ENDS)
            for stream in self.by_topic.get(topic, ()):
                stream.ended |= topic != notice
                stream.woken.set()
            for ended in self.asking.values() if topic != notice else ():
                ended.add(topic)

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        if (b"accept", b"text/event-stream") not in scope["headers"] or scope["method"] != "GET":
            await self.site(scope, receive, send)
            return
        asked, reply = StreamRequest(), []

        async def hold(message: Any) -> None:
            reply.append(message)

        ended = self.asking[asked] = set()
        try:
            await self.site({**scope, STREAM_KEY: asked}, receive, hold)
        finally:
            del self.asking[asked]
        if asked.topics and self._has_room(asked.person):
            topics = {asked.person, *asked.topics}
            await self._stream(topics, receive, send, stale=not ended.isdisjoint(topics))
        else:
            for message in reply:
                await send(message)

    def _has_room(self, person: str) -> bool:
        own = len(self.by_topic.get(person, ()))
        return not self.deaf and len(self.open) < self.most and own < MOST_FOR_ONE_PERSON

    async def _stream(self, topics: set[str], receive: Any, send: Any, *, stale: bool) -> None:
        stream = Stream(ended=stale)
        self.open.add(stream)
        for topic in topics:
            self.by_topic[topic].add(stream)
        leaving = asyncio.create_task(_end_with_connection(stream, receive))
        expiry = self.loop.call_later(LIFE_SECONDS, stream.end)
        try:
            await send({"type": "http.response.start", "status": 200, "headers": HEADERS})
            word = b"open"
            while not stream.ended:
                await send({"type": "http.response.body", "body": b"data: %s\n\n" % word, "more_body": True})
                word = await _next_word(stream)
            await send({"type": "http.response.body"})
        finally:
            leaving.cancel()
            expiry.cancel()
            self.open.remove(stream)
            for topic in topics:
                self.by_topic[topic].remove(stream)
                if not self.by_topic[topic]:
                    del self.by_topic[topic]


async def _next_word(stream: Stream) -> bytes:
    with suppress(TimeoutError):
        await asyncio.wait_for(stream.woken.wait(), BEAT_SECONDS)
    if not stream.woken.is_set():
        return b"beat"
    if not stream.ended:
        await asyncio.sleep(GATHER_SECONDS)
    stream.woken.clear()
    return b"changed"


async def _end_with_connection(stream: Stream, receive: Any) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    stream.end()
