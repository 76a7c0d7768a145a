"""The templates that the editor offers a character, each with its options or with why it cannot be had."""

from dataclasses import dataclass, field

from characters.generator.templating import with_pick
from characters.rules.book.layering import titled
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.templates import Template, TemplatePick
from characters.rules.build import Build
from characters.rules.levels.makeup import race_for
from characters.rules.levels.template_rules import why_not_animal
from inventory.goods.lookup import folded


@dataclass(slots=True)
class TemplateOffer:
    """One template, or all the varieties of a family."""

    name: str
    varieties: list[Template] = field(default_factory=list)
    animals: list[tuple[str, str]] = field(default_factory=list)  # keys and names
    abilities: list[tuple[str, str]] = field(default_factory=list)  # slugs and names
    why_not: str = ""

    @property
    def first(self) -> Template:
        return self.varieties[0]


def held_templates(book: Rulebook, build: Build) -> list[tuple[str, str, str]]:
    """Each one's key, name and summary."""
    held = []
    for pick in build.templates:
        row = book.templates.get(pick.template)
        name = (titled(book, row, pick.animal, "") if pick.animal else row.name) if row else pick.template
        held.append((pick.template, name, row.summary if row else "This site does not have it."))
    return held


def _animals(book: Rulebook, row: Template, size: str) -> list[tuple[str, str]]:
    suiting = (each for each in book.creatures.values() if not why_not_animal(book, row, each.key, size))
    return sorted(((each.key, each.name) for each in suiting if not each.retired), key=lambda each: each[1])


def template_offers(book: Rulebook, build: Build) -> list[TemplateOffer]:
    """Without those that it has, and their other varieties."""
    rows = [book.templates[pick.template] for pick in build.templates if pick.template in book.templates]
    had, size = {row.family or row.key for row in rows}, race_for(book, build).size
    offers: dict[str, TemplateOffer] = {}
    for row in book.templates.values():
        if row.retired or (row.family or row.key) in had:
            continue
        offer = offers.setdefault(row.family or row.key, TemplateOffer(row.family or row.name))
        animals = _animals(book, row, size) if row.animal_type else []
        try:
            with_pick(book, build, TemplatePick(row.key, animals[0][0] if animals else ""))
        except ValueError as refusal:
            offer.why_not = offer.why_not or str(refusal).replace(row.name, offer.name, 1)
            continue
        offer.varieties.append(row)
        offer.animals = offer.animals or animals
        offer.abilities = offer.abilities or [(folded(name), name) for name in row.optional_abilities]
    return sorted(offers.values(), key=lambda offer: offer.name)
