"""A whole character from what a paper sheet holds."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from random import Random

from characters.editing.builder.completing import fill_levels
from characters.editing.builder.paper import lists
from characters.editing.builder.paper.doubts import Doubt, Doubts
from characters.editing.builder.paper.spells import read_spells
from characters.editing.spell_lists import follow_cantrips
from characters.formats.history.levels import Totals, spread_hit_points, work_out_levels
from characters.formats.wording import pounds
from characters.formats.written.lists import check_length
from characters.formats.written.wearing import add_readings
from characters.generator.advance import top_up_spells
from characters.generator.concept import concept_of
from characters.generator.spells import prepare_spells
from characters.rules.book.creature_races import race_of, racial_levels
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.variants import USUAL, Variants
from characters.rules.book.words import ABILITIES, ABILITY_NAMES
from characters.rules.build import Build, CharacterData, Level, PlayState
from characters.rules.compute import compute_casting, compute_sheet
from characters.rules.levels.replay import standing_after
from characters.rules.personal.overlay import book_for
from inventory.goods.gear import Coins, Loadout
from inventory.goods.pricing import wealth_cp

LISTS = ("skills", "feats", "languages", "picks", "spells", "prepared", "gear")


@dataclass(slots=True, kw_only=True)
class Paper:
    """The lists are text, as written."""

    name: str
    gender: str
    race: str
    classes: str
    scores: Mapping[str, int]  # with race and increases
    with_items: bool = False  # whether the scores and hit points also count what is worn
    hit_points: int | None = None
    alignment: str = ""
    xp: int | None = None
    skills: str = ""
    feats: str = ""
    languages: str = ""
    picks: str = ""
    spells: str = ""
    prepared: str = ""
    gear: str = ""
    money: Coins = field(default_factory=Coins)
    notes: str = ""
    variants: Variants = USUAL
    fill: bool = False  # pick whatever is missing


@dataclass(slots=True)
class Copy:
    data: CharacterData
    doubts: list[Doubt]
    remarks: list[str]  # what was decided for the player, or could not be kept


class Unreadable(ValueError):
    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


@contextmanager
def _reading(field: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise Unreadable(field, str(error)) from error


def _read_totals(site: Rulebook, paper: Paper, doubts: Doubts) -> Totals:
    """Also gives the build its race, spells and personal rules, and levels with nothing in them."""
    build = doubts.build
    with _reading("race"):
        build.race = lists.read_race(site, doubts, paper.race)
    with _reading("skills"):
        ranks = lists.read_ranks(site, doubts, paper.skills)
    with _reading("classes"):
        classes = lists.read_classes(site, doubts, paper.classes, ranks)
    with _reading("feats"):
        feats = lists.read_feats(site, doubts, paper.feats, standing_after(site, build))
    with _reading("languages"):
        languages = lists.read_languages(site, doubts, paper.languages)
    book = book_for(site, build)
    build.levels = [Level(key, 1) for key in (*racial_levels(book, build.race), *classes)]
    has = standing_after(book, build)
    with _reading("picks"):
        picks = lists.read_picks(site, doubts, paper.picks, lists.groups_offered(book, list(has.features)))
    casters = [book.classes[key] for key in has.casting_classes()]
    for name, text in (("spells", paper.spells), ("prepared", paper.prepared)):
        with _reading(name):
            read_spells(site, doubts, text, casters, preparing=name == "prepared")
    return Totals(classes, paper.scores, ranks, feats, picks, languages)


def _from_items(book: Rulebook, data: CharacterData) -> dict[str, int]:
    worn, bare = (compute_sheet(book, each).scores for each in (data, CharacterData(data.build)))
    return {ability: worn[ability].total - bare[ability].total for ability in ABILITIES}


def _set_hit_points(book: Rulebook, data: CharacterData, paper: Paper) -> Iterator[str]:
    """Yields remarks."""
    build, counted = data.build, data if paper.with_items else CharacterData(data.build)
    if paper.hit_points is None or build.variants.hit_points != "rolled":
        for level in build.levels[0 if racial_levels(book, build.race) else 1 :]:
            level.hit_die = book.classes[level.character_class].hit_die // 2 + 1
        total = compute_sheet(book, counted).hp.total
        if build.variants.hit_points == "rolled":
            yield "No hit points were given, so each die after the first counts as half plus 1."
        elif paper.hit_points not in (None, total):
            yield f"Your table’s rule for hit points gives {total}, not {paper.hit_points}."
        return
    sheet = compute_sheet(book, counted)
    bonus = sheet.scores["con"].modifier
    besides = sheet.hp.total - sum(max(1, level.hit_die + bonus) for level in build.levels)
    spread_hit_points(book, build, paper.hit_points - besides, bonus)
    if (total := compute_sheet(book, counted).hp.total) != paper.hit_points:
        yield f"No dice give {paper.hit_points} hit points. The nearest is {total}."


def _differences(book: Rulebook, data: CharacterData, totals: Totals) -> Iterator[str]:
    has = standing_after(book, data.build)
    for key, ranks in totals.ranks.items():
        if has.ranks.get(key, 0) != ranks:
            name, held = book.skills[key].name, has.ranks.get(key, 0)
            yield f"No points buy {ranks:g} ranks in {name}, so it has {held:g}."
    for key, score in totals.scores.items():
        if has.scores[key] != score and key not in has.nature.missing:
            yield f"{ABILITY_NAMES[key]} cannot be {score} with this race, so it is {has.scores[key]}."


def _burden(book: Rulebook, data: CharacterData) -> Iterator[str]:
    """Few paper sheets count the load, and so their AC and speed differ from ours."""
    load = compute_sheet(book, data).load
    if load.category != "light":
        yield (
            f"You carry {pounds(load.weight_lb)}, which is more than a light load and can cost AC and speed. "
            "Coins count too, unless you turn that off in the purse."
        )


def _prepare_blank_lists(book: Rulebook, data: CharacterData, rng: Random) -> bool:
    """A list that changes every day is seldom on a sheet. Returns whether it prepared anything."""
    has = standing_after(book, data.build)
    blank = {
        key
        for key in has.casting_classes()
        if key not in data.build.spells or not data.build.spells[key].prepared
    }
    for casting in compute_casting(book, data, has):
        if casting.character_class.key in blank:
            prepare_spells(concept_of(book, data, casting.character_class.key), has, data.build, casting, rng)
    return any(picks.prepared for key, picks in data.build.spells.items() if key in blank)


def copy_from_paper(site: Rulebook, paper: Paper, decisions: Mapping[str, str], seed: str) -> Copy:
    """The same paper, decisions and seed give the same character. Raises Unreadable."""
    build = Build(
        name=paper.name, gender=paper.gender, race="", base_scores=dict(paper.scores), levels=[],
        alignment=paper.alignment, notes=paper.notes, variants=paper.variants,
    )  # fmt: skip
    for name in LISTS:
        with _reading(name):
            check_length(getattr(paper, name))
    doubts, remarks, rng = Doubts(build, decisions, seed), list[str](), Random(seed)
    totals = _read_totals(site, paper, doubts)
    size = race_of(book_for(site, build), build.race).size
    with _reading("gear"):
        readings = lists.read_gear(site, doubts, paper.gear, size)
    book = book_for(site, build)

    # What is worn depends on training, and the scores may depend on what is worn.
    build.levels[-1].feats = list(totals.feats)
    for group, key in totals.picks:
        build.levels[-1].choices.setdefault(group, []).append(key)
    trained = standing_after(book, build).proficiencies
    loadout = add_readings(book, Loadout(purse=paper.money), readings, size, trained)
    worn = {key: bonus for key, bonus in _from_items(book, CharacterData(build, loadout)).items() if bonus}
    if paper.with_items:
        totals.scores = {key: max(0, score - worn.get(key, 0)) for key, score in paper.scores.items()}
    remarks += [
        f"{ABILITY_NAMES[key]} is {totals.scores[key]} without items, "
        f"and {totals.scores[key] + bonus} with them."
        for key, bonus in worn.items()
    ]

    build = replace(work_out_levels(book, build, totals), budget_cp=wealth_cp(loadout, book.catalogue))
    data = CharacterData(build, loadout, PlayState(xp=paper.xp))
    remarks += [*_set_hit_points(book, data, paper), *_differences(book, data, totals), *_burden(book, data)]
    follow_cantrips(book, data, {})
    if paper.fill:
        data = top_up_spells(book, fill_levels(book, data, rng), rng)
    elif _prepare_blank_lists(book, data, rng):
        remarks.append("No spells were listed as prepared, so a day’s list was picked.")
    if build.personal:
        remarks.append("Your own rules have only names so far. Give them numbers on the Edit pages.")
    return Copy(data, list(doubts.raised.values()), remarks)
