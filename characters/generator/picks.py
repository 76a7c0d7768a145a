"""Domains, styles, familiars, languages and every other pick from a group."""

from collections.abc import Collection
from random import Random

from characters.generator.chance import drawn_order
from characters.generator.concept import Concept
from characters.generator.skills import favorite_skills
from characters.generator.weapons import main_weapon, obtainable
from characters.rules.book.options import option_row, pick_options
from characters.rules.book.rulebook import Rulebook, group_options, per_rulebook
from characters.rules.book.tables import ChoiceGroup
from characters.rules.levels.standing import Standing

UNRATED = 4
NO_PICK = "none"


def make_picks(
    concept: Concept, has: Standing, choices: dict[str, list[str]], passed: Collection[str], rng: Random
) -> None:
    """Makes every open pick but those of the `passed` groups, and adds them to a level's `choices`."""
    done, wishes = set(passed), dict[str, list[str]]()
    while waiting := [has.book.groups[offer.group] for offer in has.offers if offer.group not in done]:
        group = min(waiting, key=lambda group: bool(group.raises))
        order = wishes[group.key] = wishes.get(group.key) or _wishes(concept, has, group, rng)
        key = next((key for key in order if key == NO_PICK or not has.why_not_pick(group.key, key)), NO_PICK)
        if key == NO_PICK:
            done.add(group.key)
        else:
            has.pick(group.key, key)
            choices.setdefault(group.key, []).append(key)
            order.append(order.pop(order.index(key)))  # one that can be picked twice waits its turn


def _wishes(concept: Concept, has: Standing, group: ChoiceGroup, rng: Random) -> list[str]:
    """The group's options, legal or not, in the order that the character wants them."""
    liked = concept.taste.options
    odds = {
        key: liked.get(entry, _usual_weight(concept, has, group, key))
        for key, entry in _on_offer(has.book, group.key)
    }
    if group.optional and not group.companion:
        odds[NO_PICK] = liked.get(f"{group.key}:{NO_PICK}", UNRATED)
    order = drawn_order(odds, rng, power=3)
    if group.options == "skills" and not has.ranks:
        order = [key for key in favorite_skills(concept, has, rng) if key in odds]
    # Such a pick trains the character in its weapon, so a martial one is open to anyone.
    if group.options == "weapons" and (weapon := main_weapon(concept, has, rng, (group.only or "martial",))):
        order.insert(0, weapon.key)
    asked = [pick.option or pick.key for pick in concept.picks if pick.group == group.key]
    if concept.aim:
        asked += concept.aim.picks(has, group.key)
        barring = {f"prohibited:{school}" for school in concept.aim.schools()}
        options = group_options(has.book, group.key)
        order.sort(
            key=lambda key: key in options and any(row.target in barring for row in options[key].effects)
        )
    return asked + order


@per_rulebook
def _on_offer(book: Rulebook, group_key: str) -> list[tuple[str, str]]:
    """The options that are not retired, each with the entry that would rate it."""
    kind, keys = book.groups[group_key].options, list(pick_options(book, group_key))
    if kind == "weapons":
        keys = [key for key in keys if obtainable(book.catalogue.types[key])]
    elif kind != "classes":
        keys = [key for key in keys if not option_row(book, group_key, key).retired]
    return [(key, f"{group_key}:{key}") for key in keys]


def _usual_weight(concept: Concept, has: Standing, group: ChoiceGroup, key: str) -> float:
    """For an option that no row rates."""
    match group.options:
        case "skills":
            return has.ranks.get(key, 0)
        case "spells":
            return concept.taste.spell_likings[key]
        case "companions":
            creature = has.book.creatures[key]
            # The mightiest that its master can have, and one that can follow over land.
            return 0 if creature.aquatic else UNRATED + (creature.companion_from or 0) / 2
        case "classes":
            return has.casting_level(key) ** 3
    return UNRATED
