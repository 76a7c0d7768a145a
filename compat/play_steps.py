"""The released table of play steps: by key, a function of the Rulebook, sheet and form, and its panel."""

from collections.abc import Callable

from django.contrib.auth.models import AnonymousUser
from django.http import QueryDict

from characters.models import Character
from characters.rules.book.rulebook import Rulebook
from characters.rules.sheet import Sheet
from characters.sheet import steps
from compat.undoing_rest import undo_rest

Step = Callable[[Rulebook, Sheet, QueryDict], str]


def _as_released(step: steps.Step) -> Step:
    """No released step reads who takes it, or the saved character."""
    return lambda book, sheet, sent: step.run(
        steps.Attempt(book, sheet, sent, user=AnonymousUser(), character=Character())
    )


STEPS: dict[str, tuple[Step, str]] = {
    **{key: (_as_released(step), step.section) for key, step in steps.STEPS.items()},
    "undo-rest": (lambda book, sheet, sent: undo_rest(sheet, sent.get("key", "")), "combat"),
}
