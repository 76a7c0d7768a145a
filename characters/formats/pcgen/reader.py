"""A character from a PCGen file."""

from dataclasses import replace
from hashlib import blake2b

from characters.formats.character_file import (
    MAX_BYTES,
    FileRefused,
    file_bytes,
    read_character,
    write_character,
)
from characters.formats.pcgen.choices import read_choices
from characters.formats.pcgen.details import read_details, write_notes
from characters.formats.pcgen.gear import read_gear
from characters.formats.pcgen.job import Job, Report
from characters.formats.pcgen.levels import read_levels, read_scores
from characters.formats.pcgen.lines import is_pcgen, read_lines
from characters.formats.pcgen.origin import read_race, read_templates, time_templates
from characters.formats.pcgen.spells import read_spells
from characters.rules.book.rulebook import Rulebook
from characters.rules.build import CharacterData, PlayState
from characters.rules.compute import compute_sheet
from inventory.goods.pricing import wealth_cp


def read_pcgen(book: Rulebook, raw: bytes) -> tuple[CharacterData, Report]:
    """Raises FileRefused. The same lines always give the same character."""
    file = read_lines(raw)
    salt = blake2b(ascii([(line.tag, line.value) for line in file.parts]).encode()).hexdigest()
    job = Job(book, file, salt)
    read_details(job)
    read_scores(job)
    read_race(job)
    read_templates(job)
    read_levels(job)
    time_templates(job)
    read_choices(job)
    play = PlayState(xp=job.line("EXPERIENCE").whole(0, 10**12, 0) or None)
    read_spells(job, play)
    loadout = read_gear(job)
    write_notes(job)
    data = CharacterData(replace(job.build, budget_cp=wealth_cp(loadout, job.book.catalogue)), loadout, play)
    # It passes the checks of a character file, so it can be saved, exported and imported again.
    written = file_bytes(write_character(book, data, compute_sheet(book, data)))
    if len(written) > MAX_BYTES:
        raise FileRefused("The character has too much gear or text to fit the 2 MB of a character file.")
    return read_character(book, written), job.report


def read_any_file(book: Rulebook, raw: bytes) -> tuple[CharacterData, Report | None]:
    """A PCGen file, known by its content, or else a character file, which needs no report."""
    return read_pcgen(book, raw) if is_pcgen(raw) else (read_character(book, raw), None)
