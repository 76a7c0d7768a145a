"""Who comes into a fight: characters made for it, bare lines and companions."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from characters.fights import initiative
from characters.fights.bare import BareLine
from characters.fights.moves import Made, Move, make_move
from characters.fights.rows import Row
from characters.fights.summaries import summaries, summary_of
from characters.models import Combatant, Party
from characters.models.fights import ALLY, FOE, MOST_COMBATANTS
from characters.rules.book.rulebook import Rulebook
from characters.rules.build import CharacterData
from characters.rules.compute import companion_at_rest, compute_sheet
from characters.rules.playing.play import PlayRefused
from characters.rules.sheet import Sheet
from characters.storage import database, minions
from characters.storage.versions import source_of
from inventory.goods.phrases import listed
from inventory.services.keepers import Visitor

MOST_NAMED = 8  # in a line of the log


def add_foes(
    user: Visitor,
    party: Party,
    foes: Sequence[CharacterData],
    *,
    side: str = FOE,
    hidden: bool = False,
    token: str | None = None,
) -> Made:
    """To the party's fight, which begins if need be. Raises PlayRefused if it has no room for them all."""
    return make_move(
        user,
        party,
        lambda move: add_characters(move, foes, side=side, hidden=hidden),
        token=token,
        begins=True,
    )


def add_characters(
    move: Move, copies: Sequence[CharacterData], *, side: str, hidden: bool = False, master: Row | None = None
) -> None:
    """Each becomes a character of the game master's that no list shows. Players know a foe by its race."""
    check_room(move, len(copies))
    saved = database.save_all_new(move.fight.party.game_master, copies, foe=True)
    rows, found = [], summaries(move.book, [source_of(each) for each in saved])
    for character in saved:
        summary = found[character.pk]
        shown_as = summary.race if side == FOE else summary.name
        rows.append(Row(Combatant(character=character, name=summary.name, shown_as=shown_as), summary))
    _seat(move, rows, side, hidden, master)


def add_lines(
    move: Move, name: str, line: BareLine, count: int, *, side: str, hidden: bool, master: Row | None = None
) -> None:
    check_room(move, count)
    summary = replace(line.summary(move.book), kind=name)
    rows = [Row(Combatant(name=name, shown_as=name, numbers=line.as_json()), summary) for _ in range(count)]
    _seat(move, rows, side, hidden, master)


def add_companion(move: Move) -> None:
    """With its own sheet, so its wounds go home with it, and its player still rolls for it."""
    master = move.row(move.sent.get("key"))
    if master.is_bare or master.character.master_id:
        raise PlayRefused(f"{master.name} has no such companion.")
    minion = minions.minion_at(master.character, move.sent.get("kind", ""))
    if any(row.combatant.character_id == minion.pk for row in move.rows):
        raise PlayRefused(f"{minion.name} is already in the fight.")
    check_room(move, 1)
    sheet = compute_sheet(move.book, database.data_of(minion))
    shown_as = sheet.race.name if master.is_foe else minion.name
    row = Row(Combatant(character=minion, name=minion.name, shown_as=shown_as), summary_of(move.book, sheet))
    _seat(move, [row], FOE if master.is_foe else ALLY, master.combatant.hidden, master)


def absent_companions(book: Rulebook, master: Row, sheet: Sheet, rows: Sequence[Row]) -> dict[str, str]:
    """Names by post, of its companions and summons that are not in the fight."""
    names = {kind: companion_at_rest(book, bond).name for kind, bond in sheet.bonds.items()}
    here = {row.combatant.character_id for row in rows}
    for minion in minions.present(master.character):
        names[minion.post] = "" if minion.pk in here else minion.name
    return {post: name for post, name in names.items() if name}


def check_room(move: Move, more: int) -> None:
    if not more:
        raise PlayRefused("Say who joins the fight.")
    if len(move.rows) + more > MOST_COMBATANTS:
        room = max(MOST_COMBATANTS - len(move.rows), 0)
        raise PlayRefused(
            f"A fight holds {MOST_COMBATANTS} combatants, so this one has room for {room} more."
        )


def numbered(name: str, taken: set[str], *, several: bool = False) -> str:
    """ "Orc" for one alone, and otherwise the first of "Orc 1", "Orc 2"… that is free. Adds it to `taken`."""
    if several or name in taken or f"{name} 1" in taken:
        first = 2 if name in taken else 1
        name = next(each for at in range(first, 2 * MOST_COMBATANTS) if (each := f"{name} {at}") not in taken)
    taken.add(name)
    return name


def shown_names(rows: Sequence[Row]) -> set[str]:
    return {row.shown_as for row in rows if not row.combatant.hidden}


def _seat(move: Move, rows: list[Row], side: str, hidden: bool, master: Row | None) -> None:
    """A hidden one gets no number for the players until it is seen, since a gap would give it away."""
    names, shown = {row.name for row in move.rows}, shown_names(move.rows)
    same_name = Counter(row.combatant.name for row in rows)
    same_look = Counter(row.combatant.shown_as for row in rows)
    last = max((row.combatant.number for row in move.rows), default=0)
    for number, row in enumerate(rows, last + 1):
        each = row.combatant
        each.fight, each.number, each.side, each.hidden = move.fight, number, side, hidden
        each.master, each.group = master.combatant if master else None, row.summary.kind[:200]
        each.name = numbered(each.name, names, several=same_name[each.name] > 1)
        if not hidden:
            each.shown_as = numbered(each.shown_as, shown, several=same_look[each.shown_as] > 1)
    named = [row.name for row in rows]
    more = [f"{len(named) - MOST_NAMED} more"] * (len(named) > MOST_NAMED)
    move.say(f"{listed(named[:MOST_NAMED] + more)} joined the fight{', hidden' * hidden}.")
    for row in rows:
        move.tell(row, "joins the fight.")
    if master and master.combatant.initiative is not None:
        for row in rows:
            initiative.put_behind(row, master, move.rows)
            move.rows.append(row)
    else:
        if move.fight.started:
            initiative.roll(move, rows)
        move.rows += rows
    move.added += Combatant.objects.bulk_create(row.combatant for row in rows)
