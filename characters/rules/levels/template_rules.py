"""Who may have a template. Each reason follows the template's name: "Vampire needs …"."""

from collections.abc import Iterator

from characters.rules.book import sizes
from characters.rules.book.bestiary import Layer, is_plain
from characters.rules.book.names import plain
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.tables import Race
from characters.rules.book.templates import Template, TemplatePick
from characters.rules.book.words import ALIGNMENTS
from characters.rules.build import Build
from characters.rules.levels.attainments import Attainments
from characters.rules.levels.makeup import barring_class, own_dice
from characters.rules.levels.prerequisites import why_unmet
from characters.rules.sheet import Problem
from inventory.goods.lookup import folded


def _either(words: list[str]) -> str:
    return " or ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def why_not_animal(book: Rulebook, template: Template, key: str, size: str) -> str:
    animal = book.creatures.get(key)
    if animal is None or not is_plain(animal, template.animal_type):
        return f"needs a creature of the {plain(template.animal_type)} type to change into"
    if sizes.steps_between(animal.size, size) > 1:
        return f"needs an animal within one size of {size.capitalize()}, and {animal.name} is not"
    return ""


def _why_not_body(book: Rulebook, template: Template, pick: TemplatePick, race: Race, own_type: str) -> str:
    kinds = (own_type, *race.nature.subtypes)
    if template.for_types and set(kinds).isdisjoint(template.for_types):
        wanted = _either([plain(key) for key in template.for_types])
        return f"needs a creature of the {wanted} type, and this one's is {plain(own_type)}"
    if barred := next((key for key in kinds if key in template.barred_types), ""):
        return f"is not for a creature of the {plain(barred)} {'type' if barred == own_type else 'subtype'}"
    offered = [folded(name) for name in template.optional_abilities]
    if len(pick.abilities) > template.most_optional or not set(pick.abilities) <= set(offered):
        return (
            f"takes up to {template.most_optional} of: {', '.join(offered)}" if offered else "has no options"
        )
    return why_not_animal(book, template, pick.animal, race.size) if template.animal_type else ""


def why_not_layer(has: Attainments, layer: Layer, build: Build) -> str:
    """`has` stands just before the layer."""
    book, pick, race = has.book, layer.pick, layer.over
    if pick is None or race is None:
        return ""
    template = book.templates[pick.template]
    if reason := _why_not_body(book, template, pick, race, has.creature_type):
        return reason
    alignment = pick.former_alignment or has.alignment
    if alignment and alignment not in (*(template.for_alignments or ALIGNMENTS), *template.alignments):
        return f"is not for a {ALIGNMENTS[alignment].lower()} creature"
    if template.most_hit_dice and (dice := len(own_dice(race, build))) > template.most_hit_dice:
        return f"takes a creature of at most {template.most_hit_dice} Hit Dice, and this one has {dice}"
    if lacking := [
        need for need in template.prerequisites if need.kind == "ability" and need.subject in has.missing
    ]:
        return f"needs {lacking[0].subject.capitalize()} {lacking[0].minimum}, and it has no such score"
    return why_unmet(template.prerequisites, has)


def idle_templates(book: Rulebook, build: Build) -> Iterator[Problem]:
    """Those that `working_templates` leaves out."""
    families: set[str] = set()
    for pick in build.templates:
        row = book.templates.get(pick.template)
        if row is None:
            yield Problem(
                "unknown-key",
                f"The rules have no template “{pick.template}”, so it does nothing.",
                "templates",
            )
        elif key := barring_class(row, build):
            yield Problem(
                "template",
                f"{row.name} cannot count beside {book.classes[key].name}, which gives the same.",
                "templates",
            )
        elif (row.family or row.key) in families:
            yield Problem("template", f"{row.family or row.name} counts only once.", "templates")
        else:
            families.add(row.family or row.key)
