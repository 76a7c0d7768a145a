"""Choosing among the routes into a prestige class, for a new character or for one with a goal."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from random import Random

from characters.generator.chance import drawn_order
from characters.generator.plans import class_tags, main_of, top_spell_level
from characters.generator.routes import Route, RouteFinder, find_routes, open_classes
from characters.generator.taste import shared_list
from characters.rules.book.creature_notation import BY_CLASS
from characters.rules.book.creature_races import race_of
from characters.rules.book.rulebook import Rulebook, per_rulebook
from characters.rules.book.tables import CharacterClass, Race
from characters.rules.book.words import MAX_LEVEL
from characters.rules.build import Build
from characters.rules.levels.replay import standing_after
from characters.rules.levels.standing import Standing

_A_LEVEL_LATER = 0.3  # how much less likely a route is for each level that it takes longer
_A_NEW_CLASS = 2  # levels that a class must save, for a character with a goal to take it up


@per_rulebook
def _rated_classes(book: Rulebook, goal: str) -> Mapping[str, float]:
    """From the preferences' options such as "way-in:rogue 9"."""
    options = shared_list(book, "options", class_tags(book, goal))
    return {key: options[entry] for key in open_classes(book, goal) if options.get(entry := f"way-in:{key}")}


def _likeness(book: Rulebook, goal: CharacterClass, row: CharacterClass) -> float:
    """For a class that no preference rates: how well the prestige class carries on what it does."""
    skills = len({*goal.class_skills} & {*row.class_skills}) / len(
        {*goal.class_skills, *row.class_skills} or " "
    )
    likeness = (1 + 4 * skills) / (1 + abs(goal.hit_die - row.hit_die) / 4)
    return likeness * (1 + top_spell_level(book, row.key, MAX_LEVEL) ** 2 if goal.advances else 1)


def _odds(
    book: Rulebook, goal: str, routes: Sequence[Route], rated: Mapping[str, float]
) -> dict[Route, float]:
    def liking(key: str) -> float:
        return rated.get(key) or _likeness(book, book.classes[goal], book.classes[key])

    def odds(route: Route) -> float:
        # A second class counts against a route as a level more does.
        return (sum(map(liking, route)) / len(route)) ** 3 * _A_LEVEL_LATER ** (len(route) + len(set(route)))

    return {route: odds(route) for route in routes}


@per_rulebook
def _weighed_routes(book: Rulebook, goal: str, race: str, rated_only: bool) -> dict[Route, float]:
    rated = _rated_classes(book, goal) if rated_only else {}
    pool = tuple(rated) if rated_only else open_classes(book, goal)
    return _odds(book, goal, find_routes(book, goal, race_of(book, race), pool), rated)


def routes_in_turn(
    book: Rulebook, goal: str, race: Race, pool: Sequence[str], rng: Random
) -> Iterator[Route]:
    """Through the `pool` of classes, if any was asked for. Else the usual routes, and then all others."""
    if pool:
        routes = find_routes(book, goal, race, pool)
        yield from sorted(routes, key=lambda route: (len(set(route)) < len(pool), len(route)))
        return
    for rated_only in (True, False):
        yield from drawn_order(_weighed_routes(book, goal, race.key, rated_only), rng, power=1)


def with_prestige_levels(
    book: Rulebook, route: Route, goal: CharacterClass, levels: int | None, total: int
) -> tuple[str, ...]:
    """The class of every level. What the prestige class does not take goes to the route's main class."""
    prestige = (goal.key,) * (levels or min(goal.last_level, total - len(route)))
    main = main_of(book, route)
    rest = (main,) * (total - len(route) - len(prestige))
    if levels or book.classes[main].single_path:
        at = route.index(main)
        return route[:at] + rest + route[at:] + prestige
    return route + prestige + rest


def next_class(book: Rulebook, build: Build) -> str:
    """For a level in one click: toward the goal if there is a way, and otherwise on with the last class."""
    has, taken = standing_after(book, build), [level.character_class for level in build.levels]
    if goal := book.classes.get(build.goal):
        if not has.why_not_class(goal):
            return goal.key
        if goal.key not in taken and (route := route_to_goal(book, build)):
            return route[0]
    creature = has.nature.creature
    # One that advances only by class takes up the class that its kind favors.
    if creature and not has.class_level and creature.favored_class and creature.advancement == (BY_CLASS,):
        return creature.favored_class
    taken = [key for key in taken if not has.why_no_more_dice(key)] or taken
    unfinished = (key for key in reversed(taken) if not has.why_not_class(book.classes[key]))
    ended = has.class_levels[taken[-1]] >= book.classes[taken[-1]].last_level
    return next(unfinished, taken[-1]) if ended else taken[-1]


def goal_progress(book: Rulebook, build: Build) -> str:
    """What is still missing, and how soon; "" without a goal, or once it is reached."""
    goal = book.classes.get(build.goal)
    if goal is None or goal.key in build.class_levels():
        return ""
    if not (reason := standing_after(book, build).why_not_class(goal)):
        return f"{goal.name} is open at the next level."
    if route := route_to_goal(book, build):
        return f"{goal.name} {reason}. “Level up” can enter it at level {len(build.levels) + len(route) + 1}."
    return f"{goal.name} {reason}. “Level up” finds no way into it."


def route_to_goal(book: Rulebook, build: Build) -> Route:
    """The levels still to take before the goal; none if they cannot be found."""
    if build.goal not in book.classes or standing_after(book, build).has_left(build.goal):
        return ()
    taken = [level.character_class for level in build.levels]

    def start(_: Sequence[str]) -> Standing:
        has = standing_after(book, build)
        has.known = {}  # so it is judged by the spells that it can still learn
        return has

    def quickest(pool: Iterable[str], most: int) -> Route:
        finder = RouteFinder(book, build.goal, start, taken, most)
        routes = finder.routes([key for key in dict.fromkeys(pool) if book.classes[key].kind != "prestige"])
        return min(routes, key=lambda route: (len(route), len({*route} - {*taken})), default=())

    own = quickest(reversed(taken), MAX_LEVEL)
    others = (*reversed(taken), *_rated_classes(book, build.goal), *open_classes(book, build.goal))
    return quickest(others, len(own) - _A_NEW_CLASS if own else MAX_LEVEL) or own
