"""Takes a logged step again, with numbers from real dice in place of some of its rolls."""

import re

from django.db import transaction
from django.http import QueryDict

from characters.models import Character, PlayLine
from characters.rules.playing.play import PlayRefused
from characters.rules.playing.roller import Roller, Throw
from characters.sheet import steps
from characters.sheet.play_log import Taken, take_step, undo_step
from characters.storage import database
from inventory.services.keepers import Visitor
from inventory.web.request_values import number

_NUMBERS = re.compile(r"\d{1,6}(?:[\s,+]+\d{1,6})*")


def redo_step(user: Visitor, character: Character, sent: QueryDict, *, token: str | None = None) -> Taken:
    """`sent` has the line's id as `key`, and `die-0`, `die-1`… for its throws. The untyped ones stand."""
    with transaction.atomic():
        database.lock_pack(character)
        database.lock(character)
        if token and (earlier := character.log.filter(token=token).first()):
            return Taken(earlier, repeated=True)
        line = character.log.filter(pk=number(sent.get("key")), undone=False).first()
        step = {**steps.STEPS, steps.ROLL.key: steps.ROLL}.get(line.step) if line and line.throws else None
        if line is None or step is None:
            raise PlayRefused("That roll has been undone or replaced. Use the latest one in the log.")
        roller = _roller(line, sent)
        undo_step(character, line.pk)
        return take_step(user, character, step, QueryDict(line.sent), token=token, roller=roller)


def _roller(line: PlayLine, sent: QueryDict) -> Roller:
    throws = [Throw(**{**each, "faces": tuple(each["faces"])}) for each in line.throws]
    texts = ((throw, sent.get(f"die-{at}", "").strip()) for at, throw in enumerate(throws))
    typed = {throw.key: _total(throw, text) for throw, text in texts if text}
    if not typed:
        raise PlayRefused("Type what your dice show beside at least one roll.")
    return Roller(typed=typed, kept=throws)


def _total(throw: Throw, text: str) -> int:
    """From the sum, or from every face."""
    faces = [int(each) for each in re.findall(r"\d+", text)] if _NUMBERS.fullmatch(text) else []
    if text == "00" and throw.sides == 100:  # as percentile dice show it
        return 100
    if len(faces) == 1 or (len(faces) == throw.count and all(1 <= face <= throw.sides for face in faces)):
        return sum(faces)
    raise PlayRefused(f"{throw.label}: type the sum of {throw.dice}, or each die, without the bonus.")
