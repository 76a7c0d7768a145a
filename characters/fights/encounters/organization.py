"""Reads an entry's organization, such as "Alone; gang of 2-4; band of 6-9 with 1 leader (level 3-6)"."""

import re
from dataclasses import dataclass, replace

Span = tuple[int, int]  # the least and the most

_COUNT = r"\d{1,3}d\d{1,3}(?:\+\d{1,3})?|\d{1,4}(?:(?:-| or )\d{1,4})?"
_BETWEEN_BANDS = re.compile(r";|(?:(?<=alone)|(?<=solitary)|(?<=pair)),(?: or)?")
_OWN = re.compile(rf"(?:[^\d]* of )?(?P<count>{_COUNT})(?P<rest>.*)")
_BEFORE_FOLLOWERS = re.compile(r"(?:^| )with |, on |, (?=\d)")
_BETWEEN_FOLLOWERS = re.compile(r"(, or |, |(?<!\d) or | with )(?=\d)")
_FOLLOWER = re.compile(
    rf"(?:at least )?(?:(?P<count>{_COUNT}) )?(?P<names>[^\d(]+?)(?P<mounts> mounts)?"
    rf"(?: \(level (?P<levels>{_COUNT})\))?(?: for every (?P<every>[1-9]\d{{0,3}}) adults)?"
)
_PLAIN = {"alone": (1, 1), "solitary": (1, 1), "any": (1, 6), "pair": (2, 2)}


@dataclass(frozen=True, slots=True)
class Follower:
    names: tuple[str, ...]  # any one of them
    count: Span = (1, 1)
    levels: Span | None = None  # with class levels, it is one of the entry's own kind
    for_every: int = 0  # so many of the entry's own kind bring one `count`


@dataclass(frozen=True, slots=True)
class Band:
    count: Span  # of the entry's own kind
    followers: tuple[tuple[Follower, ...], ...] = ()  # one of each tuple


def _span(text: str) -> Span:
    numbers = [int(each) for each in re.findall(r"\d+", text)]
    if "d" in text:
        dice, sides, plus = (*numbers, 0)[:3]
        numbers = [dice + plus, dice * sides + plus]
    return max(1, min(numbers)), max(1, *numbers)


def _follower(text: str, mounted: bool) -> Follower | None:
    """None for those who do not fight, and for what cannot be read."""
    found = _FOLLOWER.fullmatch(text.strip())
    if not found:
        return None
    follower = Follower(
        names=tuple(re.split(r",? or |, ", found["names"])),
        count=_span(found["count"] or "1"),
        levels=_span(found["levels"]) if found["levels"] else None,
        for_every=int(found["every"] or 0),
    )
    return replace(follower, for_every=1) if mounted or found["mounts"] else follower


def _followers(text: str, mounted: bool) -> tuple[tuple[Follower, ...], ...]:
    pieces = ["", *_BETWEEN_FOLLOWERS.split(text)]
    found: list[tuple[Follower, ...]] = []
    for joint, piece in zip(pieces[::2], pieces[1::2], strict=True):
        if follower := _follower(piece, mounted):
            # "A or B" offers two, and "A, B, or C" three.
            others = {" or ": 1, ", or ": 2}.get(joint, 0)
            at = max(0, len(found) - others)
            found[at:] = [(*(each for some in found[at:] for each in some), follower)]
    return tuple(found)


def _band(text: str) -> Band | None:
    head, *tail = _BEFORE_FOLLOWERS.split(text, maxsplit=1)
    followers = _followers(tail[0], ", on " in text) if tail else ()
    if own := _OWN.fullmatch(head):
        return Band(_span(own["count"]), followers)
    count = next((_PLAIN[word] for word in head.split() if word in _PLAIN), (1, 1) if tail else None)
    return Band(count, followers) if count else None


def read_organization(text: str) -> list[Band]:
    """The ways in which it is met. A part that names none, such as "kept tame", is left out."""
    plain = " ".join(text.casefold().replace("–", "-").split())
    return [band for part in _BETWEEN_BANDS.split(plain) if (band := _band(part.strip(" .")))]
