"""What no field should be given, and the requests that give it to each field in turn."""

import re
from dataclasses import replace

from django.urls import NoReverseMatch, reverse

from rpgsite.tests.sitewide.calls import Call, is_html, request, undone
from rpgsite.tests.sitewide.crawl import kind_of, view_of
from rpgsite.tests.sitewide.html import MARK, mishandled_mark

MARKUP = f"{MARK}\u202eשלום{{%\\"
NUL = "a\0b"
PAST_64_BITS = str(2**63)
LONG = "9" * 12_000  # also more digits than Python will read
NUMBERS = [PAST_64_BITS, "-1", "²"]
BAD = [MARKUP, NUL, LONG, *NUMBERS, None]  # None leaves the field out


def spoiled(field, value):
    """A value of several words keeps its form, and gets a bad number where it had a good one."""
    if value and value.lstrip("-").isdigit() and re.search(r"[ :]\d+\b", field.value or ""):
        value = re.sub(r"(?<=[ :])\d+\b", value, field.value)
    return replace(field, value=value)


def each_field_in_turn(calls, values, wanted=lambda call, field: True):
    """The rest of the form stays good, so that the bad value gets far. Every other request is by HTMX."""
    tried = set()
    for call in calls:
        for part in ("query", "body"):
            fields = getattr(call, part)
            for place, field in enumerate(fields):
                verb = re.match("[a-z]*", field.value or "")[0] if field.kind == "button" else ""
                # One function reads the token of every action.
                key = "token" if field.name == "token" else (view_of(call), part, kind_of(field.name), verb)
                if key in tried or not wanted(call, field):
                    continue
                tried.add(key)
                # Where a word is wanted, LONG is number enough.
                is_a_word = re.fullmatch(r"\D+", field.value or "")
                for turn, value in enumerate(values, len(tried)):
                    if is_a_word and value in NUMBERS:
                        continue
                    changed = (*fields[:place], spoiled(field, value), *fields[place + 1 :])
                    yield call.but(htmx=bool(turn % 2), **{part: changed})


def all_fields_at_once(call, value_for):
    """For a Django form, which cleans every field whatever the others hold."""
    return call.but(body=tuple(replace(field, value=value_for(field)) for field in call.body))


def each_part_of_the_path(calls, values):
    tried = set()
    for call in calls:
        for part in call.match.kwargs:
            if (key := (view_of(call), part)) in tried:
                continue
            tried.add(key)
            for value in filter(None, values):
                try:
                    path = reverse(call.route, kwargs=call.match.kwargs | {part: value})
                except NoReverseMatch:
                    continue  # the route's pattern keeps it out
                yield call.but(path=Call.to("", path).path)


def _fault(reply):
    if reply.status_code >= 500:
        return f"Status {reply.status_code}"
    if is_html(reply) and (where := mishandled_mark(reply.text)):
        return f"Text came back as markup in {where!r}"
    return ""


def faults(scene, calls):
    """One line for each request that crashes, or whose text does not come back as text."""
    found = []
    for call in calls:
        client = scene.clients[call.visitor]
        # The page after a redirect shows the message, and whatever was saved.
        marked = any("x-bad" in (field.value or "") for field in call.body)
        try:
            with undone(client) as written:
                # Redrawing every panel after each refusal would take most of the time.
                brief = call.htmx and call.method == "POST" and not marked
                reply = request(client, call, **({"HTTP_X_PANELS": "none"} if brief else {}))
                if brief and written and reply.status_code == 200:
                    reply = client.get(call.page)
                if reply.status_code == 302 and (marked or written) and reply.url.startswith("/"):
                    reply = client.get(reply.url)
                fault = _fault(reply)
        except Exception as error:
            fault = repr(error)[:200]
        if fault:
            found.append(f"{fault}\n    {call}")
    return found
