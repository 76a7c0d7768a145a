"""The one way that a play step is taken or undone, from whichever page.

    take_step(user, character, STEPS["health"], QueryDict("change=damage&amount=5"), token=token)

The step runs on the latest saved state under the character's row lock, so two tabs never undo each other.
It writes a line in the log, with what it changed. The caller checks that the user may play this character.
"""

from dataclasses import asdict, dataclass
from datetime import timedelta

from django.db import transaction
from django.http import QueryDict
from django.utils import timezone

from characters.models import Character, PlayLine
from characters.rules.build import CharacterData
from characters.rules.compute import compute_sheet
from characters.rules.playing.play import PlayRefused
from characters.rules.playing.roller import Roller
from characters.rules.sheet import Sheet
from characters.sheet import undoing
from characters.sheet.changes import changes_between
from characters.sheet.play_values import differences, values_of
from characters.sheet.steps import Attempt, Step
from characters.storage import database
from characters.storage.party_rights import GAME_MASTER
from characters.storage.rulebook import current_rulebook
from inventory.services.keepers import Visitor
from inventory.web.once import NOT_ASKED

MOST_LINES = 200
MOST_SENT = 10_000  # characters; far more than any of the sheet's forms sends
DOUBLE_TAP = timedelta(seconds=2)


@dataclass(frozen=True, slots=True)
class Taken:
    line: PlayLine
    repeated: bool = False  # the line is an earlier request's, and nothing was done


def take_step(
    user: Visitor,
    character: Character,
    step: Step,
    sent: QueryDict,
    *,
    token: str | None = None,
    roller: Roller | None = None,
) -> Taken:
    """Raises PlayRefused, and then nothing is changed or logged."""
    book = current_rulebook()

    def edit(data: CharacterData) -> PlayLine:
        attempt, before = Attempt(book, compute_sheet(book, data), sent, roller or Roller()), values_of(data)
        attempt.loadout = data.loadout
        said = [step.run(attempt)]
        if changes := differences(before, values_of(data)):
            said += _consequences(attempt.sheet, compute_sheet(book, data))
        if attempt.overruled:
            said.append(f"Done anyway, despite “{attempt.overruled}”.")
        return character.log.create(
            token=token or "",
            step=step.key,
            who=character.name if user.pk == character.owner_id else GAME_MASTER,
            text=" ".join(said).strip(),
            dice=attempt.dice,
            changes=changes,
            overwrote=attempt.overwrote,
            **_for_real_dice(attempt),
        )

    with transaction.atomic():
        database.lock(character)
        if token and (earlier := _same_step(character, step, token)):
            return Taken(earlier, repeated=True)
        line = database.change(character, edit)
        character.log.filter(pk__lte=character.log.values("pk")[MOST_LINES : MOST_LINES + 1]).delete()
    return Taken(line)


def _for_real_dice(attempt: Attempt) -> dict[str, object]:
    """What it takes to do the step again."""
    asked = attempt.sent.copy()
    for name in (*NOT_ASKED, "token"):
        asked.pop(name, None)
    sent = asked.urlencode()
    if not attempt.roller.throws or len(sent) > MOST_SENT:
        return {}
    return {"sent": sent, "throws": [asdict(each) for each in attempt.roller.throws]}


def _same_step(character: Character, step: Step, token: str) -> PlayLine | None:
    if earlier := character.log.filter(token=token).first():
        return earlier
    # The reply to the first tap may already have given the second a token of its own.
    latest = character.log.first() if step.sweeping else None
    if latest and latest.step == step.key and not latest.undone and timezone.now() - latest.at < DOUBLE_TAP:
        return latest
    return None


def undo_step(character: Character, line_id: int) -> str:
    """Strikes the line out and says so. Raises PlayRefused where its changes cannot be put back."""
    book = current_rulebook()

    def edit(data: CharacterData) -> str:
        line = character.log.filter(pk=line_id).first()
        if line is None:
            raise PlayRefused(f"That step is not in the log, which keeps the latest {MOST_LINES}.")
        if line.undone:
            return f"That was already undone: {line}"
        before = compute_sheet(book, data)
        data.play = undoing.without(data, line, list(character.log.filter(pk__gt=line_id, undone=False)))
        after = compute_sheet(book, data)
        # A total that falls with the undo, as with an undone bonus to Charisma, is no reason to refuse.
        touched = {path[0] for path, _, _ in line.changes}
        if over := undoing.over_limits(after, touched) - undoing.over_limits(before, touched):
            raise PlayRefused(
                f"That cannot be undone: with later steps, the {min(over)} would pass the limit."
            )
        line.undone = True
        line.save(update_fields=["undone"])
        return " ".join([f"Undid “{line}”", *_consequences(before, after)])

    return database.change(character, edit)


def _consequences(before: Sheet, after: Sheet) -> list[str]:
    said = changes_between(before, after)
    if before.health.current != after.health.current:
        said.append(f"Now at {after.health.current} of {after.hp.total}.")
    return said + [f"{state.capitalize()}!" for state in after.states if state not in before.states]
