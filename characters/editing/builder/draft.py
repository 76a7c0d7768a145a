"""A character that is being built. What is not chosen yet has a stand-in, so that there is always a sheet."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from random import Random

from characters.editing.spell_lists import follow_cantrips
from characters.generator.concept import concept_of
from characters.generator.wealth import budget_estimates
from characters.rules.book.creature_races import race_of, racial_levels
from characters.rules.book.names import by_name
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.words import ABILITIES, GENDERS, MAX_LEVEL
from characters.rules.build import Build, CharacterData, Level
from characters.rules.levels.cantrips import free_cantrips
from characters.rules.levels.replay import standing_after
from inventory.goods.money import coins_for
from inventory.goods.pricing import price_cp

UNNAMED = "Unnamed"
STAND_IN_SCORE = 10
METHODS = {"points": "Point buy", "array": "Array", "rolled": "Roll", "typed": "Type in"}
PARTS = ("race", "classes", "scores", "gender", "name", "money")


@dataclass(slots=True)
class Draft(CharacterData):
    undecided: set[str] = field(default_factory=lambda: set(PARTS))
    method: str = "points"  # of getting scores
    rolls: list[int] = field(default_factory=list)
    racial: int = 0  # the Hit Dice of its race, which are its first levels
    paper: dict[str, str] | None = None  # what was typed, for a draft that is copied from paper
    way_back: str = ""  # the invitation that it was begun for

    def classes(self) -> list[str]:
        """Of each level that was chosen."""
        chosen = [] if "classes" in self.undecided else self.build.levels[self.racial :]
        return [level.character_class for level in chosen]


def blank_draft(book: Rulebook) -> Draft:
    """The race and class that change least stand in."""
    race = min(
        by_name(book.races.values()) or book.races.values(),
        key=lambda row: sum(abs(row.adjustment(each)) for each in ABILITIES) + row.bonus_feats,
    )
    row = min(book.classes.values(), key=lambda row: (row.kind != "npc", row.hit_die, row.skill_points))
    scores, levels = dict.fromkeys(ABILITIES, STAND_IN_SCORE), [Level(row.key, row.hit_die)]
    return Draft(Build(name=UNNAMED, gender=GENDERS[0], race=race.key, base_scores=scores, levels=levels))


def title_of(book: Rulebook, draft: Draft) -> str:
    """Such as "Brunna, Dwarf Fighter 2"."""
    if draft.paper is not None:
        typed = (" ".join(draft.paper.get(name, "").split())[:60] for name in ("name", "classes"))
        return ", ".join(filter(None, typed)) or "From paper"
    build = draft.build
    race = "" if "race" in draft.undecided else race_of(book, build.race).name
    levels = Counter(draft.classes())
    calling = f"{race} {'/'.join(f'{book.classes[key].name} {n}' for key, n in levels.items())}".strip()
    return (
        ", ".join(filter(None, ("" if build.name == UNNAMED else build.name, calling)))
        or "Nothing chosen yet"
    )


def drop_picked_gear(draft: Draft) -> None:
    """What the player added stays."""
    items = draft.loadout.items
    staying = [at for at, gear in enumerate(items) if not gear.generated]
    keep_items(draft, staying)


def keep_items(draft: Draft, indexes: Sequence[int]) -> None:
    items = draft.loadout.items
    places: dict[int | None, int] = {old: new for new, old in enumerate(indexes)}
    draft.loadout.items = [replace(items[at], inside=places.get(items[at].inside)) for at in indexes]


def set_race(book: Rulebook, draft: Draft, key: str) -> None:
    """The gear changes size with its owner, and racial Hit Dice come and go with the race."""
    build, classes = draft.build, draft.classes()
    before, born = race_of(book, build.race), racial_levels(book, build.race)
    build.race = key
    draft.undecided.discard("race")
    for gear in draft.loadout.items:
        gear.size = race_of(book, key).size if gear.size == before.size else gear.size
    if racial_levels(book, key) != born:
        _set_levels(book, draft, classes, Random())


def set_classes(book: Rulebook, draft: Draft, classes: Sequence[str], rng: Random) -> None:
    if list(classes) != draft.classes():
        _set_levels(book, draft, classes, rng)


def _set_levels(book: Rulebook, draft: Draft, classes: Sequence[str], rng: Random) -> None:
    """A level that changes class keeps what any class would give it: its own feat and ability increase."""
    build, born = draft.build, racial_levels(book, draft.build.race)
    cantrips, old = free_cantrips(book, build), build.levels[: draft.racial + len(draft.classes())]
    stand_in = [level.character_class for level in blank_draft(book).build.levels]
    build.levels = []
    for at, key in enumerate((*born, *(classes or stand_in))):
        sides = book.classes[key].hit_die
        level = Level(key, rng.randint(1, sides) if at else sides)
        if at < len(old) and old[at].character_class == key:
            level = old[at]
        elif at < len(old):
            level.ability_increase = old[at].ability_increase
            level.feats = [pick for pick in old[at].feats if pick.slot != "class"]
        build.levels.append(level)
    draft.racial = len(born)
    draft.undecided = draft.undecided - {"classes"} if classes else draft.undecided | {"classes"}
    casters = standing_after(book, build).casting_classes()
    build.spells = {key: picks for key, picks in build.spells.items() if key in casters}
    follow_cantrips(book, draft, cantrips)
    drop_picked_gear(draft)


def usual_budget_cp(book: Rulebook, draft: Draft) -> int:
    """The class's average at 1st level, and the player-character table after it."""
    row = book.classes[draft.classes()[0]] if draft.classes() else None
    return budget_estimates(book, row, min(standing_after(book, draft.build).effective_level, MAX_LEVEL))[
        "pc"
    ]


def money_left_cp(book: Rulebook, draft: Draft) -> int:
    """Below 0 if the gear costs more than there is. One outfit and a first spellbook are free."""
    items, left = draft.loadout.items, draft.build.budget_cp
    if items:
        taste = concept_of(book, draft).taste
        for free in (taste.free_items, taste.spellbooks):
            if gear := next((gear for gear in items if free.get(gear.type)), None):
                left += price_cp(replace(gear, quantity=1), book.catalogue)
    return left - sum(price_cp(gear, book.catalogue) for gear in items)


def count_money(book: Rulebook, draft: Draft) -> None:
    """The purse holds what the gear has left of the budget."""
    if "money" in draft.undecided:
        draft.build.budget_cp = usual_budget_cp(book, draft)
    left = max(0, money_left_cp(book, draft))
    draft.loadout.purse = coins_for(left, platinum=left > 100_00)
    # Before any shopping, the weight of the whole budget would slow the character on every step.
    draft.loadout.coins_weigh = bool(draft.loadout.items)
