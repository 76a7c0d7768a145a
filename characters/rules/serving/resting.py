"""A companion with nothing done to it, kept so that its master's clicks need not work it out again."""

from dataclasses import replace

from characters.rules.book.bond import Bond
from characters.rules.numbers.body import Body
from characters.rules.numbers.defense import lent_hit_points
from characters.rules.numbers.skills import skill_line
from characters.rules.serving.blocks import ShownSkills, block_of
from characters.rules.sheet import CompanionBlock, Sheet


def without_loans(bond: Bond) -> Bond:
    """A familiar's hit points and ranks follow its master's most closely, and change no other number."""
    return replace(bond, hp=min(bond.hp, 1), ranks={})


class Resting:
    def __init__(self, body: Body, sheet: Sheet) -> None:
        """Both are of the bond `without_loans`."""
        self._body, self._speed = body, sheet.speed.total
        self._block = block_of(body.book, sheet)
        self._skills = ShownSkills(body.book, sheet)

    def block(self, bond: Bond) -> CompanionBlock:
        if not (bond.hp or bond.ranks):
            return self._block
        body, skills = self._body, self._body.book.skills
        lent = {
            key: skill_line(body, skills[key], ranks, self._speed).stat
            for key, ranks in bond.ranks.items()
            if key in skills and ranks > body.standing.ranks.get(key, 0)
        }
        return replace(
            self._block,
            hp=lent_hit_points(bond) if bond.hp else self._block.hp,
            skills=self._skills.by_name(lent),
        )
