"""The name, looks and story."""

from characters.formats.pcgen.aliases import aliases
from characters.formats.pcgen.job import Job
from characters.rules.book.words import ALIGNMENTS, GENDERS
from characters.rules.build import Appearance

LONGEST_TEXT = 20_000
# Free text that has no field of ours, with its heading in the notes.
NOTED = {
    "PLAYERNAME": "Player", "DEITY": "Deity", "SKINCOLOR": "Skin", "HANDED": "Handed", "REGION": "Region",
    "LOCATION": "Location", "CITY": "Residence", "BIRTHDAY": "Birthday", "BIRTHPLACE": "Birthplace",
    "PERSONALITYTRAIT1": "Personality", "PERSONALITYTRAIT2": "Personality", "SPEECHPATTERN": "Speech",
    "PHOBIAS": "Phobias", "INTERESTS": "Interests", "CATCHPHRASE": "Catchphrase", "CHARACTERBIO": "Story",
    "CHARACTERCOMP": "Companions", "CHARACTERASSET": "Other assets", "CHARACTERMAGIC": "Magic items",
    "CHARACTERDMNOTES": "Game master's notes",
}  # fmt: skip


def _cut(job: Job, text: str, longest: int, what: str) -> str:
    if len(text) > longest:
        job.guess(f"{what} is cut to {longest:,} characters.")
    return text[:longest]


def read_details(job: Job) -> None:
    build = job.build
    build.name = _cut(job, job.line("CHARACTERNAME").name, 100, "The name").strip() or "Unnamed"
    gender = job.line("GENDER").name
    known = [key for key, names in aliases()["genders"].items() if gender.lower() in names]
    build.gender = known[0] if known else GENDERS[0]
    if not known:
        job.guess(f"The gender “{gender}” is read as {build.gender}.")
    alignment = job.line("ALIGN").name
    key = "n" if alignment.lower() == "tn" else alignment.lower()
    build.alignment = key if key in ALIGNMENTS else ""
    if key not in (*ALIGNMENTS, "", "none"):
        job.note(f"Alignment: {alignment}.")
    hair = ", ".join(filter(None, (job.line("HAIRCOLOR").name, job.line("HAIRSTYLE").name)))
    age, height, weight = (job.line(tag).whole(0, 10**6, 0) or None for tag in ("AGE", "HEIGHT", "WEIGHT"))
    eyes = job.line("EYECOLOR").name
    build.appearance = Appearance(
        age, height, weight, _cut(job, eyes, 100, "The eye color"), _cut(job, hair, 100, "The hair")
    )
    build.description = _cut(job, job.line("CHARACTERDESC").value, LONGEST_TEXT, "The description")


def write_notes(job: Job) -> None:
    """Comes last. The report goes in too, so that it can be read again after saving."""
    notes = [
        f"{heading}: {line.value}"
        for tag, heading in NOTED.items()
        for line in job.lines(tag)
        if line.value not in ("", "None")
    ]
    notes += [f"{line.name}: {line.first('VALUE').value}" for line in job.lines("NOTE")]
    for line in job.lines("TEMPBONUS"):
        job.note(f"A temporary bonus is not switched on: {line.name.partition('=')[2] or line.name}.")
    if job.line("PORTRAIT").name:
        job.note("The portrait is a file of its own. Add it on the Edit pages.")
    read = {*job.tags_read, *aliases()["bookkeeping_tags"], "WEAPONPROF"}
    unread = [line for line in job.file.parts if line.tag not in read]
    for line in unread[:20]:
        job.note(f"Line {line.line} was not understood: {line.tag[:100]} {line.name}".rstrip() + ".")
    if unread[20:]:
        job.note(f"{len(unread[20:]):,} more lines were not understood.")
    if job.file.all("VERSION") and not {"AGESET", "CHARACTERBIO"} & {line.tag for line in job.file.parts}:
        job.guess("The file lacks the lines that PCGen writes last, so it may be cut short.")
    notes += [f"\nFrom PCGen. {title}:\n" + "\n".join(entries) for title, entries in job.report.sections()]
    job.build.notes = _cut(job, "\n".join(notes).strip(), LONGEST_TEXT, "The text of the notes")
