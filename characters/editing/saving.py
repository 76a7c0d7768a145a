"""Saving a change that may touch the build and the pack at once."""

from collections.abc import Callable
from dataclasses import replace

from django.db import transaction

from characters.formats.build_json import build_to_json
from characters.formats.file_format import CHARACTER
from characters.models import Character
from characters.rules.build import Build, CharacterData
from characters.storage import database
from inventory.services.action import act
from inventory.services.keepers import Visitor
from inventory.services.pack import Pack
from inventory.services.whole import replace_contents


def check_fits_a_file(build: Build) -> None:
    """Raises FileRefused. Whatever is saved must export and import again."""
    CHARACTER(build_to_json(build), "")


@transaction.atomic
def save_with_pack(
    user: Visitor,
    character: Character,
    propose: Callable[[CharacterData], CharacterData],
    ledger_line: Callable[[CharacterData, CharacterData], str],
) -> tuple[CharacterData, CharacterData]:
    """`propose` sees the character with both locked, and returns a changed copy. Returns before and after."""
    versions = []

    def edit(data: CharacterData) -> None:
        def change(pack: Pack) -> None:
            before = replace(data, loadout=pack.loadout())
            after = propose(before)
            check_fits_a_file(after.build)
            if after.loadout != before.loadout:
                pack.say(ledger_line(before, after))
                replace_contents(pack, after.loadout)
            data.build, data.play = after.build, after.play
            versions.extend([before, after])

        act(user, [(character.inventory_id, "manage")], change)

    database.lock_pack(character)
    database.change(character, edit)
    return versions[0], versions[1]
