"""A whole character sheet as plain text, for a terminal or a text file."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence

from characters.formats import wording
from characters.formats.stat_block import companion_rows
from characters.rules.book.rulebook import Rulebook
from characters.rules.build import CharacterData
from characters.rules.personal.overlay import book_for
from characters.rules.sheet import Sheet, Stat
from inventory.goods.money import format_cp
from inventory.goods.phrases import counted
from inventory.goods.pricing import value_cp
from inventory.goods.qualities import hp_left, max_hp, weight_lb

WIDTH = 100
LABEL_WIDTH = 20

Lines = Iterator[str]


def _wrapped(label: str, content: str) -> Lines:
    """Nothing at all if there is no content."""
    yield from textwrap.wrap(
        wording.one_line(content),
        WIDTH,
        initial_indent=f"  {label:<{LABEL_WIDTH - 1}} ",
        subsequent_indent=" " * (LABEL_WIDTH + 2),
        break_on_hyphens=False,
    )


def _bullet(content: str) -> list[str]:
    return textwrap.wrap(
        wording.one_line(content),
        WIDTH,
        initial_indent="  ",
        subsequent_indent="      ",
        break_on_hyphens=False,
    )


def _columns(rows: Sequence[Sequence[str]], right: Iterable[int] = ()) -> Lines:
    """`right` lists the columns that are aligned to the right."""
    cells = [[wording.one_line(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        padded = [
            cell.rjust(widths[column]) if column in right else cell.ljust(widths[column])
            for column, cell in enumerate(row)
        ]
        yield f"  {'  '.join(padded)}".rstrip()


def _explained(stat: Stat, total: str) -> str:
    parts = wording.parts(stat)
    return "; ".join([f"{total} ({parts})" if parts else total, *wording.notes(stat)])


def _heading(book: Rulebook, sheet: Sheet) -> Lines:
    build = sheet.build
    yield wording.one_line(build.name)
    yield "=" * WIDTH
    facts = [wording.identity(sheet), wording.size_and_type(sheet), wording.alignment(build).lower()]
    yield from _bullet(", ".join(fact for fact in facts if fact))
    for row in wording.play_rows(book, sheet):
        yield from _wrapped(*row)
    yield from _wrapped("Looks", ", ".join(wording.looks(build)))
    yield from _wrapped("Experience", f"{sheet.xp:,} XP (level {sheet.effective_level})")
    if sheet.race.nature.creature or sheet.race.nature.layers:
        yield from _wrapped("Challenge rating", wording.challenge_rating(sheet))
        yield from _wrapped("Space and reach", wording.space_and_reach(sheet))
    for label, text in wording.entry_rows(sheet):
        yield from _wrapped(label.capitalize(), text)
    yield from _wrapped("Languages", ", ".join(sheet.languages))
    yield from _wrapped("Senses", ", ".join(sheet.senses))
    yield from _wrapped("Seed", "" if build.seed is None else str(build.seed))


def _abilities(sheet: Sheet) -> Lines:
    scores = [
        f"{key.title()} {wording.score(score)} ({score.modifier:+})" for key, score in sheet.scores.items()
    ]
    yield "  " + "   ".join(scores)


def _combat(sheet: Sheet) -> Lines:
    yield from _wrapped("Hit points", ", ".join([str(sheet.hp.total), *wording.wounds(sheet)]))
    yield from _wrapped("Armor Class", wording.armor_class(sheet))
    yield from _wrapped("Total defense", _explained(sheet.total_defense, str(sheet.total_defense.total)))
    yield from _wrapped("Armor", wording.armor_burden(sheet))
    on_land = [f"{sheet.speed.total} ft.", f"run {sheet.run.total} ft."]
    never_walks = sheet.movement and not (sheet.race.speed or sheet.speed.total)
    yield from _wrapped("Speed", ", ".join(sheet.movement if never_walks else [*on_land, *sheet.movement]))
    yield from _wrapped("Base attack", f"{sheet.base_attack.total:+}")
    for label, stat in (
        ("Initiative", sheet.initiative),
        ("Grapple", sheet.grapple),
        ("Fortitude", sheet.fort),
        ("Reflex", sheet.ref),
        ("Will", sheet.will),
    ):
        if stat is not sheet.grapple or "no-grapple" not in sheet.flags:
            yield from _wrapped(label, _explained(stat, f"{stat.total:+}"))
    yield from _wrapped("Protections", ", ".join(wording.protections(sheet)))


def _attacks(sheet: Sheet) -> Lines:
    rows = [("*" * attack.wielded, *wording.attack_cells(attack)) for attack in sheet.attacks]
    yield from _columns([("", "Weapon (* in hand)", "Attack", "Damage", "Critical", "Range", "Type"), *rows])
    for label, notes in wording.attack_notes(sheet):
        yield from _wrapped(label, notes)


def _skills(sheet: Sheet) -> Lines:
    rows = [
        (
            line.skill.name,
            f"{line.stat.total:+}",
            counted(line.ranks, "rank"),
            "; ".join(wording.notes(line.stat)),
        )
        for line in sheet.skills.values()
        if line.ranks
    ]
    yield from _columns(rows, right=(1,))
    untrained = [line for line in wording.usable_skills(sheet) if not line.ranks]
    yield from _wrapped("Untrained", ", ".join(map(wording.skill_line, untrained)))


def _powers(sheet: Sheet, *, feats: bool) -> Lines:
    for power in sheet.feats if feats else sheet.features:
        inactive = f" [not now: {power.inactive}]" if power.inactive else ""
        summary = f": {power.summary}" if power.summary else ""
        yield from _bullet(f"{wording.power_line(power)}{inactive}{summary}")


def _spells(sheet: Sheet) -> Iterator[tuple[str, Lines]]:
    for casting in sheet.casting:
        lines = _bullet(f"Casts at {'; '.join(wording.casting_facts(casting))}")
        for tier in casting.tiers:
            too_low = "" if tier.castable else " (ability score too low to cast these)"
            lines.append(f"  Level {tier.level}: {wording.slots(tier)} a day, DC {tier.dc.total}{too_low}")
            for label, spells in (("Prepared", tier.prepared), (wording.known_label(casting), tier.known)):
                names = ", ".join(wording.spell_line(line, casting, tier) for line in spells)
                lines += _wrapped(f"  {label}", names)
        lines += _wrapped("Without a slot", ", ".join(line.spell.name for line in casting.without_slot))
        yield f"{casting.character_class.name} spells", iter(lines)


def _equipment(book: Rulebook, data: CharacterData, sheet: Sheet) -> Lines:
    catalogue, items = book.catalogue, data.loadout.items
    rows = [
        (
            wording.item_line(gear),
            wording.item_place(gear, items),
            f"{hp_left(gear, catalogue)}/{max_hp(gear, catalogue)}",
            wording.pounds(weight_lb(gear, catalogue)),
            format_cp(value_cp(gear, catalogue)),
        )
        for gear in sorted(items, key=lambda gear: gear.slot is None)
    ]
    if rows:
        yield from _columns([("Item", "Where", "HP", "Weight", "Value"), *rows], right=(2, 3, 4))
    purse = data.loadout.purse
    yield from _wrapped("Purse", f"{wording.coins(purse)} ({format_cp(purse.total_cp)} in all)")
    yield from _wrapped("Load", wording.load(sheet))
    for gear in items:
        if gear.notes:
            yield from _bullet(f"{gear.name}: {gear.notes}")


def _paragraphs(*texts: str) -> Lines:
    for text in texts:
        for paragraph in text.splitlines():
            yield from _bullet(paragraph)


def text_sheet(book: Rulebook, data: CharacterData, sheet: Sheet) -> str:
    book = book_for(book, data)
    sections = [
        ("Abilities", _abilities(sheet)),
        ("Combat", _combat(sheet)),
        ("Attacks", _attacks(sheet)),
        ("Skills", _skills(sheet)),
        ("Feats", _powers(sheet, feats=True)),
        ("Special abilities", _powers(sheet, feats=False)),
        *_spells(sheet),
        *(
            (
                wording.companion_title(companion),
                (line for row in companion_rows(companion) for line in _wrapped(*row)),
            )
            for companion in sheet.companions
        ),
        ("Equipment", _equipment(book, data, sheet)),
        ("Notes", _paragraphs(data.build.description, data.build.notes)),
        ("Problems", _paragraphs(*(problem.message for problem in sheet.problems))),
    ]
    lines = list(_heading(book, sheet))
    for title, section in sections:
        if body := list(section):
            lines += ["", wording.one_line(title), *body]
    return "\n".join(lines)
