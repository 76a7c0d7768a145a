"""Attacks and spells that have been rolled: how they stand against their targets, and applying them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property

from django.db.models import IntegerField

from characters.fights import giving, turning
from characters.fights.delivering import deliver
from characters.fights.moves import Move
from characters.fights.rows import Row
from characters.fights.ticked import ticked
from characters.fights.verdicts import Verdict, all_of, judge, riders_due
from characters.models import Blow, Fight, PlayLine
from characters.rules.book.rulebook import Rulebook
from characters.rules.playing import gifts, hits, saving
from characters.rules.playing.gifts import Gift, Offer
from characters.rules.playing.hits import Strike
from characters.rules.playing.play import PlayRefused
from characters.rules.playing.roller import D20
from characters.rules.playing.rolls import CHECKS
from characters.rules.playing.swings import Swing
from characters.sheet.sending import offer_from_json
from inventory.goods.dice import parse_dice
from inventory.goods.phrases import listed
from inventory.models.prepared import Given, Prepared
from inventory.web.request_values import number

MOST_SHOWN, MOST_READ = 20, 200
_WAITING = Prepared(
    Blow.objects.waiting()
    .filter(attacker__fight=Given("fight", IntegerField()))
    .select_related("line")
    .order_by("-id")[:MOST_READ]
)


@dataclass
class Waiting:
    """A blow as the game master sees it."""

    book: Rulebook
    blow: Blow
    attacker: Row
    target: Row | None  # always of an attack, and of an offer if its user ticked one

    @cached_property
    def verdicts(self) -> list[Verdict]:
        if self.target is None:
            return []
        return [judge(Strike(**each), self.attacker, self.target) for each in self.blow.strikes]

    @property
    def armor_notes(self) -> list[str]:
        """Of an attack's target, without those that have been counted against this attacker."""
        assert self.target
        summary, attacker = self.target.summary, self.attacker.summary.counts_as
        counted = [case for ac in summary.armor_parts[:1] for case in saving.cases_against(ac, attacker)]
        return [note for note in summary.armor_notes if not any(case in note for case in counted)]

    @property
    def hits(self) -> bool:
        return any(each.landed for each in self.verdicts)

    @property
    def riders(self) -> str:
        """What comes with the hits."""
        counts = Counter(rider.name for rider in riders_due(self.verdicts))
        return ", ".join(f"{name}{f' ×{count}' * (count > 1)}" for name, count in counts.items())

    @property
    def taken(self) -> int:
        return sum(each.taken for each in self.verdicts)

    @property
    def reduced(self) -> bool:
        return any(each.reduced for each in self.verdicts)

    @cached_property
    def offer(self) -> Offer | None:
        line = self.blow.line
        if not (line and line.offer) or self.blow.strikes:
            return None
        offer = offer_from_json(line.offer)
        if offer.lingers:
            named = Gift("on", offer.lingers, rounds=offer.rounds)
            return replace(offer, parcel=replace(offer.parcel, gifts=(named, *offer.parcel.gifts)))
        return offer

    @property
    def cases(self) -> list[str]:
        """Of an offer, for the game master to tick."""
        return saving.cases_to_judge(self.offer) if self.offer else []

    @property
    def only_case(self) -> bool:
        """Nothing of the offer holds but in its one case."""
        return (
            self.offer is not None
            and len(self.cases) == 1
            and all(each.case for each in self.offer.parcel.gifts)
        )

    @property
    def words(self) -> str:
        """Of an offer."""
        assert self.offer
        offer = self.offer
        if offer.turning:
            return turning.in_words(offer.turning)
        said = []
        for case in dict.fromkeys(gift.case for gift in offer.parcel.gifts):
            held = tuple(gift for gift in offer.parcel.gifts if gift.case == case)
            words = gifts.in_words(self.book, replace(offer.parcel, gifts=held, save_for_half=""))
            said.append(f"{words} ({case})" if case else words)
        said += [f"{CHECKS[offer.save]} DC {offer.dc} {offer.saving}"] if offer.save else []
        said += [f"touch attack {listed(str(each[1]) for each in offer.touches)}"] if offer.touches else []
        return "; ".join(said) or "no save, but spell resistance counts"


def _is_a_help(line: PlayLine) -> bool:
    """Otherwise the foes may still have their part to get, whoever in the party has had theirs."""
    if not line.offer or line.offer.get("save"):
        return False
    offer = offer_from_json(line.offer)
    return not (offer.has_sides or (offer.reach == "several" and offer.parcel.only_harms))


def _read(fight: Fight) -> list[Blow]:
    """The oldest first. A help that its caster has handed out from the sheet is not among them."""
    blows = _WAITING.all(fight=fight.pk)
    if helps := [each.line for each in blows if each.line and _is_a_help(each.line)]:
        applied = PlayLine.objects.filter(follows__in=helps, step="apply", undone=False)
        given = set(applied.values_list("follows", flat=True))
        blows = [each for each in blows if each.line_id not in given]
    return blows[:MOST_SHOWN][::-1]


def _between(book: Rulebook, blows: Sequence[Blow], rows: Sequence[Row]) -> list[Waiting]:
    """Without those whose attacker or target has left."""
    by_id = {row.combatant.pk: row for row in rows}
    return [
        Waiting(book, blow, by_id[blow.attacker_id], by_id[blow.target_id] if blow.target_id else None)
        for blow in blows
        if blow.attacker_id in by_id and (blow.target_id is None or blow.target_id in by_id)
    ]


def waiting(book: Rulebook, fight: Fight, rows: Sequence[Row]) -> list[Waiting]:
    return _between(book, _read(fight), rows)


def _waiting_for(move: Move) -> list[Waiting]:
    if move.blows is None:
        move.blows = _read(move.fight)
    return _between(move.book, [each for each in move.blows if each not in move.settled], move.rows)


def _named(move: Move) -> Waiting:
    wanted = number(move.sent.get("blow"))
    for each in _waiting_for(move):
        if each.blow.pk == wanted:
            move.settled.append(each.blow)
            return each
    raise PlayRefused("That has been applied or dismissed, or was undone.")


def apply(move: Move) -> None:
    found = _named(move)
    if found.offer:
        _apply_offer(move, found, found.offer)
        return
    _report(move, found)
    attacker, target = found.attacker, found.target
    assert target
    wounds = [each for verdict in found.verdicts for each in verdict.wounds]
    if "overcomes" in move.sent:
        wounds = [replace(each, overcomes=all_of(target.summary.protections)) for each in wounds]
    if wounds:
        before = move.latest(target)
        move.say(f"{target.name}: {giving.strike(move, target, wounds, attacker.source)}")
        dealt = (
            sum(wound.amount for wound in each.wounds) if "overcomes" in move.sent else each.taken
            for each in found.verdicts
        )
        giving.warn_if_massive(move, target, before, max(dealt))
    for rider in riders_due(found.verdicts, "overcomes" in move.sent):
        if rider.offer is None or saving.cases_to_judge(rider.offer):
            move.say(f"{attacker.name} may follow with {rider.name}, among its powers.")
            continue
        move.say(f"{rider.offer.parcel.name}{f', DC {rider.offer.dc}' * bool(rider.offer.save)}:")
        takes = deliver(move, attacker, rider.offer, [target], found.blow.moment)
        move.say(rider.if_it_takes * takes)


def _report(move: Move, found: Waiting) -> None:
    attacker, target = found.attacker, found.target
    assert target
    verb = "hits" if found.hits else "misses"
    move.say(f"{attacker.name} {verb} {target.name}.", *(each.text for each in found.verdicts))
    if not target.combatant.hidden:
        move.tell(attacker, f"{verb} {target.shown_as}.")


def _apply_offer(move: Move, found: Waiting, offer: Offer) -> None:
    caster = found.attacker
    if caster.is_member:
        move.tell(caster, f"uses {offer.parcel.name}.")
    if offer.turning:
        turning.apply(move, caster, offer.parcel, offer.turning, found.blow.moment)
        return
    rows = [found.target] if found.target and "who" not in move.sent else ticked(move)
    if offer.reach == "one" and len(rows) > 1 and len(offer.touches) < 2:
        names = listed(row.name for row in rows)
        raise PlayRefused(f"{offer.parcel.name} reaches only one creature, but {names} are ticked.")
    move.say(f"{caster.name}: {offer.parcel.name} on {listed(row.name for row in rows)}.")
    deliver(move, caster, offer, rows, found.blow.moment, move.sent.getlist(f"case-{found.blow.pk}"))


def dismiss(move: Move) -> None:
    found = _named(move)
    what = found.offer.parcel.name if found.offer else "an attack"
    move.say(f"Dismissed {what} by {found.attacker.name}.")


def clear_misses(move: Move) -> None:
    """As a turn ends. They go into the log."""
    for each in _waiting_for(move):
        if each.blow.strikes and not each.hits:
            move.settled.append(each.blow)
            _report(move, each)


def attack_of_line(move: Move, row: Row) -> None:
    """A bare line's one attack. It threatens on a 20, for twice its dice."""
    line, target, roller = row.line, move.row(move.sent.get("target")), move.roller
    if line.attack is None or not line.dice:
        raise PlayRefused(f"Give {row.name} an attack bonus and damage first.")
    to_hit, to_damage = line.attack_changes(move.book)
    bonus, dice = line.attack + to_hit, parse_dice(line.dice)
    dice = replace(dice, plus=dice.plus + to_damage)
    total, text = roller.roll("Attack", D20, bonus)
    dealt, rolled = roller.roll("Attack damage", dice)
    swing = Swing(total - bonus, total, f"{text}. Damage {rolled}.", Counter({"": max(dealt, 1)}))
    if swing.die == D20.sides:
        swing.confirm_total, text = roller.roll("Confirmation", D20, bonus)
        swing.confirm_die = swing.confirm_total - bonus
        swing.critical[""] = max(roller.roll("Critical", dice)[0], 1)
        swing.text += f" A threat: {text}, for {swing.critical['']} more."
    strike, chance = hits.strike_of(swing, "Attack", move.sent.getlist("against"), roller)
    move.say(f"{row.name}: At {target.shown_as}.", swing.text + chance)
    blow = Blow(
        attacker=row.combatant, target=target.combatant, strikes=[asdict(strike)], moment=move.fight.moment
    )
    blow.save()
    move.rolled.append(blow)
