"""How a strike that has been rolled stands against its target's numbers."""

from dataclasses import dataclass

from characters.fights.rows import Row
from characters.rules.book.names import plain
from characters.rules.playing import hits
from characters.rules.playing.hits import Strike, Wound
from characters.rules.playing.riders import Rider
from characters.rules.playing.roller import D20
from characters.rules.playing.wounds import REGENERATION, bypasses, damage_taken, regenerates
from characters.rules.sheet import Protections
from characters.sheet.sending import offer_from_json

_WORDS = {"miss": "misses", "concealed": "hits", "through": "hits", "hit": "hits", "critical": "crits"}
LANDED = ("hit", "critical")


@dataclass(frozen=True, slots=True)
class Verdict:
    text: str
    landed: bool = False  # a touch may land without a wound
    wounds: tuple[Wound, ...] = ()
    taken: int = 0
    reduced: bool = False  # by damage reduction or regeneration, which the game master may overrule
    riders: tuple[Rider, ...] = ()


def all_of(protections: Protections) -> tuple[str, ...]:
    """What a weapon would have to be for nothing to stand in its way."""
    return (*bypasses(protections), REGENERATION)


def against(strike: Strike, attacker: Row, target: Row) -> tuple[str, str]:
    """One of `hits.outcome`, and the roll against the AC in words."""
    protections = target.summary.protections
    armor = target.summary.armor_against(attacker.summary.counts_as)
    ac, name = hits.armor_class(armor, strike, target.is_flat_footed)
    outcome = hits.outcome(strike, ac, protections)
    natural = f" (a natural {strike.die})" * (strike.die in (1, D20.sides))
    words = f"against an unknown {name}" if ac is None else f"{_WORDS[outcome]} {name}"
    text = "hits without a roll" if strike.automatic else f"{strike.total}{natural} {words}"
    if outcome == "concealed":
        text += f", but is lost to concealment (d100: {strike.against_concealment})"
    elif outcome == "through":
        text += f", but passes through it (d100: {strike.against_no_body})"
    return outcome, text + ", a miss" * (ac is None and outcome == "miss")


def judge(strike: Strike, attacker: Row, target: Row) -> Verdict:
    protections = target.summary.protections
    outcome, text = against(strike, attacker, target)
    if outcome not in LANDED:
        return Verdict(f"{strike.name}: {text}.")
    wounds = hits.wounds_of(strike, outcome == "critical", protections)
    results = [damage_taken(protections, each.amount, each.kind, each.overcomes) for each in wounds]
    parts = [
        f"{each.amount} {plain(each.kind) if each.lethal else 'nonlethal'}{f', {why}' if why else ''}"
        for each, (_, why) in zip(wounds, results, strict=True)
    ]
    turns_nonlethal = any(regenerates(protections, each.kind, each.overcomes) for each in wounds[:1])
    at_most = sum(
        damage_taken(protections, each.amount, each.kind, all_of(protections))[0] for each in wounds
    )
    taken = sum(amount for amount, _ in results)
    riders = (
        Rider(**{**each, "offer": each["offer"] and offer_from_json(each["offer"])}) for each in strike.riders
    )
    text += f" for {' + '.join(parts) or 'no damage'}" + ", which it regenerates" * turns_nonlethal
    reduced = turns_nonlethal or taken < at_most
    return Verdict(f"{strike.name}: {text}.", True, tuple(wounds), taken, reduced, tuple(riders))


def riders_due(verdicts: list[Verdict], overcomes: bool = False) -> list[Rider]:
    """Once for each hit that carries it. One that is a choice, or needs several hits, comes only once."""
    due, counts = [], dict[str, int]()
    for verdict in verdicts:
        harmless = verdict.wounds and not (verdict.taken or overcomes)
        for rider in verdict.riders:
            count = counts[rider.name] = counts.get(rider.name, 0) + 1
            every_hit = rider.offer and rider.after_hits == 1
            if (every_hit or count == rider.after_hits) and not (rider.by_injury and harmless):
                due.append(rider)
    return due
