"""Making and mending with the Craft skill: a check for each week's work."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from characters.rules.book.rulebook import Rulebook
from characters.rules.playing.play import PlayRefused
from characters.rules.sheet import Sheet
from inventory.goods import qualities
from inventory.goods.catalogue import Catalogue, ItemType
from inventory.goods.gear import Gear, WeaponEnd
from inventory.goods.pricing import price_cp

MASTERWORK_DC = 20
DC_A_STRENGTH_RATING = 2
HURRY_DC = 10
IMPROVISED_TOOLS = -2
RUINED_AT = 5  # missing the DC by this much
MOST_WEEKS = 520


@dataclass(frozen=True, slots=True)
class Piece:
    """The item itself, or its masterwork component."""

    price_cp: int  # the progress that finishes it
    materials_cp: int
    dc: int

    def progress_cp(self, result: int) -> int:
        """Of a week with this check."""
        return result * self.dc * 10 if result >= self.dc else 0

    def ruined_cp(self, result: int) -> int:
        return -(-self.materials_cp // 2) if result <= self.dc - RUINED_AT else 0


@dataclass(frozen=True, slots=True)
class Job:
    skill: str
    pieces: tuple[Piece, ...]

    @property
    def materials_cp(self) -> int:
        return sum(piece.materials_cp for piece in self.pieces)

    @property
    def dc(self) -> int:
        return max(piece.dc for piece in self.pieces)

    def hurried(self) -> "Job":
        return Job(self.skill, tuple(replace(piece, dc=piece.dc + HURRY_DC) for piece in self.pieces))


@dataclass(slots=True)
class Work:
    """How it went."""

    days: int = 0
    ruins: int = 0
    ruined_cp: int = 0  # paid again for what was ruined
    finished: bool = False


def craftable(book: Rulebook) -> list[ItemType]:
    rows = book.catalogue.types.values()
    return [row for row in rows if row.craft_skill in book.skills and not (row.magic or row.retired)]


def _prices(gear: Gear, catalogue: Catalogue) -> list[tuple[int, int]]:
    """The price and DC of each piece. Where a material's price covers masterwork, that part is split off."""
    row = catalogue.type_of(gear)
    rating = qualities.strength_rating(gear, catalogue) if row.rating_price_cp else 0
    price, masterwork = price_cp(gear, catalogue), 0
    if qualities.is_masterwork(gear, catalogue) and not row.masterwork:
        plain = replace(gear, masterwork=False, material=None, other_end=None)
        masterwork = price_cp(replace(plain, masterwork=True), catalogue) - price_cp(plain, catalogue)
    own = (price - masterwork, row.craft_dc + DC_A_STRENGTH_RATING * rating)
    return [own, (masterwork, MASTERWORK_DC)] if masterwork else [own]


def making(gear: Gear, catalogue: Catalogue) -> Job:
    """Raw materials cost a third of the price."""
    pieces = (Piece(price, -(-price // 3), dc) for price, dc in _prices(gear, catalogue))
    return Job(catalogue.type_of(gear).craft_skill, tuple(pieces))


def mending(gear: Gear, book: Rulebook) -> Job | None:
    """A fifth of the price, and so of the work, with any magic left out. None if no skill mends it."""
    catalogue = book.catalogue
    plain = _without_magic(gear, catalogue)
    row = catalogue.type_of(plain)
    if row.craft_skill not in book.skills:
        return None
    fifths = ((-(-price // 5), dc) for price, dc in _prices(plain, catalogue))
    return Job(row.craft_skill, tuple(Piece(fifth, fifth, dc) for fifth, dc in fifths))


def _without_magic(gear: Gear, catalogue: Catalogue) -> Gear:
    row, end = catalogue.type_of(gear), gear.other_end
    plain = replace(
        gear,
        masterwork=qualities.is_masterwork(gear, catalogue),
        enhancement=0,
        abilities=tuple(each.key for each in qualities.ability_rows(gear, catalogue) if each.mundane),
        material=qualities.material(gear, catalogue) or None,
        strength_rating=qualities.strength_rating(gear, catalogue),
        other_end=end and WeaponEnd(material=end.material),
    )
    return replace(plain, type=row.counts_as, rule="") if row.counts_as and not row.craft_skill else plain


def craft_bonus(book: Rulebook, sheet: Sheet, skill: str, at_hand: Iterable[Gear]) -> tuple[int, str]:
    """The modifier with the best tools at hand, and words for those."""
    stat, fits = sheet.skills[skill].stat, (skill, book.skills[skill].family or skill)
    tools = [row for row in map(book.catalogue.type_of, at_hand) if row.tools_for in fits]
    if not tools:
        return stat.total + IMPROVISED_TOOLS, "improvised tools"
    best = max(tools, key=lambda row: row.tools_bonus)
    # Tools that are equipped may be in the total already.
    parts = (
        part for part in stat.parts if part.applies and (part.origin, part.type) == ("item", "circumstance")
    )
    return stat.total + max(0, best.tools_bonus - sum(part.value for part in parts)), best.name.lower()


def _days_of_week(progress_cp: int, left_cp: int) -> int:
    """Twice the progress that was needed takes half the week, and so on."""
    return -(-7 // max(1, progress_cp // left_cp))


def work(job: Job, check: Callable[[], int], spare_cp: int) -> Work:
    """Week after week until it is done, or until ruined materials cost more than `spare_cp`."""
    done, weeks = Work(), 0
    for piece in job.pieces:
        left_cp = max(1, piece.price_cp)
        while left_cp > 0:
            if (weeks := weeks + 1) > MOST_WEEKS:
                raise PlayRefused(f"That would take more than {MOST_WEEKS} weeks.")
            result = check()
            progress_cp = piece.progress_cp(result)
            done.days += _days_of_week(progress_cp, left_cp)
            left_cp -= progress_cp
            if again := piece.ruined_cp(result):
                if done.ruined_cp + again > spare_cp:
                    return done
                done.ruins, done.ruined_cp = done.ruins + 1, done.ruined_cp + again
    done.finished = True
    return done


def likely(job: Job, bonus: int) -> tuple[int, int] | None:
    """About the days and the whole cost, on average, if each week is rolled. None if no roll succeeds.

    It takes every good week for an average one, and adds the bad weeks that come with so many.
    """
    days, cost_cp, results = 0, job.materials_cp, range(bonus + 1, bonus + 21)
    for piece in job.pieces:
        good = [piece.progress_cp(result) for result in results if result >= piece.dc]
        if not any(good):
            return None
        progress_cp = sum(good) // len(good)
        weeks = max(1, -(-piece.price_cp // progress_cp))
        days += 7 * (weeks - 1) + round(7 * weeks * (len(results) - len(good)) / len(good))
        days += _days_of_week(progress_cp, max(1, piece.price_cp - (weeks - 1) * progress_cp))
        cost_cp += weeks * sum(map(piece.ruined_cp, results)) // len(good)
    return days, cost_cp
