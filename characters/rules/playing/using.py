"""Using a feature or feat: what it spends, rolls and gives. Its own rows say which."""

from dataclasses import dataclass, field
from math import ceil

from characters.rules.book.rulebook import Rulebook
from characters.rules.playing import play
from characters.rules.playing.gifts import Gift, Offer, Parcel, Turning
from characters.rules.playing.play import PlayRefused
from characters.rules.playing.roller import D20, Roller
from characters.rules.playing.rolls import roll_check
from characters.rules.sheet import Power, Sheet
from inventory.goods.dice import Dice, parse_dice

_TURNING_DAMAGE = Dice(2, 6)


@dataclass(slots=True)
class Used:
    said: list[str] = field(default_factory=list)
    dice: list[str] = field(default_factory=list)
    offer: Offer | None = None  # healing or an effect, for whoever is chosen next


def _find(sheet: Sheet, key: str) -> Power | None:
    return next((each for each in (*sheet.features, *sheet.feats) if each.key == key), None)


def use_power(book: Rulebook, sheet: Sheet, key: str, count: int, roller: Roller) -> Used:
    """`count` is how many of its own uses, such as hit points from a pool."""
    power = _find(sheet, key)
    if power is None or not (power.uses or "spends" in power.does):
        raise PlayRefused("This character has no uses of that just now.")
    if power.inactive and power.does:
        raise PlayRefused(f"{power.name} cannot be used: {power.inactive}.")
    used, use = Used(), power.does.get("use", "")
    if use == "heal-self":
        count = _heal_self(sheet, power, count, used)
    used.said.append(play.spend_uses(sheet, key, count) if power.uses else f"{power.title}.")
    if pool := power.does.get("spends"):
        used.said.append(play.spend_uses(sheet, pool))
    if power.dc:
        used.said.append(f"DC {power.dc.total}.")
    if use in ("turn", "destroy"):
        turning = _turn(sheet, _find(sheet, pool or key) or power, use == "destroy", roller, used)
        if turning and (turning.turns or turning.rebukes):
            used.offer = Offer(Parcel(power.name, f"from {sheet.build.name}", ()), turning=turning)
    if skill := power.does.get("rolls"):
        used.dice.append(roll_check(sheet, f"skill:{_best_skill(sheet, skill)}", roller)[1])
    gifts = [Gift("healing", amount=count * (power.rating or 1))] if use == "heal" else []
    if condition := book.conditions.get(power.does.get("gives", "")):
        amount = min(max(power.rating, 1), condition.amount_max or 99) if condition.amount_label else 0
        gifts.append(Gift("on", condition.key, amount, condition.rounds or None))
        if written := power.does.get("bonus-dice"):
            dice = parse_dice(written)
            total, text = roller.roll("Bonus Hit Dice", dice)
            used.dice.append(f"Bonus Hit Dice: {text}.")
            gifts.append(Gift("temporary-hp", condition.key, total, hit_dice=dice.count))
    if gifts:
        parcel = Parcel(power.name, f"from {sheet.build.name}", tuple(gifts))
        used.offer = Offer(parcel, "one" if use == "heal" else "several")
    return used


def _heal_self(sheet: Sheet, power: Power, count: int, used: Used) -> int:
    """Returns the uses that it took, which are no more than the wounds need."""
    if count <= power.uses_left:
        each = power.rating or 1
        count = min(count, ceil(max(sheet.play.damage, sheet.play.nonlethal, 1) / each))
        used.said.append(play.heal(sheet.play, count * each))
    return count


def _best_skill(sheet: Sheet, named: str) -> str:
    """A family, such as Perform, stands for its best trained member."""
    fitting = [key for key, line in sheet.skills.items() if named in (key, line.skill.family)]
    return max(
        fitting, key=lambda key: (sheet.skills[key].ranks > 0, sheet.skills[key].stat.total), default=named
    )


def _turn(sheet: Sheet, power: Power, destroys: bool, roller: Roller, used: Used) -> Turning | None:
    """The power's rating is the turning level. Other powers may hold the numbers of its check and damage."""
    level = power.rating
    check, damage = (_find(sheet, power.does.get(name, "")) for name in ("check-from", "damage-from"))
    result, checked = roller.roll("Turning check", D20, check.rating if check else sheet.checks["cha"].total)
    bonus = damage.rating if damage else level + sheet.scores["cha"].modifier
    total, dealt = roller.roll("Turning damage", _TURNING_DAMAGE, bonus)
    used.dice += [f"Turning check: {checked}.", f"Turning damage: {dealt}."]
    most = level + max(-4, min((result - 10) // 3, 4))
    if most < 1 or total < 1:
        used.said.append("It is too weak to affect even 1 Hit Die.")
        return None
    used.said.append(f"It affects {total} Hit Dice in all, and none with more than {most}.")
    weak = most if destroys else min(level // 2, most)
    negative = "negative-energy" in sheet.flags and not destroys
    if weak:
        fate = "commanded" if negative else "destroyed"
        fate = fate if check else "destroyed or commanded"
        used.said.append(f"Those with {weak} or fewer are {fate}.")
    turns, rebukes = power.does.get("turns", ""), power.does.get("rebukes", "")
    if turns == rebukes:  # the energy that it channels decides
        turns, rebukes = ("", rebukes) if negative else (turns, "")
    return Turning(total, most, weak, level, turns, rebukes)
