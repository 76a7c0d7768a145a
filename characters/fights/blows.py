"""Attacks and spells that have been rolled: how they stand against their targets, and applying them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property

from characters.fights import giving
from characters.fights.moves import Move
from characters.fights.rows import Row
from characters.fights.ticked import ticked
from characters.models import Blow, Fight, PlayLine
from characters.rules.book.names import plain
from characters.rules.book.rulebook import Rulebook
from characters.rules.playing import gifts, hits, saving
from characters.rules.playing.gifts import Offer, Parcel
from characters.rules.playing.hits import Strike, Wound
from characters.rules.playing.play import PlayRefused
from characters.rules.playing.roller import D20
from characters.rules.playing.rolls import CHECKS
from characters.rules.playing.swings import Swing
from characters.rules.playing.wounds import REGENERATION, bypasses, damage_taken, regenerates
from characters.rules.sheet import Protections
from characters.sheet.sending import offer_from_json
from inventory.goods.dice import parse_dice
from inventory.goods.phrases import listed
from inventory.web.request_values import number

MOST_SHOWN, MOST_READ = 20, 200
_WORDS = {"miss": "misses", "concealed": "is lost to concealment against", "hit": "hits", "critical": "crits"}


@dataclass(frozen=True, slots=True)
class Verdict:
    """One strike against its target's numbers."""

    text: str
    wounds: list[Wound]  # none on a miss
    taken: int
    reduced: bool  # by damage reduction or regeneration, which the game master may know it to overcome


def _all_of(protections: Protections) -> tuple[str, ...]:
    """What a weapon would have to be for nothing to stand in its way."""
    return (*bypasses(protections), REGENERATION)


def judge(strike: Strike, target: Row) -> Verdict:
    protections = target.summary.protections
    ac, against = hits.armor_class(target.summary.armor, strike, target.is_flat_footed)
    outcome = hits.outcome(strike, ac, protections)
    natural = f" (a natural {strike.die})" * (strike.die in (1, D20.sides))
    words = f"against an unknown {against}" if ac is None else f"{_WORDS[outcome]} {against}"
    text = f"{strike.name}: " + (
        "hits without a roll" if strike.automatic else f"{strike.total}{natural} {words}"
    )
    if outcome not in ("hit", "critical"):
        return Verdict(f"{text}." if ac is not None else f"{text}, a miss.", [], 0, False)
    wounds = hits.wounds_of(strike, outcome == "critical", protections)
    results = [damage_taken(protections, each.amount, each.kind, each.overcomes) for each in wounds]
    parts = [
        f"{each.amount} {plain(each.kind) if each.lethal else 'nonlethal'}{f', {why}' if why else ''}"
        for each, (_, why) in zip(wounds, results, strict=True)
    ]
    turns_nonlethal = any(regenerates(protections, each.kind, each.overcomes) for each in wounds[:1])
    at_most = sum(
        damage_taken(protections, each.amount, each.kind, _all_of(protections))[0] for each in wounds
    )
    reduced = turns_nonlethal or sum(taken for taken, _ in results) < at_most
    return Verdict(
        f"{text} for {' + '.join(parts) or 'no damage'}.", wounds, sum(n for n, _ in results), reduced
    )


@dataclass
class Waiting:
    """A blow as the game master sees it."""

    book: Rulebook
    blow: Blow
    attacker: Row
    target: Row | None

    @cached_property
    def verdicts(self) -> list[Verdict]:
        return [judge(Strike(**each), self.target) for each in self.blow.strikes] if self.target else []

    @property
    def hits(self) -> bool:
        return any(each.wounds for each in self.verdicts)

    @property
    def taken(self) -> int:
        return sum(each.taken for each in self.verdicts)

    @property
    def reduced(self) -> bool:
        return any(each.reduced for each in self.verdicts)

    @cached_property
    def offer(self) -> Offer | None:
        line = self.blow.line
        return offer_from_json(line.offer) if line and line.offer and not self.target else None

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
        said = [gifts.in_words(self.book, replace(offer.parcel, save_for_half=""))]
        said += [f"{CHECKS[offer.save]} DC {offer.dc} {offer.saving}"] if offer.save else []
        said += [f"touch attack {listed(str(total) for _, total in offer.touches)}"] if offer.touches else []
        return "; ".join(said)


def _read(fight: Fight) -> list[Blow]:
    """The oldest first. A help that its caster has handed out from the sheet is not among them."""
    found = Blow.objects.waiting().filter(attacker__fight=fight).select_related("line")
    blows = list(found.order_by("-id")[:MOST_READ])
    if helps := [
        each.line for each in blows if each.line and each.line.offer and not each.line.offer.get("save")
    ]:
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
        wounds = [replace(each, overcomes=_all_of(target.summary.protections)) for each in wounds]
    if wounds:
        move.say(f"{target.name}: {giving.strike(move, target, wounds, attacker.source)}")


def _report(move: Move, found: Waiting) -> None:
    attacker, target = found.attacker, found.target
    assert target
    verb = "hits" if found.hits else "misses"
    move.say(f"{attacker.name} {verb} {target.name}.", *(each.text for each in found.verdicts))
    if not target.combatant.hidden:
        move.tell(attacker, f"{verb} {target.shown_as}.")


def _apply_offer(move: Move, found: Waiting, offer: Offer) -> None:
    rows, caster = ticked(move), found.attacker
    cases = saving.cases_that_may_hold(offer, move.sent.getlist(f"case-{found.blow.pk}"))
    if offer.reach == "one" and len(rows) > 1 and len(offer.touches) < 2:
        raise PlayRefused(f"{offer.parcel.name} reaches only one creature.")
    whole = offer.parcel if caster.is_member else replace(offer.parcel, source=caster.source, caster_level=0)
    if caster.combatant.hidden:
        whole = replace(whole, name="An effect")
    theirs, own = whole.share(cases, target=True, caster=False), whole.share(cases, target=False, caster=True)
    if not theirs.gifts and not own.gifts:
        raise PlayRefused("Tick which case holds.")
    move.say(f"{caster.name}: {offer.parcel.name} on {listed(row.name for row in rows)}.")
    for at, row in enumerate(rows):
        parcel = _touching(move, row, offer, theirs, range(at, len(offer.touches), len(rows)))
        if parcel.gifts:
            giving.reach(move, row, offer, parcel, found.blow.moment)
    if own.gifts:
        move.say(f"{caster.name}: {giving.give(move, caster, own, found.blow.moment)}")
    if caster.is_member:
        move.tell(caster, f"uses {whole.name}.")


def _touching(move: Move, row: Row, offer: Offer, parcel: Parcel, rays: range) -> Parcel:
    """What its touch attacks deliver. Several rays are dealt out among the targets, a wound each."""
    if not offer.touches:
        return parcel
    against, landed = ["touch", *move.sent.getlist("against")], []
    for at in rays:
        die, total = offer.touches[at]
        strike = Strike(name="", die=die, total=total, ranged=offer.at_range, circumstances=against)
        ac, name = hits.armor_class(row.summary.armor, strike, row.is_flat_footed)
        outcome = hits.outcome(strike, ac, row.summary.protections)
        move.say(f"{row.name}: {total} {_WORDS[outcome]} {name}.")
        landed += [at] * (outcome == "hit")
    wounds = [gift for gift in parcel.gifts if gift.kind == "damage"]
    if landed and len(wounds) == len(offer.touches):
        others = [gift for gift in parcel.gifts if gift.kind != "damage"]
        return replace(parcel, gifts=(*others, *(wounds[at] for at in landed)))
    return parcel if landed else replace(parcel, gifts=())


def dismiss(move: Move) -> None:
    found = _named(move)
    what = found.offer.parcel.name if found.offer else "an attack"
    move.say(f"Dismissed {what} by {found.attacker.name}.")


def clear_misses(move: Move) -> None:
    """As a turn ends. They go into the log."""
    for each in _waiting_for(move):
        if each.target and not each.hits:
            move.settled.append(each.blow)
            _report(move, each)


def attack_of_line(move: Move, row: Row) -> None:
    """A bare line's one attack. It threatens on a 20, for twice its dice."""
    line, target, roller = row.line, move.row(move.sent.get("target")), move.roller
    if line.attack is None or not line.dice:
        raise PlayRefused(f"Give {row.name} an attack bonus and damage first.")
    total, text = roller.roll("Attack", D20, line.attack)
    dealt, rolled = roller.roll("Damage", parse_dice(line.dice))
    swing = Swing(total - line.attack, total, f"{text}. Damage {rolled}.", Counter({"": max(dealt, 1)}))
    if swing.die == D20.sides:
        swing.confirm_total, text = roller.roll("Confirmation", D20, line.attack)
        swing.confirm_die = swing.confirm_total - line.attack
        swing.critical[""] = max(roller.roll("Critical", parse_dice(line.dice))[0], 1)
        swing.text += f" A threat: {text}, for {swing.critical['']} more."
    strike, chance = hits.strike_of(swing, "Attack", move.sent.getlist("against"), roller)
    move.say(f"{row.name}: At {target.shown_as}.", swing.text + chance)
    blow = Blow(
        attacker=row.combatant, target=target.combatant, strikes=[asdict(strike)], moment=move.fight.moment
    )
    blow.save()
    move.rolled.append(blow)
