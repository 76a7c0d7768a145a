"""Starting a fight, and moving from one turn to the next."""

from django.http import QueryDict

from characters.fights import blows, countdown, initiative
from characters.fights.moves import Move
from characters.fights.rows import Row, in_order
from characters.models import PlayLine
from characters.models.fights import PARTY, TOP
from characters.rules.playing.play import PlayRefused
from characters.rules.playing.recovery import recover
from characters.rules.playing.roller import PERCENT
from characters.rules.playing.wounds import STABLE_ON
from characters.sheet.steps import STEPS, Step

WAITS = {"delay": "delaying", "ready": "readied"}
_RECOVER = Step("recover", lambda attempt: " ".join(recover(attempt.sheet)), "combat")


def roll_initiative(move: Move) -> None:
    """Takes the typed totals, and rolls for those who still have none: for all but the party, or to start."""
    asked, fight = move.sent.get("roll", ""), move.fight
    lacking = [row for row in move.rows if row.combatant.initiative is None]
    for row in lacking:
        if typed := move.sent.get(f"initiative-{row.id}", "").strip():
            initiative.take_typed(move, row, typed)
    left = [row for row in lacking if row.combatant.initiative is None and not row.combatant.out]
    everyone = asked == "start" or fight.started
    rolling = [row for row in left if everyone or row.combatant.side != PARTY]
    initiative.roll(move, [row for row in rolling if not row.combatant.master_id], by_group=asked == "groups")
    for row in rolling:
        master = next((each for each in move.rows if each.combatant.pk == row.combatant.master_id), None)
        if master and master.combatant.initiative is not None:
            initiative.put_behind(row, master, move.rows)
            move.say(f"{row.name} acts with {master.name}.")
        elif row.combatant.master_id and everyone:
            initiative.roll(move, [row])
    if asked == "start" and not fight.started:
        _start(move)
    elif not move.said:
        raise PlayRefused("The fight has started." if fight.started else "The foes have their initiative.")


def _start(move: Move) -> None:
    """There is a surprise round if some are unaware, and not all."""
    fight, able = move.fight, [row for row in move.rows if row.takes_turns]
    unaware = [row for row in able if row.combatant.surprised]
    fight.round, fight.count = 0 if 0 < len(unaware) < len(able) else 1, TOP
    rolls, move.said = move.said, []
    move.told.append("The fight begins.")
    _advance(move, announce=True)
    move.said += rolls


def _check_turn(move: Move) -> None:
    """The form names the turn that it saw, so two requests to end it move only once."""
    if not move.fight.started:
        raise PlayRefused("The fight has not started.")
    if move.sent.get("turn") != str(move.fight.turns):
        raise PlayRefused("That turn has already ended.")


def next_turn(move: Move) -> None:
    """With `wait`, whoever is acting delays or readies."""
    _check_turn(move)
    if (row := move.acting) and (waiting := WAITS.get(move.sent.get("wait", ""))):
        row.combatant.waiting = waiting
        what = "delays." if waiting == "delaying" else "readies an action."
        move.say(f"{row.name} {what}")
        if row.is_member:
            move.tell(row, what)
    blows.clear_misses(move)
    _advance(move)


def _advance(move: Move, announce: bool = False) -> None:
    fight = move.fight
    countdown.wind(move)
    able = [row for row in in_order(move.rows) if row.takes_turns]
    if not able:
        raise PlayRefused("Nobody is left to take a turn.")
    later = [row for row in able if row.place > (-fight.count, -fight.tiebreak)]
    later = [row for row in later if fight.round or not row.combatant.surprised]
    if not later:
        fight.round = (fight.round or 0) + 1
    if announce or not later:
        news = f"Round {fight.round}." if fight.round else "Surprise round."
        move.say(news)
        move.told.append(news)
    _give_turn(move, (later or able)[0])


def _give_turn(move: Move, row: Row) -> None:
    fight, combatant = move.fight, row.combatant
    assert combatant.initiative is not None
    fight.acting, fight.opened, fight.turns = combatant.pk, None, fight.turns + 1
    fight.count, fight.tiebreak = combatant.initiative, combatant.tiebreak
    move.say(f"{row.name} is next.")
    countdown.count_down(move)
    if combatant.last_round != fight.round and row.summary.mends:
        move.say(f"{row.name}: {move.play(row, _RECOVER).text}")
    combatant.waiting, combatant.last_round = "", fight.round


def act_now(move: Move) -> None:
    """One that has delayed or readied goes just ahead of whoever is acting, and keeps that place."""
    row, interrupted = move.row(move.sent.get("key")), move.acting
    if not row.combatant.waiting or not row.takes_turns:
        raise PlayRefused(f"{row.name} has not delayed, and has no action readied.")
    if interrupted is None or interrupted.combatant.initiative is None:
        raise PlayRefused("It is nobody’s turn. Press Next turn first.")
    countdown.wind(move)
    initiative.put_ahead(row, interrupted, move.rows)
    move.say(f"{row.name} acts now, ahead of {interrupted.name}.")
    _give_turn(move, row)


def _rolled_this_turn(move: Move, row: Row) -> PlayLine | None:
    """Its player is asked for the roll too, and may have been quicker."""
    if row.is_bare or row is not move.acting:
        return None
    began = move.fight.log.filter(undone=False, before__fight__has_key="turns").values("at")[:1]
    return row.character.log.filter(step="stabilize", undone=False, at__gt=began).first()


def stabilize(move: Move) -> None:
    """The roll of one that is dying, or with `helped` a Heal check that someone has made."""
    row, helped = move.row(move.sent.get("key")), "helped" in move.sent
    if not helped and (earlier := _rolled_this_turn(move, row)):
        parts = ["It has rolled this turn already.", *earlier.parts]
    elif not row.is_bare:
        parts = move.play(row, STEPS["stabilize"], QueryDict("helped=1" * helped)).parts
    elif not row.summary.dying:
        raise PlayRefused(f"{row.name} is not dying.")
    else:
        thrown = None if helped else move.roller.throw("Stabilize", PERCENT)
        with row.changing_line() as line:
            line.stable = thrown is None or thrown.total <= STABLE_ON
            parts = ["No longer losing hit points." if line.stable else line.hurt(1)]
        parts += [f"Stabilize: {thrown}, needing {STABLE_ON} or less."] if thrown else []
    move.say(f"{row.name}: {' '.join(parts)}")
