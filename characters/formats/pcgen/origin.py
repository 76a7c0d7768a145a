"""The race and templates."""

from dataclasses import replace

from characters.formats.pcgen.aliases import find, is_listed, stem
from characters.formats.pcgen.job import Job
from characters.formats.pcgen.lines import MOST_LISTED, Field, limited
from characters.formats.shapes import FileRefused
from characters.formats.written.names import Names, names_of
from characters.rules.book.creature_races import race_key
from characters.rules.book.layering import titled
from characters.rules.book.rulebook import Rulebook, per_rulebook
from characters.rules.book.template_notation import named_animals
from characters.rules.book.templates import MOST_TEMPLATES, TemplatePick


@per_rulebook
def creature_names(book: Rulebook) -> Names:
    rows = [row for row in book.creatures.values() if not row.retired]
    others = [(row.key, name) for row in rows for name in (row.key, *row.aliases)]
    return Names({row.key: row.name for row in rows}, others)


@per_rulebook
def template_names(book: Rulebook) -> Names:
    """A template that takes an animal is named for each of its animals, under the key `template:animal`."""
    rows = [row for row in book.templates.values() if not row.retired]
    names = {row.key: row.name for row in rows if not row.animal_type}
    for row in rows:
        for each in named_animals(row.named_animals):
            names[f"{row.key}:{each.animal}"] = titled(book, row, each.animal, "")
    return Names(names)


def languages_listed(job: Job) -> list[Field]:
    found = [each for line in job.lines("LANGUAGE") for each in (line, *line.all("LANGUAGE")) if each.name]
    return limited(found, MOST_LISTED, "languages")


def is_subrace(line: Field) -> bool:
    """Of an ABILITY line, which is where newer versions keep it."""
    return line.name.lower().endswith("subrace")


def _subrace(job: Job) -> str:
    names = [line.first("KEY").name for line in job.file.all("ABILITY") if is_subrace(line)]
    for name in (name for name in names if not is_listed("bookkeeping", name)):
        if find(creature_names(job.site), "race", name):
            return name
        job.note(f"Subrace: {name}.")
    return ""


def _add_template(job: Job, key: str) -> None:
    template, _, animal = key.partition(":")
    picks = job.build.templates
    if len(picks) >= MOST_TEMPLATES:
        raise FileRefused(f"A character can have at most {MOST_TEMPLATES} templates.")
    if all(pick.template != template for pick in picks):
        job.build.templates = (*picks, TemplatePick(template, animal))


def read_race(job: Job) -> None:
    site, build, name = job.site, job.build, _subrace(job) or job.line("RACE").name
    job.lines("RACE")
    if not name or name.startswith("<"):
        raise FileRefused("The file has no race. Choose one in PCGen, and save it again.")
    races = names_of(site, "races")
    if key := find(races, "race", name):
        build.race = key
        job.match("Race", name)
    elif key := find(creature_names(site), "race", name):
        row = site.creatures[key]
        build.race, build.entry = race_key(site, row), key if row.base else ""
        for template in row.templates:
            _add_template(job, template)
        job.match("Race", name)
    elif key := races.exact(stem(name)) or creature_names(site).exact(stem(name)):
        build.race = key if races.exact(stem(name)) else race_key(site, site.creatures[key])
        job.guess(f"The race {name} is read as {stem(name)}. Check whether its traits differ.")
    else:
        spoken = (names_of(site, "languages").exact(each.name) for each in languages_listed(job))
        build.race = job.own_rule(
            "race",
            name,
            "its size, speed, ability adjustments and traits",
            languages=list(dict.fromkeys(filter(None, spoken))),
            any_bonus_language=True,
        )


def read_templates(job: Job) -> None:
    found = [each for line in job.lines("TEMPLATESAPPLIED") for each in line.within("NAME")]
    for name in (each.name for each in limited(found, MOST_LISTED, "templates")):
        if key := template_names(job.site).exact(name):
            _add_template(job, key)
            job.match("Templates", name)
        elif name and not is_listed("bookkeeping", name):
            job.note(f"Template: {name}.")


def time_templates(job: Job) -> None:
    """The file does not say when one was acquired. An animal's Hit Dice show it, and otherwise it is now."""
    classes = [job.book.classes[level.character_class] for level in job.build.levels]

    def timed(pick: TemplatePick) -> TemplatePick:
        row = job.site.templates[pick.template]
        if row.animal_type:
            dice = (at for at, each in enumerate(classes) if each.key == f"{row.animal_type}-hit-dice")
            return replace(pick, after=next(dice, len(classes)))
        return replace(pick, after=len(classes) if row.acquired else 0)

    job.build.templates = tuple(sorted(map(timed, job.build.templates), key=lambda pick: pick.after))
