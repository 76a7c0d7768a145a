"""A Taste is how much one character wants each skill, feat, spell and item, as weights for the draws.

It is every preference row that fits the character, merged under its plan.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from characters.rules.book.preferences import LISTS, USUAL_WEIGHT, Likes, Plan, read_entry
from characters.rules.book.rulebook import Rulebook, per_rulebook
from characters.rules.book.tables import Spell

Weights = Mapping[str, float]
Voices = tuple[tuple[int, ...], str]  # the preferences, by place, and the plan that write to a list
LEAST_LIKING = 0.05  # so that a slot is filled even if nothing for it is liked
COUNTED_LISTS = ("tools", "kit")  # their numbers are quantities
ADVENTURERS_LISTS = ("kit", "supplies")  # of these, a trade buys only what its own plan names


@dataclass(frozen=True, slots=True)
class Taste:
    skills: Weights
    feats: Weights
    options: Weights
    spell_roles: Weights
    spells: Weights
    weapons: Weights
    free_items: Weights
    spellbooks: Weights
    tools: Weights
    kit: Weights
    supplies: Weights
    bonuses: Weights
    magic_items: Weights
    item_abilities: Weights
    spell_likings: Weights  # of every spell, by its own rating and its role's
    metamagic: Mapping[str, Weights]  # by feat, the spells that suit it
    on_magic_items: Voices  # stands for `magic_items` in the key of a cache
    staples: Mapping[str, Weights] = field(default_factory=dict)  # by kind: spell, skill or material


def taste_for(book: Rulebook, plan: Plan, tags: frozenset[str]) -> Taste:
    return _taste(book, _fitting(book, tags), plan.key)


def shared_list(book: Rulebook, column: str, tags: frozenset[str]) -> Weights:
    """What the preferences say before there is a plan."""
    return merged_list(book, column, _fitting(book, tags), "")


def _fitting(book: Rulebook, tags: frozenset[str]) -> tuple[int, ...]:
    rows = enumerate(_conditions(book))
    return tuple(at for at, (needed, barred) in rows if needed <= tags and barred.isdisjoint(tags))


@per_rulebook
def _conditions(book: Rulebook) -> list[tuple[set[str], set[str]]]:
    """For each preference, the tags that a character must have and must not."""
    return [
        ({tag for tag in row.when if tag[:1] != "!"}, {tag[1:] for tag in row.when if tag[:1] == "!"})
        for row in book.preferences.shared
    ]


@per_rulebook
def _taste(book: Rulebook, fitting: tuple[int, ...], plan_key: str) -> Taste:
    shared, plan = book.preferences.shared, book.preferences.plans.get(plan_key)

    def voices(column: str) -> Voices:
        # Leaving out the rows with nothing to say lets most tastes share one copy of each list.
        speaking = tuple(at for at in fitting if getattr(shared[at], column))
        return speaking, plan_key if plan and getattr(plan, column) else ""

    lists = {column: merged_list(book, column, *voices(column)) for column in LISTS if column != "staples"}
    if plan and plan.trade:
        lists |= {column: merged_list(book, column, (), plan_key) for column in ADVENTURERS_LISTS}
    return Taste(
        **lists,
        spell_likings=_spell_likings(book, voices("spells"), voices("spell_roles")),
        staples=_by_prefix(book, "staples", voices("staples")),
        metamagic=_by_prefix(book, "spells", voices("spells")),
        on_magic_items=voices("magic_items"),
    )


@per_rulebook
def _by_prefix(book: Rulebook, column: str, voices: Voices) -> dict[str, dict[str, float]]:
    """From entries such as "empower-spell:fireball 9" and "skill:ride 3"."""
    found: dict[str, dict[str, float]] = {}
    for entry, weight in merged_list(book, column, *voices).items():
        prefix, _, key = entry.partition(":")
        if key and weight:
            found.setdefault(prefix, {})[key] = weight
    return found


@per_rulebook
def _spell_likings(book: Rulebook, on_spells: Voices, on_roles: Voices) -> Weights:
    rated, roles = merged_list(book, "spells", *on_spells), merged_list(book, "spell_roles", *on_roles)
    spells = (book.spells[key] for key in rated if key in book.spells)
    return _usual_likings(book, on_roles) | {
        each.key: _liking(each, rated[each.key], roles) for each in spells
    }


@per_rulebook
def _usual_likings(book: Rulebook, on_roles: Voices) -> dict[str, float]:
    roles = merged_list(book, "spell_roles", *on_roles)
    return {key: _liking(spell, 2 * spell.weight, roles) for key, spell in book.spells.items()}


def _liking(spell: Spell, rating: float, roles: Weights) -> float:
    return rating * roles.get(spell.role, USUAL_WEIGHT) or LEAST_LIKING


@per_rulebook
def merged_list(book: Rulebook, column: str, fitting: tuple[int, ...], plan_key: str) -> Weights:
    rows: list[Likes] = [book.preferences.shared[at] for at in fitting]
    rows += [book.preferences.plans[plan_key]] if plan_key else []
    usual = 1 if column in COUNTED_LISTS else USUAL_WEIGHT
    entries = (_entry(book, text) for row in rows for text in getattr(row, column))
    return {key: usual if number is None else number for key, number in filter(None, entries)}


@per_rulebook
def _entry(book: Rulebook, text: str) -> tuple[str, float | None] | None:
    return read_entry(text)
