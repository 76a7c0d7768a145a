"""The one way that a fight changes. A move acts once, writes a line in the fight's log, and can be undone.

    def flee(move: Move) -> None:
        row = move.row(move.sent.get("key"))
        row.combatant.out = True
        move.say(f"{row.name} flees.")  # to the game master
        move.tell(row, "flees.")  # to the players, unless it is hidden

    make_move(user, party, flee, sent, token=token)

It changes the fight and its combatants in memory, and sheets through `move.play`. What differs afterwards is
saved and remembered, so a new move needs no undo code.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import CharField, F, IntegerField, Model, UUIDField
from django.http import QueryDict

from characters.fights.public import as_players_see
from characters.fights.rows import Row, in_order, read_rows
from characters.fights.summaries import Summary, summaries
from characters.models import Blow, Character, Combatant, Fight, FightLine, Party, PlayLine
from characters.parties.access import members_of
from characters.rules.book.rulebook import Rulebook
from characters.rules.playing.play import PlayRefused
from characters.rules.playing.roller import Roller
from characters.sheet.play_log import take_step, undo_step
from characters.sheet.steps import Question, Step
from characters.storage import changes, database
from characters.storage.fights import delete_foes, latest_fight, member_combatant
from characters.storage.party_rights import GAME_MASTER
from characters.storage.rulebook import current_rulebook
from characters.storage.versions import Source, source_of
from inventory.models import Deed, Inventory
from inventory.models.prepared import Given, Prepared
from inventory.services.action import act
from inventory.services.keepers import Visitor
from inventory.services.refusals import Refusal
from inventory.services.undo import undoing

MOST_LINES = 2000  # of one fight
MOST_FIGHTS = 50  # in a party's history
NO_FIGHT = "No fight is going on."
_FIGHT_FIELDS = ("round", "turns", "acting", "count", "tiebreak", "opened", "title", "ended")
_COMBATANT_FIELDS = (
    "name", "shown_as", "hidden", "out", "initiative", "tiebreak", "surprised", "last_round", "waiting",
    "clocks", "numbers",
)  # fmt: skip
_STASH_LOCKED = Prepared(
    Inventory.objects.select_for_update(no_key=True).filter(party=Given("party", UUIDField())).values("pk")
)
_LINE_WITH_TOKEN = Prepared(
    FightLine.objects.filter(fight=Given("fight", IntegerField()), token=Given("token", CharField()))[:1]
)


@dataclass
class Move:
    user: Visitor
    book: Rulebook
    fight: Fight
    rows: list[Row]
    sent: QueryDict
    roller: Roller
    who: str = GAME_MASTER
    said: list[str] = field(default_factory=list)
    told: list[str] = field(default_factory=list)
    played: dict[str, tuple[Summary, Source]] = field(default_factory=dict)  # by row, as its steps left it
    blows: list[Blow] | None = None  # that were waiting, once they have been read
    # What an undo has to take back, besides the fields that changed:
    steps: list[int] = field(default_factory=list)
    deeds: list[int] = field(default_factory=list)
    added: list[Combatant] = field(default_factory=list)
    rolled: list[Blow] = field(default_factory=list)  # by bare lines
    settled: list[Blow] = field(default_factory=list)

    def row(self, key: object) -> Row:
        if row := next((each for each in self.rows if each.id == str(key)), None):
            return row
        raise PlayRefused("That one is not in the fight any more.")

    @property
    def acting(self) -> Row | None:
        return next((each for each in self.rows if each.combatant.pk == self.fight.acting), None)

    def latest(self, row: Row) -> Summary:
        """With what this move has done to it so far."""
        if row.is_bare:
            return row.line.summary(self.book)
        return self.played[row.id][0] if row.id in self.played else row.summary

    def catch_up(self) -> None:
        """Brings the rows and their order up to what this move has done so far."""
        for row in self.rows:
            if row.id in self.played:
                row.summary, row.version = self.played[row.id]
            elif row.is_bare:
                row.summary = row.line.summary(self.book)
        self.rows = in_order(self.rows)

    def say(self, *rows: str) -> None:
        self.said += filter(None, rows)

    def tell(self, row: Row, what: str) -> None:
        """Until the fight starts, the players know of nobody but the party."""
        if not row.combatant.hidden and (self.fight.started or row.is_member):
            self.told.append(f"{row.shown_as} {what}")

    def play(
        self, row: Row, step: Step, sent: QueryDict | None = None, roller: Roller | None = None
    ) -> PlayLine:
        """Takes a step on the row's sheet."""
        _lock_master_of(row.character)
        try:
            taken = take_step(self.user, row.character, step, sent or QueryDict(), roller=roller)
        except Question:
            raise
        except PlayRefused as refusal:
            raise PlayRefused(f"{row.name}: {refusal}") from refusal
        if not taken.repeated:
            source = source_of(row.character)
            self.played[row.id] = summaries(self.book, [source])[source.character_id], source
            self.steps.append(taken.line.pk)
        return taken.line


@dataclass(frozen=True, slots=True)
class Made:
    line: FightLine | None  # None if it said nothing
    repeated: bool = False
    move: Move | None = None  # with the fight and its rows as it left them


def _lock_master_of(character: Character) -> None:
    """A master's step locks the master and then its minions. So must a move, whichever it reaches first."""
    if character.master:
        database.lock(character.master)


def lock_fights(party: Party) -> None:
    """The stash's lock also holds who is in the party. It comes before that of any pack or character."""
    if not _STASH_LOCKED.all(party=party.pk):
        raise PlayRefused("The party has been closed.")


@transaction.atomic
def make_move(
    user: Visitor,
    party: Party,
    do: Callable[[Move], None],
    sent: QueryDict | None = None,
    *,
    token: str | None = None,
    begins: bool = False,
    roller: Roller | None = None,
) -> Made:
    """Raises PlayRefused, and then nothing is changed. With `begins`, a fight is made if none is going on."""
    lock_fights(party)
    fight = latest_fight(party)
    if fight and token and (earlier := _LINE_WITH_TOKEN.first(fight=fight.pk, token=token)):
        return Made(earlier, repeated=True)
    if fight is None or fight.ended:
        if not begins:
            raise PlayRefused(NO_FIGHT)
        fight = _new_fight(party)
    book = current_rulebook()
    move = Move(user, book, fight, read_rows(book, fight), sent or QueryDict(), roller or Roller())
    combatants = [row.combatant for row in move.rows]
    was = _values(fight, _FIGHT_FIELDS)
    were = [_values(each, _COMBATANT_FIELDS) for each in combatants]
    seen = as_players_see(fight, move.rows)
    do(move)
    move.catch_up()
    changed = {
        each: old for each, values in zip(combatants, were, strict=True) if (old := _changed(each, values))
    }
    names = sorted({name for old in changed.values() for name in old})
    if len(changed) == 1:  # as with most turns, and far quicker than an update in bulk
        next(iter(changed)).save(update_fields=names)
    elif changed:
        Combatant.objects.bulk_update(changed, names)
    if move.said or changed or move.added or _changed(fight, was):
        fight.version += 1
        fight.looks_the_same = not fight.ended and as_players_see(fight, move.rows) == seen
        fight.save(update_fields=["version", *_changed(fight, was)])
    if fight.ended:
        _mark_party(party, fighting=False)
    before = {
        "fight": _changed(fight, was),
        "combatants": {str(each.pk): old for each, old in changed.items()},
        "steps": move.steps,
        "deeds": move.deeds,
        "added": [str(each.pk) for each in move.added],
        "rolled": [each.pk for each in move.rolled],
    }
    return Made(_log(move, token or "", before) if move.said else None, move=move)


def _log(move: Move, token: str, before: dict[str, Any]) -> FightLine:
    fight, told = move.fight, " ".join(move.told)
    line = fight.log.create(token=token, who=move.who, said=move.said, told=told, before=before)
    if move.settled:
        Blow.objects.filter(pk__in=[each.pk for each in move.settled]).update(settled_by=line)
    if fight.version > MOST_LINES:
        oldest = fight.log.filter(pk__lte=fight.log.values("pk")[MOST_LINES : MOST_LINES + 1])
        Blow.objects.filter(settled_by__in=oldest).delete()
        oldest.delete()
    return line


def _new_fight(party: Party) -> Fight:
    """The last fight's end can no longer be undone, so its foes go. Its log stays."""
    delete_foes(party)
    Combatant.objects.filter(fight__party=party).delete()
    party.fights.filter(pk__in=list(party.fights.values_list("pk", flat=True)[MOST_FIGHTS - 1 :])).delete()
    fight = party.fights.create()
    _mark_party(party, fighting=True)
    players = (member.character for member in members_of(party) if not member.npc)
    Combatant.objects.bulk_create(member_combatant(fight, each, at) for at, each in enumerate(players, 1))
    return fight


def _mark_party(party: Party, *, fighting: bool) -> None:
    party.fighting = fighting
    Party.objects.filter(pk=party.pk).update(fighting=fighting)


def _values(row: Model, names: tuple[str, ...]) -> dict[str, Any]:
    """A move gives a JSON field a new value, and never changes the one that it holds."""
    return {name: getattr(row, name) for name in names}


def _changed(row: Model, values: dict[str, Any]) -> dict[str, Any]:
    """The old value of each field that differs, as JSON."""
    old = {name: value for name, value in values.items() if getattr(row, name) != value}
    return {name: str(value) if isinstance(value, UUID) else value for name, value in old.items()}


@transaction.atomic
def undo_move(user: Visitor, party: Party, line_id: int) -> str:
    """Only the latest that stands. It names its line, so that a second request finds that one undone."""
    lock_fights(party)
    fight = latest_fight(party)
    line = fight.log.filter(pk=line_id).first() if fight else None
    if fight is None or line is None:
        raise PlayRefused("That can no longer be undone.")
    if line.undone:
        return f"That was already undone: {line.said[0]}"
    if later := fight.log.filter(pk__gt=line_id, undone=False).first():
        raise PlayRefused(f"Something has happened since, so nothing was undone: {later.said[0]}")
    before = line.before
    _undo_deeds(user, party, before["deeds"])
    steps = PlayLine.objects.filter(pk__in=before["steps"], undone=False).select_related("character")
    for step in steps:
        _lock_master_of(step.character)
        try:
            undo_step(step.character, step.pk)
        except PlayRefused as refusal:
            raise PlayRefused(f"On the sheet of {step.character.name}: {refusal}") from refusal
    for pk, old in before["combatants"].items():
        fight.combatants.filter(pk=pk).update(**old)
    if added := before["added"]:
        Inventory.objects.filter(character__foe=True, character__combatants__in=added).delete()
        fight.combatants.filter(pk__in=added).delete()
    Blow.objects.filter(pk__in=before["rolled"]).delete()
    line.settled.update(settled_by=None)
    Fight.objects.filter(pk=fight.pk).update(version=F("version") + 1, **before["fight"])
    changes.fight_changed(party.pk)
    _mark_party(party, fighting=True)  # the line may be its ending
    fight.log.filter(pk=line.pk).update(undone=True)
    return f"Undid “{line.said[0]}”"


def _undo_deeds(user: Visitor, party: Party, deeds: list[int]) -> None:
    for deed in Deed.objects.filter(pk__in=deeds, undone=False).order_by("-pk"):
        try:
            act(user, *undoing(party.stash_id, user, deed.pk, out_of_turn=True), is_undo=True)
        except Refusal as refusal:
            raise PlayRefused(refusal.message) from refusal
