"""The one way that a play step is taken or undone, from whichever page.

    take_step(user, character, STEPS["health"], QueryDict("change=damage&amount=5"), token=token)

The step runs on the latest saved state under the character's row lock, so two tabs never undo each other.
It writes a line in the log, with what it changed. The caller checks that the user may play this character.
"""

from contextlib import suppress
from dataclasses import asdict, dataclass
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import CharField, UUIDField
from django.http import QueryDict
from django.utils import timezone

from characters.models import Character, PlayLine
from characters.rules.build import CharacterData
from characters.rules.compute import compute_sheet
from characters.rules.personal.overlay import book_for
from characters.rules.playing import wounds
from characters.rules.playing.looks import look_of
from characters.rules.playing.play import PlayRefused
from characters.rules.playing.roller import Roller
from characters.rules.sheet import Sheet
from characters.sheet import pack_steps, undoing
from characters.sheet.changes import changes_between
from characters.sheet.play_values import differences, values_of
from characters.sheet.steps import STEPS, Attempt, Step, aiming
from characters.storage import database, minions
from characters.storage.changes import character_changed
from characters.storage.party_rights import GAME_MASTER
from characters.storage.recent_sheets import Replays, sheet_to_play
from characters.storage.rulebook import current_rulebook
from characters.storage.versions import hand_over
from inventory.models.prepared import Given, Prepared
from inventory.services.keepers import Visitor
from inventory.services.pack import Pack
from inventory.web.once import NOT_ASKED

MOST_LINES = 200
MOST_SENT = 10_000  # characters; far more than any of the sheet's forms sends
DOUBLE_TAP = timedelta(seconds=2)

_LOG = PlayLine.objects.filter(character=Given("pk", UUIDField()))
_WITH_TOKEN = Prepared(_LOG.filter(token=Given("token", CharField()))[:1])
_LINE_IDS = Prepared(_LOG.values_list("pk", flat=True))


@dataclass(frozen=True, slots=True)
class Taken:
    line: PlayLine
    repeated: bool = False  # the line is an earlier request's, and nothing was done
    sheet: Sheet | None = None  # as the step left it, but with the gear that it began with
    sends: bool = False  # something may be on its way to another sheet


def take_step(
    user: Visitor,
    character: Character,
    step: Step,
    sent: QueryDict,
    *,
    token: str | None = None,
    roller: Roller | None = None,
    follows: PlayLine | None = None,
) -> Taken:
    """Raises PlayRefused, and then nothing is changed or logged."""
    site = current_rulebook()
    taken: list[Taken] = []
    replays: Replays = {}

    def edit(data: CharacterData, pack: Pack | None) -> tuple[Taken, CharacterData]:
        book = book_for(site, data)
        sheet, before = sheet_to_play(book, data, replays), values_of(data)
        looked = look_of(sheet)
        attempt = Attempt(book, sheet, sent, roller or Roller(), user=user, character=character, pack=pack)
        attempt.loadout, attempt.follows = data.loadout, follows
        said, after = [step.run(attempt)], sheet
        if changes := differences(before, values_of(data)):
            after = sheet_to_play(book, data, replays)
            if wounds.follow_hit_points(sheet, after):
                changes, after = differences(before, values_of(data)), sheet_to_play(book, data, replays)
            said += _consequences(attempt.sheet, after)
        if attempt.overruled:
            said.append(f"Done anyway, despite “{attempt.overruled}”.")
        line = character.log.create(
            token=token or "",
            step=step.key,
            who=character.name if user.pk == character.owner_id else GAME_MASTER,
            text=" ".join(said).strip(),
            dice=attempt.dice,
            changes=changes,
            overwrote=attempt.overwrote,
            offer=asdict(attempt.offer) if attempt.offer else None,
            follows=attempt.follows,
            **_for_real_dice(attempt),
        )
        for finish in attempt.once_logged:
            finish(line)
        aiming.leave_offer(attempt, line)
        character.looks_the_same = look_of(after) == looked
        return Taken(line, sheet=after, sends=attempt.sends), data

    @transaction.atomic
    def take(pack: Pack | None) -> PlayLine | None:
        if token:
            database.lock(character)
            if earlier := _same_step(character, step, token):
                taken.append(Taken(earlier, repeated=True))
                return None
        done, data = database.change(character, lambda data: edit(data, pack))
        taken.append(done)
        assert done.sheet
        hand_over(site, character, data, done.sheet)
        for newest_too_old in _LINE_IDS.all(pk=character.pk)[MOST_LINES : MOST_LINES + 1]:
            character.log.filter(pk__lte=newest_too_old).delete()
        return taken[0].line

    if step.uses_pack:
        pack_steps.with_pack(user, character, sent, take)
    else:
        take(None)
    if taken[0].sends:
        _deliver(user, taken[0].line)
    # In a fight, `only` counts down some of one combatant's effects.
    if step.for_minions and not taken[0].repeated and "only" not in sent:
        for minion in minions.present(character):
            with suppress(PlayRefused):  # the dead do not rest
                take_step(user, minion, step, sent, follows=taken[0].line)
    return taken[0]


def _deliver(user: Visitor, line: PlayLine) -> None:
    """After the sender's lock is let go, so that two who heal each other never wait for each other."""
    for sent in line.sent_effects.select_related("to__owner", "line__character__membership__party"):
        if not sent.at_once:
            _wake(sent.to_id)
            continue
        member = getattr(sent.line.character, "membership", None)
        by_game_master = member and user.pk == member.party.game_master_id
        with suppress(PlayRefused):  # its owner was quicker
            take_step(
                user if by_game_master else sent.to.owner,
                sent.to,
                STEPS["accept"],
                QueryDict(f"key={sent.pk}"),
            )


def _wake(character_id: UUID) -> None:
    """Has an open sheet draw itself again."""
    Character.objects.filter(pk=character_id).update(updated_at=timezone.now())
    character_changed(character_id)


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
    if earlier := _WITH_TOKEN.first(pk=character.pk, token=token):
        return earlier
    # The reply to the first tap may already have given the second a token of its own.
    latest = character.log.first() if step.sweeping else None
    if latest and latest.step == step.key and not latest.undone and timezone.now() - latest.at < DOUBLE_TAP:
        return latest
    return None


@transaction.atomic
def undo_step(character: Character, line_id: int) -> str:
    """Strikes the line out and says so. Raises PlayRefused where its changes cannot be put back."""
    line = character.log.filter(pk=line_id, undone=False).first()
    if line and line.final:
        raise PlayRefused("That cannot be undone: you have seen what the item is.")
    if line:
        undo_followers(character, line)
    if line and line.in_ledger:
        pack_steps.undo_in_ledger(character, line)
        return f"Undid “{line}”"
    return undo_play(character, line_id)


def undo_followers(character: Character, line: PlayLine) -> None:
    """Takes back what was given or paid on the strength of it, on any sheet."""
    followers = list(line.followers.filter(undone=False).select_related("character"))
    if any(later.character.master_id == character.pk for later in followers):
        # A master is locked before its minions, as when the step was taken.
        if any(each.in_ledger for each in (line, *followers)):
            database.lock_pack(character)
        database.lock(character)
    for later in followers:
        try:
            undo_step(character if later.character_id == character.pk else later.character, later.pk)
        except PlayRefused as refusal:
            raise PlayRefused(f"On the sheet of {later.character.name}: {refusal}") from refusal
    for sent in line.sent_effects.all():
        _wake(sent.to_id)


def undo_play(character: Character, line_id: int) -> str:
    """Puts back the play state alone."""
    site = current_rulebook()

    def edit(data: CharacterData) -> str:
        line = character.log.filter(pk=line_id).first()
        if line is None:
            raise PlayRefused(f"That step is not in the log, which keeps the latest {MOST_LINES}.")
        if line.undone:
            return f"That was already undone: {line}"
        before = compute_sheet(site, data)
        later = list(character.log.filter(pk__gt=line_id, undone=False))
        time_steps = undoing.forget_countdowns(line, later)
        data.play = undoing.without(data, line, later)
        after = compute_sheet(site, data)
        # A total that falls with the undo, as with an undone bonus to Charisma, is no reason to refuse.
        touched = {path[0] for path, _, _ in line.changes}
        if over := undoing.over_limits(after, touched) - undoing.over_limits(before, touched):
            raise PlayRefused(
                f"That cannot be undone: with later steps, the {min(over)} would pass the limit."
            )
        PlayLine.objects.bulk_update(time_steps, ["changes"])
        line.undone = True
        line.save(update_fields=["undone"])
        return " ".join([f"Undid “{line}”", *_consequences(before, after)])

    return database.change(character, edit)


def _consequences(before: Sheet, after: Sheet) -> list[str]:
    said = changes_between(before, after)
    if before.health.current != after.health.current:
        said.append(f"Now at {after.health.current} of {after.hp.total}.")
    return said + [f"{state.capitalize()}!" for state in after.states if state not in before.states]
