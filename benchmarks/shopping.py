"""How well the generator shops, by class and level. Run it as `python -m benchmarks.shopping`."""

import argparse
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from benchmarks.sites import load_rules, temporary_site
from benchmarks.tables import Table
from characters.generator.concept import concept_of
from characters.generator.generate import generate
from characters.generator.outline import outline_for
from characters.generator.request import Request, clean_level, clean_wealth
from characters.rules.book.rulebook import Rulebook
from characters.rules.build import CharacterData
from characters.rules.compute import compute_sheet
from characters.rules.sheet import Sheet
from inventory.goods.pricing import price_cp

LEVELS = (1, 5, 10, 15, 20)
HEADINGS = (
    "Level", "Median AC", "Spent", "Main item", "Resistance", "Top spells", "Overspent", "Problems", "Sets",
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Outcome:
    ac: int
    spent: float  # on gear, as a share of the budget
    over_budget: bool
    main_item: bool  # an item raises the plan's main ability
    resistance: bool
    top_spells: bool  # true of those who cast none, too
    problems: int
    equipped: frozenset[str]


def paid_cp(book: Rulebook, data: CharacterData) -> tuple[int, int]:
    """For gear, and for gems. The outfit and the first spellbook are free."""
    taste, catalogue = concept_of(book, data).taste, book.catalogue
    items = data.loadout.items
    free = [
        next((gear for gear in items if gear.type in keys), None)
        for keys in (taste.free_items, taste.spellbooks)
    ]
    total = sum(price_cp(gear, catalogue) for gear in items if gear not in free)
    gems = sum(price_cp(gear, catalogue) for gear in items if catalogue.types[gear.type].kind == "gem")
    return total - gems, gems


def outcome_of(book: Rulebook, data: CharacterData, sheet: Sheet) -> Outcome:
    gear_cp, gems_cp = paid_cp(book, data)
    main = sheet.scores[concept_of(book, data).plan.abilities[0]]
    return Outcome(
        ac=sheet.ac.total,
        spent=gear_cp / max(1, data.build.budget_cp),
        over_budget=gear_cp + gems_cp + data.loadout.purse.total_cp > data.build.budget_cp,
        main_item=any(part.origin == "item" and part.applies and part.value > 0 for part in main.parts),
        resistance=any(part.type == "resistance" and part.applies for part in sheet.will.parts),
        top_spells=all(problem.code != "casting-ability" for problem in sheet.problems),
        problems=len(sheet.problems),
        equipped=frozenset(gear.name for gear in data.loadout.items if gear.slot),
    )


def sample(
    book: Rulebook, class_key: str, level: int, wealth: str | int, seeds: int, race: str | None = None
) -> list[Outcome]:
    requests = (
        Request(race=race, character_class=class_key, level=level, wealth=wealth, seed=seed)
        for seed in range(seeds)
    )
    characters = (generate(book, request) for request in requests)
    return [outcome_of(book, data, compute_sheet(book, data)) for data in characters]


def figures(outcomes: list[Outcome]) -> tuple[object, ...]:
    def share(field: str) -> str:
        return f"{sum(getattr(each, field) for each in outcomes) / len(outcomes):.0%}"

    return (
        f"{median(each.ac for each in outcomes):g}",
        f"{median(each.spent for each in outcomes):.0%}",
        share("main_item"),
        share("resistance"),
        share("top_spells"),
        sum(each.over_budget for each in outcomes),
        sum(each.problems for each in outcomes),
        len({each.equipped for each in outcomes}),
    )


def _is_possible(book: Rulebook, class_key: str, level: int) -> bool:
    """A prestige class has no members at the lowest levels, and a retired class has none at all."""
    try:
        outline_for(book, Request(character_class=class_key, level=level), 0)
    except ValueError:
        return False
    return True


def print_report(
    book: Rulebook, wealth: str | int = "pc", seeds: int = 200, levels: Sequence[int] = LEVELS
) -> None:
    table = Table({"Class": 16} | dict.fromkeys(HEADINGS, 5))
    for row in sorted(book.classes.values(), key=lambda row: row.kind):
        for level in (level for level in levels if _is_possible(book, row.key, level)):
            table.row(row.name, level, *figures(sample(book, row.key, level, wealth, seeds)))
    sets = {each.equipped for each in sample(book, "cleric", 10, "npc", 100, race="dwarf")}
    print(f"\n100 level 10 dwarf clerics with NPC wealth wear {len(sets)} different sets of items.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=200)
    parser.add_argument("--wealth", type=clean_wealth, default="pc")
    parser.add_argument("--levels", type=clean_level, nargs="+", default=LEVELS)
    options = parser.parse_args()
    with temporary_site():
        from characters.storage.rulebook import current_rulebook

        load_rules()
        print_report(current_rulebook(), options.wealth, options.seeds, options.levels)


if __name__ == "__main__":
    main()
