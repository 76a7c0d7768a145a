"""The skill points of every level, in one grid."""

from dataclasses import dataclass
from random import Random
from typing import Any

from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from characters.editing.forms.basics import Editor
from characters.editing.forms.level import MOST
from characters.editing.levels import fill_level
from characters.editing.pickers import encode
from characters.generator.request import whole_number
from characters.rules.book.names import name_in
from characters.rules.build import CharacterData
from characters.rules.levels.replay import standing_after
from characters.rules.sheet import Problem, Sheet

_CELL = (
    '<td class="{}"><input name="{}" value="{}" inputmode="numeric" autocomplete="off" aria-label="{}"></td>'
)


@dataclass(frozen=True, slots=True)
class Column:
    number: int
    class_name: str
    left: int  # points
    class_skills: frozenset[str]


@dataclass(frozen=True, slots=True)
class SkillRow:
    id: str
    name: str
    summary: str
    ranks: float
    most: float
    total: int | None
    cells: SafeString


def _cell_name(number: int, key: str) -> str:
    return f"points-{number}-{encode(key)}"


class SkillsForm(Editor):
    """Its cells are read and drawn here: there can be 1,700, too many for a Django field each."""

    title, page, place, section = "Skills", "skills", "edit/skills/", "skills"
    can_fill = True

    def set_up(self) -> None:
        offered = [key for key, skill in self.book.skills.items() if not skill.retired]
        held = [key for level in self.character.build.levels for key in level.skill_points]
        self.keys = list(dict.fromkeys((*offered, *held)))
        self.points: dict[tuple[int, str], int] = {}

    def clean(self) -> None:
        for number in range(1, len(self.character.build.levels) + 1):
            for key in self.keys:
                if (typed := self.sent.get(_cell_name(number, key))) is not None:
                    what = f"Points in {name_in(self.book.skills, key)} at level {number}"
                    try:
                        self.points[number, key] = whole_number(typed.strip() or 0, what, 0, MOST)
                    except ValueError as refusal:
                        self.add_error(None, str(refusal))

    def apply(self, draft: CharacterData) -> None:
        for (number, key), points in self.points.items():
            for level in draft.build.levels[number - 1 : number]:
                if points:
                    level.skill_points[key] = points
                else:
                    level.skill_points.pop(key, None)

    def fill(self, draft: CharacterData, rng: Random) -> CharacterData:
        for number in range(1, len(draft.build.levels) + 1):
            draft = fill_level(self.book, draft, number, rng, feats=False)
        return draft

    def concerns(self, sheet: Sheet, problem: Problem) -> bool:
        return problem.of_skills

    def _columns(self, draft: CharacterData) -> list[Column]:
        columns = []
        for number, level in enumerate(draft.build.levels, 1):
            has = standing_after(self.book, draft.build, number)
            own = frozenset(filter(has.is_class_skill, self.book.skills))
            columns.append(
                Column(number, self.book.classes[level.character_class].name, has.skill_points, own)
            )
        return columns

    def _cells(self, draft: CharacterData, key: str, columns: list[Column]) -> SafeString:
        cells, skill = [], name_in(self.book.skills, key)
        for column, level in zip(columns, draft.build.levels, strict=True):
            name, own = _cell_name(column.number, key), key in column.class_skills
            value = self.sent.get(name, level.skill_points.get(key) or "")
            label = f"{skill} at level {column.number}" + ("" if own else ", cross-class")
            cells.append(("own" if own else "cross", name, value, label))
        return format_html_join("", _CELL, cells)

    def offers(self, draft: CharacterData, sheet: Sheet) -> dict[str, Any]:
        skills, columns = self.book.skills, self._columns(draft)
        has = standing_after(self.book, draft.build)
        own = frozenset().union(*(column.class_skills for column in columns))
        held = {key for level in draft.build.levels for key in level.skill_points}
        places = {key: at for at, key in enumerate(self.keys)}

        def order(key: str) -> tuple[bool, bool, bool]:
            # A dozen crafts would bury the skills that most players are after.
            return (
                key not in held,
                key not in own | held,
                key not in held and bool(key in skills and skills[key].family),
            )

        rows = [
            SkillRow(
                id=f"ranks-{places[key]}",
                name=name_in(skills, key),
                summary=skills[key].summary if key in skills else "Not in this site's rules",
                ranks=has.ranks.get(key, 0),
                most=has.max_ranks(key) if key in skills else 0,
                total=sheet.skills[key].stat.total if key in sheet.skills else None,
                cells=self._cells(draft, key, columns),
            )
            for key in sorted(self.keys, key=order)
        ]
        return {"columns": columns, "rows": rows}
