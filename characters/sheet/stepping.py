"""Runs a step on a character that `play_log` has locked, and writes the line that it will save."""

from dataclasses import asdict, dataclass

from django.http import QueryDict

from characters.models import Character, PlayLine
from characters.rules.book.rulebook import Rulebook
from characters.rules.build import CharacterData
from characters.rules.personal.overlay import book_for
from characters.rules.playing import wounds
from characters.rules.playing.gist import Gist
from characters.rules.playing.looks import look_of
from characters.rules.playing.roller import Roller
from characters.rules.sheet import Sheet
from characters.sheet.changes import changes_between
from characters.sheet.play_values import differences, values_of
from characters.sheet.steps import Attempt, Step, aiming
from characters.sheet.steps.attempt import ShortCut
from characters.storage import database
from characters.storage.party_rights import GAME_MASTER
from characters.storage.recent_sheets import Replays, sheet_to_play
from inventory.goods.gear import Loadout
from inventory.services.keepers import Visitor
from inventory.services.pack import Pack
from inventory.web.once import NOT_ASKED

MOST_SENT = 10_000  # characters; far more than any of the sheet's forms sends


@dataclass(slots=True)
class Asked:
    """A step that one character is to take."""

    character: Character
    sent: QueryDict
    follows: PlayLine | None = None
    token: str | None = None
    roller: Roller | None = None
    pack: Pack | None = None


@dataclass(slots=True)
class Stepped:
    character: Character
    data: CharacterData  # as the step left it. Without a sheet, its loadout is empty
    line: PlayLine
    sheet: Sheet | None = None
    attempt: Attempt | None = None

    def once_logged(self) -> None:
        if self.attempt:
            for finish in self.attempt.once_logged:
                finish(self.line)
            aiming.leave_offer(self.attempt, self.line)


class Stepper:
    """One user's step, for one character or several. Where it raises PlayRefused, nothing is to be saved."""

    def __init__(self, site: Rulebook, user: Visitor, step: Step) -> None:
        self.site, self.user, self.step = site, user, step
        self._short_cuts: dict[str, ShortCut] = {}  # so that a form is checked once for all who send it

    def without_sheet(self, asked: Asked, gist: Gist) -> Stepped | None:
        """None if it takes a sheet after all."""
        assert self.step.short_cut
        if (sent := asked.sent.urlencode()) not in self._short_cuts:
            self._short_cuts[sent] = self.step.short_cut(asked.sent)
        data = database.data_of(asked.character, Loadout())
        before = values_of(data)
        if (text := self._short_cuts[sent](book_for(self.site, data), gist, data.play)) is None:
            return None
        asked.character.looks_the_same = True
        changes, overwrote = differences(before, values_of(data)), self.step.overwrites
        line = self._line(asked, text=text, changes=changes, overwrote=overwrote, follows=asked.follows)
        return Stepped(asked.character, data, line)

    def on_sheet(self, asked: Asked, data: CharacterData) -> Stepped:
        book, character = book_for(self.site, data), asked.character
        replays: Replays = {}
        sheet, before = sheet_to_play(book, data, replays), values_of(data)
        looked, roller = look_of(sheet), asked.roller or Roller()
        attempt = Attempt(
            book, sheet, asked.sent, roller, user=self.user, character=character, pack=asked.pack
        )
        attempt.loadout, attempt.follows, attempt.overwrote = (
            data.loadout,
            asked.follows,
            self.step.overwrites,
        )
        said, after = [self.step.run(attempt)], sheet
        if changes := differences(before, values_of(data)):
            after = sheet_to_play(book, data, replays)
            if wounds.follow_hit_points(sheet, after):
                changes, after = differences(before, values_of(data)), sheet_to_play(book, data, replays)
            said += consequences(attempt.sheet, after)
        if attempt.overruled:
            said.append(f"Done anyway, despite “{attempt.overruled}”.")
        line = self._line(
            asked,
            text=" ".join(said).strip(),
            dice=attempt.dice,
            changes=changes,
            overwrote=attempt.overwrote,
            offer=asdict(attempt.offer) if attempt.offer else None,
            follows=attempt.follows,
            **_for_real_dice(attempt),
        )
        character.looks_the_same = look_of(after) == looked
        return Stepped(character, data, line, after, attempt)

    def _line(self, asked: Asked, **columns: object) -> PlayLine:
        character = asked.character
        who = character.name if self.user.pk == character.owner_id else GAME_MASTER
        return PlayLine(character=character, token=asked.token or "", step=self.step.key, who=who, **columns)


def _for_real_dice(attempt: Attempt) -> dict[str, object]:
    """What it takes to do the step again."""
    asked = attempt.sent.copy()
    for name in (*NOT_ASKED, "token"):
        asked.pop(name, None)
    sent = asked.urlencode()
    if not attempt.roller.throws or len(sent) > MOST_SENT:
        return {}
    return {"sent": sent, "throws": [asdict(each) for each in attempt.roller.throws]}


def consequences(before: Sheet, after: Sheet) -> list[str]:
    said = changes_between(before, after)
    if before.health.current != after.health.current:
        said.append(f"Now at {after.health.current} of {after.hp.total}.")
    return said + [f"{state.capitalize()}!" for state in after.states if state not in before.states]
