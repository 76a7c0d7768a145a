"""Every figure in the table of docs/limits.md is the one that the code has."""

import re
from pathlib import Path

from django.conf import settings

from characters.admin.spreadsheets.pages import PAGE_ROWS
from characters.editing import spell_lists
from characters.editing.builder import drafts
from characters.editing.builder.forms import gear as draft_gear
from characters.editing.builder.paper import lists as paper
from characters.editing.builder.paper import spells as paper_spells
from characters.fights import moves, real_dice
from characters.fights.encounters import saved
from characters.formats import file_format, parsing, personal_format, portrait
from characters.formats.pcgen import choices, gear, levels, lines, spells
from characters.formats.written import lists
from characters.models import encounters, fights
from characters.npcs import drawing, sentence
from characters.npcs.forms import MAX_REROLLS
from characters.parties import membership, notes
from characters.roster.views import importing
from characters.rules.book import templates, words
from characters.rules.making import mundane
from characters.rules.playing import any_dice, buff_sets, summons
from characters.sheet import play_log, sending, workbench
from characters.sheet.steps import pins
from characters.sheet.time_forms import TimeForm
from inventory.goods import stacks
from inventory.models import Inventory
from inventory.ruletables.spreadsheets import refusals
from inventory.views import basket
from rpgsite.hosting import server, streams
from rpgsite.hosting.management.commands import serve

PAGE = Path(__file__).parents[2] / "docs" / "limits.md"
MB, MILLION = 2**20, 10**6
EFFECT = personal_format.EFFECT.schema["properties"]
FIGURES = {
    "A sentence": [
        sentence.MAX_LENGTH,
        drawing.MAX_COUNT,
        sentence.MAX_GROUPS,
        drawing.MAX_SEARCHES,
        MAX_REROLLS,
    ],
    "Monsters at once": [drawing.MOST_HIT_DICE],
    "A monster": [words.MAX_HIT_DICE, words.MAX_LEVEL, templates.MOST_TEMPLATES],
    "A roll": [any_dice.MOST_DICE, any_dice.MOST_SIDES, any_dice.MOST_LETTERS],
    "Real dice in a fight": [real_dice.MOST_NUMBERS],
    "Time that passes": [TimeForm.base_fields["time"].max_value],
    "A character's log": [play_log.MOST_LINES],
    "Play from the sheet": [
        pins.MOST_PINS,
        buff_sets.MOST_SETS,
        buff_sets.MOST_IN_A_SET,
        spell_lists.MOST_LISTS,
        sending.MOST_WAITING,
    ],
    "Summoned creatures": [summons.MOST_SUMMONED],
    "A portrait": [
        portrait.MOST_BYTES / MB,
        portrait.MOST_PIXELS / MILLION,
        portrait.MOST_JPEG_PIXELS / MILLION,
        portrait.MOST_SIDE,
        portrait.LONGEST_SIDE,
    ],
    "A portrait's make-up": [portrait.MOST_COSTLY],
    "A pack": [Inventory().max_items, stacks.LARGEST_STACK],
    "The basket": [basket.MOST_LINES],
    "The Workshop": [workbench.MOST_AT_ONCE, mundane.MOST_WEEKS],
    "Personal rules": [
        personal_format.MAX_RULES,
        personal_format.MAX_CHILDREN,
        personal_format.MAX_SUMMARY,
        EFFECT["amount"]["maximum"],
        personal_format.MOST_COUNTED,
    ],
    "Drafts in the builder": [drafts.MOST_DRAFTS, draft_gear.MOST_ITEMS, drafts.KEPT_FOR.days],
    "A pasted list": [lists.LONGEST_LIST, lists.MOST_ENTRIES, lists.LONGEST_ENTRY],
    "A character from paper": [
        words.MAX_LEVEL,
        paper.MOST_FEATS,
        paper.MOST_PICKS,
        paper_spells.MOST_PREPARED,
    ],
    "An import": [importing.MOST_FILES, parsing.MAX_BYTES / MB],
    "A character file": [
        file_format.CHARACTER.schema["properties"]["levels"]["maxItems"],
        file_format.MAX_ITEMS,
    ],
    "A PCGen file": [lines.MOST_LINES, lines.LONGEST_LINE, lines.MOST_VALUES],
    "A PCGen character": [
        levels.MOST_LEVELS,
        levels.MOST_CLASSES,
        choices.MOST_FEATS,
        choices.MOST_PICKS,
        choices.MOST_RANKS_IN_ALL,
        choices.MOST_SKILLS,
        lines.MOST_LISTED,
        gear.MOST_ITEMS,
    ],
    "A PCGen character's spells": [
        spells.MOST_SPELL_LINES,
        spells.MOST_LISTS,
        spells.MOST_PREPARED,
        spells.MOST_METAMAGIC,
    ],
    "A party": [membership.MOST_PLAYERS, membership.MOST_NPCS, notes.MOST_NOTES, notes.LONGEST_NOTE],
    "A fight": [fights.MOST_COMBATANTS, moves.MOST_FIGHTS, moves.MOST_LINES],
    "Saved encounters": [
        saved.MOST_ENCOUNTERS,
        saved.MOST_FOES,
        saved.MOST_BYTES / MILLION,
        encounters.MOST_NOTES,
    ],
    "A spreadsheet": [refusals.MAX_BYTES / MB, PAGE_ROWS, refusals.MAX_ROWS],
    "One request": [
        settings.MOST_REQUEST_BYTES / MB,
        settings.DATA_UPLOAD_MAX_MEMORY_SIZE / MB,
        settings.DATA_UPLOAD_MAX_NUMBER_FIELDS,
    ],
    "Connections to `rpgsite serve`": [serve.MOST_CONNECTIONS, server.IDLE_SECONDS],
    "Live pages in one process": [streams.MOST_FOR_ONE_PERSON],
}


def test_the_table_has_the_limits_of_the_code():
    rows = re.findall(r"^\| \[(.+?)\]\S+ \| (.+) \|$", PAGE.read_text("utf-8"), re.MULTILINE)
    stated = {name: [int(each) for each in re.findall(r"\d+", most.replace(",", ""))] for name, most in rows}
    assert stated == FIGURES
