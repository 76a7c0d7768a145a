"""Spells known, in books and prepared."""

from characters.formats.pcgen.aliases import find
from characters.formats.pcgen.job import Job
from characters.formats.pcgen.lines import Field, limited
from characters.formats.shapes import FileRefused
from characters.formats.written.names import Names, names_of
from characters.rules.book.creature_races import casting_keys
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.tables import CharacterClass
from characters.rules.build import PlayState, Prepared, SpellPicks
from characters.rules.levels.cantrips import free_cantrips
from characters.rules.numbers.casting import HEIGHTENS

MOST_SPELL_LINES, MOST_PREPARED, MOST_LISTS = 3000, 200, 20
MOST_METAMAGIC = 20
KNOWN, PREPARED_LIST, SPELLBOOK = "1", "2", "3"  # the TYPE of a SPELLBOOK line

Lists = dict[str, dict[str, list[Prepared]]]  # by the list's name, and then by class


def _metamagic(
    job: Job, book: Rulebook, feats: Names, line: Field, row: CharacterClass, key: str
) -> list[str]:
    """A feat that raises a spell as far as one likes is repeated, once for each level."""
    keys = []
    for name in (
        each.name for each in limited(list(line.within("FEAT")), MOST_METAMAGIC, "feats on one spell")
    ):
        if found := feats.exact(name):
            keys.append(found)
        else:
            job.note(f"{line.name} was prepared with {name}.")
    base = job.site.spells[key].levels.get(row.spell_list) if key in job.site.spells else None
    heightening = [each for each in keys if any(row.target == HEIGHTENS for row in book.feats[each].effects)]
    if heightening and base is not None:
        level = base + sum(book.feats[each].slot_increase for each in keys)
        keys += heightening[:1] * (line.first("SPELLLEVEL").whole(0, 30, level) - level)
    return keys


def _spell(job: Job, line: Field, row: CharacterClass) -> str:
    if key := find(names_of(job.site, "spells"), "spell", line.name):
        job.match("Spells", line.name)
        return key
    level = min(9, line.first("SPELLLEVEL").whole(0, 30, 1))
    return job.own_rule("spell", line.name, "its school and what it does", levels={row.key: level})


def _keep_lists(job: Job, lists: Lists, play: PlayState) -> None:
    """The first list is today's, together with any that is kept for domain spells. The others are saved."""
    if len(lists) > MOST_LISTS:
        raise FileRefused(f"A file can have at most {MOST_LISTS} lists of prepared spells.")
    today: dict[str, str] = {}
    for name, by_class in lists.items():
        for key, entries in by_class.items():
            if "domain" in name.lower() or today.setdefault(key, name) == name:
                job.build.spells.setdefault(key, SpellPicks()).prepared += entries
            else:
                saved = [" ".join((each.spell, *each.metamagic)) for each in entries]
                play.prepared_lists.setdefault(name, {})[key] = saved
                job.guess(f"“{today[key]}” is today's list of spells, and “{name}” is a saved one.")


def read_spells(job: Job, play: PlayState) -> None:
    build, book = job.build, job.book
    casters = casting_keys(book, build.race, build.class_levels())
    kinds = {line.name: line.first("TYPE").name for line in job.lines("SPELLBOOK")}
    kinds |= {"Known Spells": KNOWN, "Innate": ""}
    feats = Names({key: row.name for key, row in book.feats.items() if "metamagic" in row.categories})
    lists: Lists = {}
    for key, free in free_cantrips(book, build).items():
        build.spells[key] = SpellPicks(free)
    for line in (line for line in job.lines("SPELLNAME", MOST_SPELL_LINES) if line.name):
        name, place = line.first("CLASS").name, line.first("BOOK").name or "Known Spells"
        caster = job.classes.get(name.lower()) or names_of(job.site, "classes").exact(name)
        innate = [key for key in casters if key not in build.class_levels()]
        caster = caster if caster in casters else next(iter(innate), "")
        kind = kinds.get(place, PREPARED_LIST)
        if not caster or kind not in (KNOWN, PREPARED_LIST, SPELLBOOK):
            job.note(f"Spell: {line.name} ({', '.join(filter(None, (name, place)))}).")
            continue
        row = book.classes[caster]
        if not (key := _spell(job, line, row)):
            continue
        picks = build.spells.setdefault(caster, SpellPicks())
        if row.casting != "prepared" and key not in picks.known:
            picks.known.append(key)
        if kind == PREPARED_LIST and row.casting != "spontaneous":
            entries = lists.setdefault(place[:100].strip(), {}).setdefault(caster, [])
            entry = Prepared(key, tuple(_metamagic(job, book, feats, line, row, key)))
            entries += [entry] * line.first("TIMES").whole(0, MOST_PREPARED, 1)
            if len(entries) > MOST_PREPARED:
                raise FileRefused(f"Line {line.line}: a list can have {MOST_PREPARED} spells prepared.")
    _keep_lists(job, lists, play)
