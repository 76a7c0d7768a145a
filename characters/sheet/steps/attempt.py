"""What a play step is, and what it works with."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, TypeVar

from django.forms import Form
from django.http import QueryDict

from characters.models import Character, PlayLine
from characters.rules.book.rulebook import Rulebook
from characters.rules.build import PlayState
from characters.rules.playing.gifts import Offer
from characters.rules.playing.gist import Gist
from characters.rules.playing.play import PlayRefused
from characters.rules.playing.roller import Roller
from characters.rules.sheet import Sheet
from characters.sheet import forms
from inventory.goods.gear import Loadout
from inventory.services.keepers import Visitor
from inventory.services.pack import Pack

T = TypeVar("T")
# Takes a step without a sheet, and says what the step would. It may change only tallies (see `Gist`).
# Where that is not enough, it changes nothing and returns None.
ShortCut = Callable[[Rulebook, Gist, PlayState], str | None]


class Question(PlayRefused):
    """The step waits for a choice."""

    def __init__(self, message: str, choices: dict[str, str]) -> None:
        """`choices` are the ways to go on: the field to send, and its button's words."""
        super().__init__(message)
        self.choices = choices


class Forbidden(Question):
    """The character's state forbids it, and the table may overrule that."""

    def __init__(self, message: str, choices: dict[str, str] | None = None) -> None:
        super().__init__(message, {**(choices or {}), "anyway": "Do it anyway"})


@dataclass(slots=True)
class Attempt:
    """What a step works with. It changes `sheet.play`, and notes the rest here for its line in the log."""

    book: Rulebook
    sheet: Sheet
    sent: QueryDict
    roller: Roller = field(default_factory=Roller)  # throws every die, so that real dice can replace any
    dice: list[str] = field(default_factory=list)  # the rolls as the log shows them
    overwrote: tuple[str, ...] = ()
    overruled: str = ""  # what forbade it
    loadout: Loadout = field(default_factory=Loadout)  # to read, not to change
    _: KW_ONLY
    user: Visitor
    character: Character
    pack: Pack | None = None  # locked, for a step that uses it
    offer: Offer | None = None  # what it leaves to be done with one more tap
    follows: PlayLine | None = None  # undoing that line undoes this step too
    sends: bool = False  # it leaves a SentEffect
    once_logged: list[Callable[[PlayLine], None]] = field(default_factory=list)

    def check(self, verb: str, reason: str | None, choices: dict[str, str] | None = None) -> None:
        if reason and "anyway" not in self.sent:
            raise Forbidden(f"Cannot {verb}: {reason}.", choices)
        self.overruled = self.overruled or reason or ""

    def check_can_act(self) -> None:
        self.check("do that", self.sheet.forbidden.get("act"))

    def choose(self, question: str, choices: Mapping[str, tuple[str, T]]) -> T:
        """`choices` holds a button's words and its value, by field. It asks if there are several."""
        for name, (_, value) in choices.items():
            if len(choices) == 1 or name in self.sent:
                return value
        raise Question(question, {name: words for name, (words, _) in choices.items()})

    def key(self) -> str:
        """What the pressed button names."""
        return str(valid(forms.KeyForm(self.sent))["key"])


@dataclass(frozen=True, slots=True)
class Step:
    key: str  # the last part of its address
    run: Callable[[Attempt], str]  # says what it did, or raises PlayRefused
    section: str  # the panel that a page without JavaScript returns to
    sweeping: bool = False  # changes so much that its message offers Undo, and a double tap counts as one
    uses_pack: bool = False  # it may change `attempt.pack`, and then the ledger tells of it too
    for_minions: bool = False  # its companions and summons take it too, as time passes for them all
    overwrites: tuple[str, ...] = ()  # the fields that it always sets, whatever they held
    short_cut: Callable[[QueryDict], ShortCut] | None = None  # for a step that a whole party takes at once


def valid(form: Form) -> dict[str, Any]:
    if not form.is_valid():
        raise PlayRefused(" ".join(str(error) for errors in form.errors.values() for error in errors))
    return form.cleaned_data
