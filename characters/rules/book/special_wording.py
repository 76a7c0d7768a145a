"""Each mechanism of special ability in words, from its numbers."""

from collections.abc import Sequence
from dataclasses import dataclass

from characters.rules.book.names import name_in, plain
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.special_features import Harm
from characters.rules.book.special_terms import read_summons
from characters.rules.book.specials import SpecialAbility
from characters.rules.book.spell_numbers import SAVES, SpellCondition
from characters.rules.book.spell_wording import time_in_words
from characters.rules.book.words import ABILITY_NAMES
from inventory.goods.phrases import counted, listed

# A sentence in square brackets is left out when one of its numbers is empty.
_WORDING = {
    "unique": "[Comes with a hit by its {attacks}.] [Area: {area}.] [Victims: up to {largest}.] "
    "[Effect: {harm}.]",
    "ability-damage": "[Comes with a hit by its {attacks}.] The victim takes {harm}.",
    "ability-drain": "[Comes with a hit by its {attacks}.] The victim takes {harm}. Only magic undoes it. "
    "[Each drain gives it {amount} temporary hit points.]",
    "breath-weapon": "Area: {area}. [Effect: {harm}.]",
    "constrict": "Each grapple check that it wins squeezes for {harm}. [Victims: up to {largest}.]",
    "disease": "[Spread by its {attacks}.] It sets in after {delay}, and then deals {harm} each day until "
    "two saves in a row succeed.",
    "distraction": "A living foe that starts a turn inside the swarm is {harm}. Casting there takes a "
    "Concentration check of DC 20 + the spell's level.",
    "energy-drain": "[Comes with a hit by its {attacks}.] A living victim takes {harm}, or twice that on a "
    "critical. [It gains {temporary_hp} temporary hit points for an hour.] [A day later, each level that "
    "remains is lost for good unless a DC {dc} Fortitude save succeeds.]",
    "fast-healing": "It regains {points} at the start of each turn, nonlethal damage first.",
    "fear-aura": "Foes within {area} are {harm}. One that saves is safe from it for a day.",
    "frightful-presence": "When it attacks or charges, foes within {area} that have fewer than {hit_dice} "
    "Hit Dice are {harm}. One that saves is safe from it for a day.",
    "gaze": "Anyone within {area} who can see its eyes saves at the start of each turn. [Effect: {harm}.] "
    "Looking away avoids it half of the time, but gives the creature concealment.",
    "improved-grab": "After a hit[ with its {attacks}], it may grapple a foe of up to {largest} at "
    "{grapple}. That costs no action and provokes nothing.",
    "incorporeal": "Nothing mundane can hurt it, and magic from a solid source fails half of the time, "
    "except for force, ghost touch, and positive or negative energy. It moves through objects in silence.",
    "paralysis": "[Comes with a hit by its {attacks}.] [Area: {area}.] The victim is {harm}.",
    "poison": "[Comes with a hit by its {attacks}.] [Area: {area}.] [At once: {harm}.]",
    "pounce": "A charge can end in a full attack, with any rakes.",
    "powerful-charge": "When it charges, a hit[ with its {attacks}] deals {harm} in all.",
    "rake": "It has {rakes} against a foe that it began its turn grappling, each at {attack}.",
    "regeneration": "It sheds {amount} nonlethal damage at the start of each turn, and every wound is "
    "nonlethal[ unless it comes from {overcome_by}].",
    "rend": "Two hits in one turn[ with its {attacks}] tear the foe for another {harm}.",
    "rock-throwing": "It throws rocks at {attack}, as far as five increments of {amount} ft.",
    "summon": "It calls {summons}, to stay for {delay}. [This counts as a level {amount} spell.]",
    "swallow-whole": "With a grapple check at {grapple}, it gulps down a held foe of up to {largest}, who "
    "then takes {harm} each round. Dealing {amount} damage to AC {inner_ac} with a light slashing or "
    "piercing weapon opens a way out.",
    "swarm": "Whoever shares its space when its move ends takes {harm}, with no attack roll.",
    "trample": "As a full-round action it moves up to twice its speed over foes of up to {largest}, for "
    "{harm}. Each may make an attack of opportunity at -4 in place of the save.",
    "trip": "After a hit[ with its {attacks}], it may try to trip at no cost. That provokes nothing, and "
    "the foe cannot trip it in return.",
    "turn-resistance": "Against turning and rebuking it counts as {turning_hit_dice} Hit Dice.",
    "web": "With a ranged touch attack it webs a foe[ of up to {largest}][ within {area}], who is {harm}. "
    "Getting free takes a standard action and a DC {dc} Escape Artist or DC {burst_dc} Strength check.",
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Figures:
    """What a creature's own numbers make of a row."""

    inflicts: Sequence[Harm]
    later: Sequence[Harm]
    largest: str  # a size, or empty
    attack: str  # its bonus and damage, if it is a line among the attacks
    dc: int
    save_effect: str  # empty if no save avoids it
    hit_dice: int
    grapple: int
    inner_ac: int
    temporary_hp: int


def _harm(book: Rulebook, harm: Harm) -> str:
    case = f" ({harm.case})" if harm.case else ""
    if isinstance(harm, SpellCondition):
        lasting = f" for {time_in_words(harm)}" if harm.time else ""
        return f"{name_in(book.conditions, harm.condition).lower()}{lasting}{case}"
    if harm.kind == "negative-levels":
        return f"{harm.dice} negative level{'s' * (harm.dice != '1')}{case}"
    kinds = [ABILITY_NAMES.get(kind, kind) for kind in harm.types]
    return " ".join([harm.dice, *kinds, "drain" if harm.kind == "ability-drain" else "damage"]) + case


def _harms(book: Rulebook, harms: Sequence[Harm]) -> str:
    return listed((_harm(book, each) for each in harms), "or" if all(each.case for each in harms) else "and")


def summons_in_words(book: Rulebook, row: SpecialAbility) -> list[str]:
    """Such as "2d10 × Dretch (35%)"."""
    return [
        f"{each.dice} × {name_in(book.creatures, each.creature)}"
        + f" ({each.percent}%)" * (each.percent < 100)
        for each in map(read_summons, row.summons)
    ]


def _fill(wording: str, values: dict[str, object]) -> str:
    given = {name: value for name, value in values.items() if value}
    pieces = []
    for at, piece in enumerate(wording.replace("]", "[").split("[")):
        try:
            pieces.append(piece.format_map(given if at % 2 else values))
        except KeyError:
            continue
    return " ".join("".join(pieces).replace("ft..", "ft.").split())


def special_in_words(book: Rulebook, row: SpecialAbility, figures: Figures) -> str:
    amount, size = row.amount or 0, figures.largest
    values: dict[str, object] = {
        "amount": amount,
        "area": row.area,
        "attack": figures.attack,
        "attacks": listed(row.attacks, "or"),
        "burst_dc": figures.dc + amount,
        "dc": figures.dc,
        "delay": row.delay,
        "grapple": f"{figures.grapple:+d}",
        "harm": _harms(book, figures.inflicts),
        "hit_dice": figures.hit_dice,
        "inner_ac": figures.inner_ac,
        "largest": size and f"{size.capitalize()} size",
        "later": _harms(book, figures.later),
        "overcome_by": plain(row.overcome_by),
        "points": counted(amount, "hit point"),
        "rakes": counted(amount, "more claw attack"),
        "recharge": row.recharge,
        "save": figures.save_effect and f"{SAVES[row.save_kind]} DC {figures.dc} {figures.save_effect}",
        "summons": listed(summons_in_words(book, row), "or"),
        "switch": row.switch and name_in(book.conditions, row.switch),
        "temporary_hp": figures.temporary_hp,
        "turning_hit_dice": figures.hit_dice + amount,
    }
    again = ", with a second save" * bool(figures.save_effect)
    ending = f" [{{delay}} later{again}: {{later}}.] [{{save}}.] [It recharges in {{recharge}}.]"
    words = _fill(f"{_WORDING[row.kind]}{ending} [Using it switches on {{switch}}.]", values)
    return " ".join(filter(None, [row.text, words] if row.kind == "unique" else [words, row.text]))
