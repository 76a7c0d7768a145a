"""The one way that a play step is taken or undone, from whichever page.

    take_step(user, character, STEPS["health"], QueryDict("change=damage&amount=5"), token=token)

The step runs on the latest saved state under the character's row lock, so two tabs never undo each other.
It writes a line in the log, with what it changed. The caller checks that the user may play this character.
`take_steps` and `undo_steps` do the same for many characters, in as many queries as for one.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import cache
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import CharField, IntegerField, OuterRef, Subquery, UUIDField
from django.http import QueryDict
from django.utils import timezone

from characters.models import Character, PlayLine
from characters.rules.book.rulebook import Rulebook
from characters.rules.build import PlayState
from characters.rules.personal.overlay import book_for
from characters.rules.playing.gist import only_tallies_differ
from characters.rules.playing.play import PlayRefused
from characters.rules.playing.roller import Roller
from characters.sheet import pack_steps, undoing
from characters.sheet.stepping import Asked, Stepped, Stepper, consequences
from characters.sheet.steps import STEPS, Step
from characters.storage import database, minions, versions
from characters.storage.changes import character_changed
from characters.storage.recent_sheets import Replays, sheet_to_play
from characters.storage.rulebook import current_rulebook
from inventory.goods.gear import Loadout
from inventory.models.prepared import Among, Given, Prepared
from inventory.models.together import save_together
from inventory.services.keepers import Visitor
from inventory.services.pack import Pack

MOST_LINES = 200
DOUBLE_TAP = timedelta(seconds=2)

_LOG = PlayLine.objects.filter(character=Given("pk", UUIDField()))
_WITH_TOKEN = Prepared(_LOG.filter(token=Given("token", CharField()))[:1])
_LOGS = PlayLine.objects.filter(character__in=Among("pks", UUIDField()))
_SINCE = Prepared(_LOGS.filter(pk__gte=Given("first", IntegerField())))

# Hears of each character that cannot do what many are to. If it raises, nothing is done for any of them.
Refused = Callable[[Character, PlayRefused], None]


@dataclass(frozen=True, slots=True)
class Taken:
    line: PlayLine
    repeated: bool = False  # the line is an earlier request's, and nothing was done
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
    stepper, taken = Stepper(current_rulebook(), user, step), []

    @transaction.atomic
    def take(pack: Pack | None) -> PlayLine | None:
        database.open_all([character])
        if token and (earlier := _same_step(character, step, token)):
            taken.append(Taken(earlier, repeated=True))
            return None
        taken.extend(_take(stepper, [Asked(character, sent, follows, token, roller, pack)], _raise))
        return taken[0].line

    if step.uses_pack:
        pack_steps.with_pack(user, character, sent, take)
    else:
        take(None)
    if taken[0].sends:
        _deliver(user, taken[0].line)
    return taken[0]


@transaction.atomic
def take_steps(
    user: Visitor, step: Step, sent: Mapping[Character, QueryDict], refused: Refused
) -> list[PlayLine]:
    """For a step that writes nothing but the play state. Returns the lines of those who took it, in order."""
    database.open_all(list(sent))
    asked = [Asked(character, form) for character, form in sent.items()]
    return [each.line for each in _take(Stepper(current_rulebook(), user, step), asked, refused)]


def _raise(character: Character, refusal: PlayRefused) -> None:
    raise refusal


@contextmanager
def _telling(refused: Refused, character: Character) -> Iterator[None]:
    try:
        yield
    except PlayRefused as refusal:
        refused(character, refusal)


def _take(stepper: Stepper, all_asked: Sequence[Asked], refused: Refused) -> list[Taken]:
    """Their characters have been opened."""
    characters = [asked.character for asked in all_asked]
    gists = versions.known_gists(stepper.site, characters) if stepper.step.short_cut else {}
    done: dict[Character, Stepped] = {}
    need_sheets = []
    for asked in all_asked:
        with _telling(refused, asked.character):
            if (gist := gists.get(asked.character.pk)) and (stepped := stepper.without_sheet(asked, gist)):
                done[asked.character] = stepped
            else:
                need_sheets.append(asked)
    for asked, data in zip(
        need_sheets, database.data_of_all([each.character for each in need_sheets]), strict=True
    ):
        with _telling(refused, asked.character):
            done[asked.character] = stepper.on_sheet(asked, data)
    in_order = [done[character] for character in characters if character in done]
    PlayLine.objects.bulk_create(each.line for each in in_order)
    for each in in_order:
        each.once_logged()
    _save(stepper.site, in_order)
    _forget_old_lines(list(done))
    if stepper.step.for_minions:
        _take_for_minions(stepper, [each for each in all_asked if each.character in done], done)
    return [Taken(each.line, sends=bool(each.attempt and each.attempt.sends)) for each in in_order]


def _take_for_minions(stepper: Stepper, masters: Sequence[Asked], done: Mapping[Character, Stepped]) -> None:
    # In a fight, `only` counts down some of one combatant's effects.
    sent = {each.character: each.sent for each in masters if "only" not in each.sent}
    if present := minions.present(*sent):
        asked = [Asked(each, sent[each.master], done[each.master].line) for each in present if each.master]
        database.open_all(present)
        _take(stepper, asked, lambda minion, refusal: None)  # the dead do not rest


def _save(site: Rulebook, done: Sequence[Stepped]) -> None:
    plain = [(versions.source_of(each.character), each) for each in done if not each.sheet]
    database.save_plays([(each.character, each.data.play) for _, each in plain])
    for before, each in plain:
        versions.hand_over_play(site, before, each.character, each.data.play)
    database.save_all([(each.character, each.data) for each in done if each.sheet])
    for each in done:
        if each.sheet:
            versions.hand_over(site, each.character, each.data, each.sheet)


@cache
def _newest_too_old(most: int) -> Prepared[Any]:
    """Of each character, the first line past the most that its log keeps, or None."""
    line = PlayLine.objects.filter(character=OuterRef("pk")).values("pk")[most : most + 1]
    characters = Character.objects.filter(pk__in=Among("pks", UUIDField()))
    return Prepared(characters.annotate(line=Subquery(line)).values_list("line", flat=True))


def _forget_old_lines(characters: Sequence[Character]) -> None:
    ids = [each.pk for each in characters]
    while too_old := [pk for pk in _newest_too_old(MOST_LINES).all(pks=ids) if pk]:
        PlayLine.objects.filter(pk__in=too_old).only("pk").delete()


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


@transaction.atomic
def undo_steps(lines: Sequence[PlayLine], refused: Refused) -> None:
    """For lines of `take_steps`, all or none. So `refused` must raise."""
    database.open_all([line.character for line in lines])
    followed = PlayLine.objects.filter(follows__in=lines, undone=False).values_list("follows", flat=True)
    followed_ids = set(followed)
    for line in lines:
        if line.pk in followed_ids:
            with _telling(refused, line.character):
                undo_followers(line.character, line)
    if followed_ids:
        database.open_all([line.character for line in lines])  # which that may have saved
    _undo_plays({line.character: line.pk for line in lines}, refused)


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


@transaction.atomic
def undo_play(character: Character, line_id: int) -> str:
    """Puts back the play state alone."""
    database.open_all([character])
    return _undo_plays({character: line_id}, _raise)[character]


def _line_and_later(log: Sequence[PlayLine], line_id: int) -> tuple[PlayLine, list[PlayLine]]:
    for line in log:
        if line.pk == line_id:
            return line, [each for each in log if each.pk > line_id and not each.undone]
    raise PlayRefused(f"That step is not in the log, which keeps the latest {MOST_LINES}.")


def _undo_plays(line_ids: Mapping[Character, int], refused: Refused) -> dict[Character, str]:
    """The characters have been opened. Returns what to say for each."""
    site, said, done, recounted = current_rulebook(), {}, [], []
    logs = defaultdict(list)
    for each in _SINCE.all(pks=[each.pk for each in line_ids], first=min(line_ids.values(), default=0)):
        logs[each.character_id].append(each)
    need_sheets: list[tuple[Character, PlayLine, PlayState]] = []
    for character, line_id in line_ids.items():
        with _telling(refused, character):
            line, later = _line_and_later(logs[character.pk], line_id)
            said[character] = f"That was already undone: {line}" if line.undone else f"Undid “{line}”"
            if line.undone:
                continue
            recounted += undoing.forget_countdowns(line, later)
            data = database.data_of(character, Loadout())
            play = undoing.without(data, line, later)
            # Other tallies have limits, which only a sheet knows.
            only_time = all(path[0] == "timers" for path, _, _ in line.changes)
            if only_time and only_tallies_differ(data.play, play):
                character.looks_the_same = True
                done.append(Stepped(character, replace(data, play=play), line))
            else:
                need_sheets.append((character, line, play))
    all_data = database.data_of_all([character for character, _, _ in need_sheets])
    for (character, line, play), data in zip(need_sheets, all_data, strict=True):
        with _telling(refused, character):
            book, replays = book_for(site, data), Replays()
            before = sheet_to_play(book, data, replays)
            data.play = play
            after = sheet_to_play(book, data, replays)
            undoing.check_limits(line, before, after)
            said[character] = " ".join([said[character], *consequences(before, after)])
            done.append(Stepped(character, data, line, after))
    save_together(recounted, ["changes"])
    PlayLine.objects.filter(pk__in=[each.line.pk for each in done]).update(undone=True)
    _save(site, done)
    return said
