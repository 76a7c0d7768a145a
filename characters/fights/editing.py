"""The game master's moves on one combatant: looking at it, correcting it, and playing from its sheet."""

from dataclasses import replace

from characters.fights import blows, initiative, real_dice
from characters.fights.forms import NumbersForm, RenameForm
from characters.fights.moves import Move
from characters.rules.playing.play import PlayRefused
from characters.sheet.steps import Step
from characters.sheet.steps.attack import ATTACK
from characters.sheet.steps.attempt import valid


def look_at(move: Move) -> None:
    """Says nothing, and so leaves no line to undo."""
    row = move.row(move.sent.get("key"))
    move.fight.opened = None if row is move.acting else row.combatant.pk


def correct(move: Move) -> None:
    row, values = move.row(move.sent.get("key")), valid(RenameForm(move.sent))
    combatant = row.combatant
    if values["count"].strip():
        initiative.take_typed(move, row, values["count"].strip())
    if values["shown_as"] and values["shown_as"] != row.shown_as and not row.is_member:
        combatant.shown_as = values["shown_as"]
        move.say(f"The players now know {row.name} as {row.shown_as}.")
    if row.is_bare and (line := replace(row.line, **valid(NumbersForm(move.sent)))) != row.line:
        combatant.numbers = line.as_json()
        move.say(f"Changed the numbers of {row.name}.")
    if not move.said:
        raise PlayRefused("Nothing was changed.")


def play(move: Move, key: object, step: Step) -> None:
    """A step of its sheet, which has to be the game master's own. The rolls stay secret."""
    row = move.row(key)
    if step is ATTACK:
        move.roller = real_dice.roller_for(move.sent)
    if row.is_bare and step is ATTACK:
        blows.attack_of_line(move, row)
        real_dice.check_all_used(move.sent, move.roller)
        return
    if row.is_bare or row.character.owner_id != move.user.pk:
        raise PlayRefused(f"That is for the player of {row.name} to do.")
    line = move.play(row, step, move.sent, move.roller if step is ATTACK else None)
    real_dice.check_all_used(move.sent, move.roller)
    first, *rest = line.parts or [""]
    move.say(f"{row.name}: {first}", *rest)
