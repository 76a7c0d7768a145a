"""Taking another creature's shape, by wild shape or by a spell."""

from dataclasses import replace

from characters.rules.book.rulebook import Rulebook
from characters.rules.book.shaping import Shaping, Subject, shaping_of, why_not_shape
from characters.rules.book.spell_numbers import ROUNDS_IN
from characters.rules.book.tables import Creature
from characters.rules.build import PlayState, Timer
from characters.rules.playing import clock
from characters.rules.playing.play import PlayRefused, spend_uses
from characters.rules.sheet import Sheet, WildShape


def subject_of(sheet: Sheet) -> Subject:
    own_type = sheet.race.nature.creature_type if sheet.play.shape else sheet.creature_type
    return Subject(own_type, sheet.race.size, sheet.hit_dice)


def forms(book: Rulebook, way: Shaping, level: int, subject: Subject | None = None) -> list[Creature]:
    rows = (row for row in book.creatures.values() if not row.retired)
    return sorted(
        (row for row in rows if not why_not_shape(way, row, level, subject)), key=lambda row: row.name
    )


def _open_shapes(book: Rulebook, sheet: Sheet) -> dict[str, tuple[Shaping, WildShape | None]]:
    """By creature: the way, and the power that pays for it. A spell that lets it change again is free."""
    found: dict[str, tuple[Shaping, WildShape | None]] = {}
    for key, power in sheet.wild_shapes.items():
        way = shaping_of(book, key)
        found |= {
            row.key: (way, power) for row in forms(book, way, power.hit_dice) if row.size in power.sizes
        }
    way, timer = shaping_of(book, sheet.play.shape_by), sheet.play.timers.get(clock.SHAPE + sheet.play.shape)
    if way.repeats and timer:
        found |= {row.key: (way, None) for row in forms(book, way, timer.caster_level, subject_of(sheet))}
    return found


def shapes(book: Rulebook, sheet: Sheet) -> list[Creature]:
    """Those that this character can take without casting a spell."""
    return sorted((book.creatures[key] for key in _open_shapes(book, sheet)), key=lambda row: row.name)


def _become(sheet: Sheet, way: Shaping, form: Creature, timer: Timer, heals: bool) -> str:
    play = sheet.play
    clock.end(play, clock.SHAPE + play.shape)
    play.shape, play.shape_by = form.key, way.key
    play.timers[clock.SHAPE + form.key] = timer
    if heals:  # as a night's rest would
        play.damage = max(0, play.damage - sheet.hit_dice)
    return f"Took the shape of the {form.name.lower()}."


def take_shape(book: Rulebook, sheet: Sheet, key: str) -> str:
    play, found = sheet.play, _open_shapes(book, sheet).get(key)
    if found is None:
        raise PlayRefused("This character cannot take that shape.")
    (way, power), form = found, book.creatures[key]
    if play.shape == key:
        raise PlayRefused(f"Already in the shape of the {form.name.lower()}.")
    if power is None:
        return _become(sheet, way, form, replace(play.timers[clock.SHAPE + play.shape]), heals=False)
    left = spend_uses(sheet, power.feature)
    return f"{_become(sheet, way, form, Timer(rounds=power.hit_dice * ROUNDS_IN['hour']), way.heals)} {left}"


def be_changed(book: Rulebook, sheet: Sheet, way_key: str, key: str, timer: Timer) -> str:
    """By a spell. It is never refused, and says so if the shape does not suit this creature."""
    way, form = book.shapings.get(way_key), book.creatures.get(key)
    if way is None or form is None:
        return f"The rules have no shape “{key}”."
    if reason := why_not_shape(way, form, timer.caster_level, subject_of(sheet)):
        return f"Cannot become the {form.name.lower()}: {reason}."
    return _become(sheet, way, form, timer, way.heals)


def end_shape(play: PlayState) -> str:
    if not play.shape:
        raise PlayRefused("Already in natural form.")
    clock.end(play, clock.SHAPE + play.shape)
    return "Returned to natural form."
