"""Wrappers for released names of `characters.npcs`."""

from characters.npcs.forms import Group, GroupForm


class CastForm(GroupForm):
    def cast(self) -> Group | None:
        return self.group()
