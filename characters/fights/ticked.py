"""What the game master does to all the ticked combatants at once."""

from dataclasses import replace

from characters.fights import giving, joining, nature
from characters.fights.forms import EffectForm, HarmForm, SaveForm
from characters.fights.moves import Move
from characters.fights.rows import Row
from characters.rules.playing.any_dice import total_of_typed
from characters.rules.playing.gifts import Gift, Offer, Parcel
from characters.rules.playing.play import MOST_POINTS, PlayRefused
from characters.rules.playing.rolls import CHECKS
from characters.sheet.steps import STEPS
from characters.sheet.steps.attempt import valid
from characters.storage.party_rights import GAME_MASTER
from inventory.goods.phrases import listed

SOURCE = f"from {GAME_MASTER}"


def ticked(move: Move, *, absent_too: bool = False) -> list[Row]:
    """`who` holds ids, and "foes" or "party" for all of a side that are in sight and still in the fight."""
    who = set(move.sent.getlist("who"))
    named = {move.row(key).id for key in who - {"foes", "party"}}

    def is_meant(row: Row) -> bool:
        here = absent_too or not (row.combatant.out or row.combatant.hidden or row.summary.is_gone)
        return row.id in named or (here and ("foes" if row.is_foe else "party") in who)

    if rows := [row for row in move.rows if is_meant(row)]:
        return rows
    raise PlayRefused("Tick who it is for, in the list.")


def _offer(move: Move, name: str, gift: Gift) -> Offer:
    values = valid(SaveForm(move.sent))
    offer = Offer(Parcel(name, SOURCE, (gift,)), against_resistance=values["caster_level"])
    if values["dc"] is None and not values["saves"]:
        return offer
    save, saving = values["save"] or "ref", values["saving"] or "half"
    aim = "area" if (save, saving) == ("ref", "half") else ""
    return replace(offer, save=save, dc=values["dc"] or 0, saving=saving, aim=aim)


def _amount(move: Move) -> tuple[int, str, str]:
    """With its type, and as the log shows it."""
    values = valid(HarmForm(move.sent))
    typed = values["points"]
    total, text = (int(typed), typed) if typed.isdecimal() else total_of_typed(typed, move.roller)
    if not 1 <= total <= MOST_POINTS:
        raise PlayRefused(f"The amount must come to between 1 and {MOST_POINTS:,}, not {total:,}.")
    return total, values["type"], text.rstrip(".")


def _against(offer: Offer) -> str:
    return f", {CHECKS[offer.save]} DC {offer.dc}" if offer.dc else ""


def damage(move: Move) -> None:
    rows, (amount, kind, text) = ticked(move), _amount(move)
    offer = _offer(move, "Damage", Gift("damage", kind, amount))
    move.say(f"{text} {kind.replace('-', ' ')}".strip() + f" damage{_against(offer)}.")
    for row in rows:
        giving.reach(move, row, offer, offer.parcel)


def heal(move: Move) -> None:
    rows, (amount, _, text) = ticked(move), _amount(move)
    move.say(f"Healing: {text}.")
    parcel = Parcel("Healing", SOURCE, (Gift("healing", amount=amount),))
    for row in rows:
        move.say(f"{row.name}: {giving.give(move, row, parcel)}")


def roll_saves(move: Move) -> None:
    """With nothing to follow."""
    rows, offer = ticked(move), _offer(move, "", Gift("damage"))
    if not offer.dc:
        raise PlayRefused("Type the DC to save against.")
    move.say(f"Saves{_against(offer)}.")
    for row in rows:
        move.say(f"{row.name}: {giving.saves(move, row, offer)[1][0]}")


def switch_on(move: Move) -> None:
    """As on a sheet, so a rage takes one of the day's uses and lasts as long as its owner's does."""
    rows, values = ticked(move), valid(EffectForm(move.book, move.sent))
    condition = move.book.conditions[values["key"]]
    gift = Gift("on", condition.key, rounds=values["rounds"] or condition.rounds or None)
    offer = _offer(move, condition.name, gift)
    move.say(f"{condition.name}{_against(offer)}.")
    for row in rows:
        immune = nature.immunity(row.summary, nature.marks_of(move.book, gift))
        spared, said = (True, [immune]) if immune else giving.resists(move, row, offer)
        if not spared:
            spared, rolled = giving.saves(move, row, offer)
            said += rolled
        if not spared and row.is_bare:
            said.append(giving.give(move, row, offer.parcel))
        elif not spared:
            said.append(move.play(row, STEPS["switch-on"], move.sent).text)
        move.say(f"{row.name}: {' '.join(said)}")


def switch_off(move: Move) -> None:
    """One effect of one combatant."""
    row, key = move.row(move.sent.get("of")), move.sent.get("key", "")
    if not row.is_bare:
        said = move.play(row, STEPS["switch-off"], move.sent).text
    elif key in row.line.effects:
        said = giving.give(move, row, Parcel("", SOURCE, (Gift("off", key),)))
    else:
        raise PlayRefused("That is already off.")
    move.say(f"{row.name}: {said}")


# Each mark's field and value, and what the log says of it.
MARKS = {
    "hide": ("hidden", True, "Hidden from the players"),
    "show": ("hidden", False, "Shown to the players"),
    "surprise": ("surprised", True, "Surprised"),
    "aware": ("surprised", False, "Not surprised"),
    "out": ("out", True, "Out of the fight"),
    "back": ("out", False, "Back in the fight"),
}


def mark(move: Move) -> None:
    name, value, words = MARKS[move.sent.get("do", "")]
    rows = ticked(move, absent_too=True)
    if name == "hidden" and any(row.is_member for row in rows):
        raise PlayRefused("A player’s character cannot be hidden.")
    if name == "surprised" and move.fight.started:
        raise PlayRefused("Surprise is settled before the fight starts.")
    if not (rows := [row for row in rows if getattr(row.combatant, name) != value]):
        raise PlayRefused("That is already so.")
    shown = joining.shown_names(move.rows)
    for row in rows:
        setattr(row.combatant, name, value)
        if (name, value) == ("hidden", False):
            several = sum(each.shown_as == row.shown_as for each in rows) > 1
            row.combatant.shown_as = joining.numbered(row.shown_as, shown, several=several)
            move.tell(row, "appears.")
        elif name == "out":
            move.tell(row, f"is {words.lower()}.")
    move.say(f"{words}: {listed(row.name for row in rows)}.")
