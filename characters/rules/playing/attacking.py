"""Makes an attack or a full attack: which swings it has, what is ticked for them, and what they use up."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field, replace

from characters.rules.book.rulebook import Rulebook
from characters.rules.book.tables import Condition
from characters.rules.build import CharacterData
from characters.rules.levels.replay import Replay
from characters.rules.numbers import defense
from characters.rules.numbers.attacks import attack_lines
from characters.rules.numbers.settling import settled_body
from characters.rules.playing import ammunition, clock, fleeting, ticks
from characters.rules.playing.play import PlayRefused, spend_uses
from characters.rules.playing.roller import Roller
from characters.rules.playing.swings import Swing, swing
from characters.rules.sheet import Attack, Sheet
from inventory.goods.gear import Gear


class NothingToShoot(PlayRefused):
    """A table that does not count arrows may overrule it."""


@dataclass(frozen=True, slots=True)
class Order:
    key: str  # an `attack_key`
    ticks: Collection[str] = ()
    single: bool = False  # one attack, though a full attack is allowed
    in_full: bool = False  # the full attack, though it is forbidden
    ammunition: str = ""  # the name of a stack, for a weapon that can shoot it; empty for plain ones
    counts_shots: bool = True


@dataclass(slots=True)
class AttackResult:
    swings: list[Swing] = field(default_factory=list)
    said: list[str] = field(default_factory=list)
    used: Counter[str] = field(default_factory=Counter)  # pieces by item name, for the caller to take away


def attack_key(attack: Attack) -> str:
    """Names an attack on any later sheet, wherever its line has moved to."""
    return f"attack:{attack.mode}:{attack.item}"


def made_with(attack: Attack, attacks: list[Attack]) -> list[Attack]:
    """The lines of its full attack: both hands, both ends, or every natural weapon."""
    return [each for each in attacks if each.group == attack.group] if attack.group else [attack]


class _Attacker:
    def __init__(self, book: Rulebook, data: CharacterData, order: Order) -> None:
        self.book, self.data, self.order = book, data, order
        self.standing = Replay(book, data.build).standing
        self.items = data.loadout.items
        at_hand = ammunition.at_hand(self.items, book.catalogue)
        self.loaded = next((gear for gear in at_hand if gear.name == order.ammunition), None)

    def lines(self, active: Collection[str]) -> tuple[list[Attack], int]:
        """The attack's lines and the AC, with only these switches on."""
        play = replace(self.data.play, active={key: self.data.play.active.get(key, 0) for key in active})
        body = settled_body(self.book, replace(self.data, play=play), self.standing)
        single = self.order.single or (body.modifiers.flag("no-full-attack") and not self.order.in_full)
        attacks = attack_lines(body, single=single, ammunition=self.loaded)
        # One attack is no flurry, and is made with one end of a double weapon.
        plain_key = f"attack::{self.order.key.split(':', 2)[-1]}"
        by_key = {attack_key(each): each for each in reversed(attacks)}
        attack = by_key.get(self.order.key) or (by_key.get(plain_key) if single else None)
        if attack is None or not attack.bonuses:
            raise PlayRefused("That is no longer on the sheet.")
        return [attack] if single else made_with(attack, attacks), defense.armor_classes(body)[0].total

    def supply(self, attack: Attack) -> list[Gear] | None:
        """The stacks that its shots come from, or None if it needs none."""
        if not attack.ranged or attack.index is None or not self.order.counts_shots:
            return None
        weapon, catalogue = self.items[attack.index], self.book.catalogue
        row = catalogue.type_of(weapon)
        if not row.ammunition:
            is_thrown = attack.mode == "thrown" or "thrown" in row.traits
            is_lost = is_thrown and ammunition.is_lost_when_thrown(weapon, catalogue)
            return ammunition.spares_of(weapon, self.items, catalogue) if is_lost else None
        stacks = ammunition.stacks_for(weapon, self.items, catalogue)
        if self.loaded and self.loaded in stacks:
            return [self.loaded]
        if plain := [gear for gear in stacks if ammunition.is_plain(gear, catalogue)]:
            return plain
        name = catalogue.type_of(row.ammunition).name.lower()
        others = "; choose other ammunition under Options" if stacks else ""
        raise NothingToShoot(f"no {'plain ' if stacks else ''}{name} are at hand{others}")


def make_attack(
    book: Rulebook, data: CharacterData, sheet: Sheet, order: Order, roller: Roller
) -> AttackResult:
    """Spends uses and ends one-attack switches in the play state. The caller checks what is forbidden."""
    attacker, result = _Attacker(book, data, order), AttackResult()
    offered = {ticks.TACTIC + each.key: each for each in ticks.tactics(book, sheet)}
    chosen = [offered[tick] for tick in offered if tick in order.ticks]
    active = [*data.play.active, *(each.key for each in chosen)]
    once = [
        key for key in active if key in fleeting.flagged(book, "one-attack") and key not in sheet.suspended
    ]
    lasting = [key for key in active if key not in once]

    lines, ac = attacker.lines(lasting)
    supplies = [attacker.supply(line) for line in lines]  # before anything is spent, since it may refuse
    first = attacker.lines(active)[0][0] if once else lines[0]
    for key in dict.fromkeys([*once, *(each.key for each in chosen)]):
        tactic = book.conditions[key]
        if _numbers(attacker.lines([each for each in active if each != key])[0][0]) != _numbers(first):
            result.said += _declare(sheet, tactic) if key in once else [f"{tactic.name}."]
        elif tactic in chosen:
            raise PlayRefused(f"{tactic.name} does not work with {first.item}.")
    cases = (ticks.ticked(stat, order.ticks) for line in lines for stat in (line.attack, line.damage_bonus))
    result.said += dict.fromkeys(
        f"{note.case[:1].upper()}{note.case[1:]}." for notes in cases for note in notes
    )
    if ac != sheet.ac.total and chosen:
        result.said.append(f"AC is {ac} until your next turn.")

    several = len(lines) > 1 or len(lines[0].bonuses) > 1
    for line, supply in zip(lines, supplies, strict=True):
        for number in range(len(line.bonuses)):
            if supply is not None and not _take_one(supply, result.used):
                result.said.append(f"{line.item}: nothing is left for another attack.")
                break
            label = f"Attack {len(result.swings) + 1}" if several else "Attack"
            made = swing(line if result.swings else first, number, order.ticks, roller, label)
            made.text = f"{line.item}{f' ({line.mode})'.replace('-', ' ') if line.mode else ''}: {made.text}"
            result.swings.append(made)
    return result


def _numbers(attack: Attack) -> object:
    return attack.attack, attack.damage_bonus, attack.extra_damage


def _declare(sheet: Sheet, tactic: Condition) -> list[str]:
    """It counts for the first swing, and is then spent, hit or miss."""
    power, is_on = ticks.power_behind(sheet, tactic), tactic.key in sheet.play.active
    if power and power.inactive:
        raise PlayRefused(f"{power.name} cannot be used: {power.inactive}.")
    said = [f"{tactic.name} on the first attack{f', DC {power.dc.total}' if power and power.dc else ''}."]
    if power and (power.uses or tactic.spends) and not (is_on and tactic.spends):
        said.append(spend_uses(sheet, power.key))
    clock.end(sheet.play, tactic.key)
    return said


def _take_one(supply: list[Gear], used: Counter[str]) -> bool:
    gear = next((each for each in supply if used[each.name] < each.quantity), None)
    if gear:
        used[gear.name] += 1
    return gear is not None
