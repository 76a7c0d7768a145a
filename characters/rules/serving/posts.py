"""Which companions a character has, and what each takes from it."""

from characters.rules.book.bond import FAMILIAR, SHARE_SAVES, Bond, Training
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.summoning import breed_of
from characters.rules.book.words import SAVES
from characters.rules.sheet import Sheet

_SHARE_ALIGNMENT = ("shadow",)


def _usual(book: Rulebook, sheet: Sheet, kind: str) -> str:
    """The creature that serves without being picked."""
    if kind == "mount":
        # The race's size, so that a spell that enlarges the rider does not change the mount.
        rows = (row for row in book.creatures.values() if row.mount_for == sheet.race.size)
        return next((row.key for row in rows if not row.retired), "")
    return next(
        (row.creature for row in book.companion_levels.values() if row.kind == kind and row.creature), ""
    )


def _bond(book: Rulebook, sheet: Sheet, kind: str, key: str) -> Bond | None:
    breed = breed_of(book, key)
    if breed is None or breed.creature.base or breed.creature.creature_type not in book.creature_types:
        return None
    bond = Bond(kind=kind, creature=key, level=sheet.companion_levels[kind])
    training = sheet.build.training.get(kind)
    bond.training = training if training and training.creature == key else Training(creature=key)
    if kind == "animal":
        # A creature too mighty for its master is a problem on the sheet, and is shown as it starts out.
        bond.level = max(1, bond.level - (breed.creature.companion_from or 1) + 1)
    if kind in _SHARE_ALIGNMENT:
        bond.alignment = sheet.build.alignment
    if kind in SHARE_SAVES:
        own = {save: getattr(sheet, save).parts for save in SAVES}
        count = len(sheet.classes)  # a save begins with each class's share
        bond.bases = {save: sum(part.value for part in parts[:count]) for save, parts in own.items()}
    if kind == FAMILIAR:
        attack = (part.value for part in sheet.base_attack.parts if part.origin == "class")
        bond.bases["base_attack"] = sum(attack)
        bond.hit_dice, bond.hp = sheet.hit_dice, sheet.hp.total
        lines = sheet.skills.items()
        bond.ranks = {key: int(line.ranks) for key, line in lines if line.ranks >= 1 and line.skill.ability}
    return bond


def bonds_of(book: Rulebook, sheet: Sheet) -> dict[str, Bond]:
    """By kind. A later pick replaces an earlier one."""
    kinds = [kind for kind, level in sheet.companion_levels.items() if level > 0]
    if not kinds or sheet.build.bond:
        return {}
    picked = {
        book.groups[group].companion: keys[-1]
        for level in sheet.build.levels
        for group, keys in level.choices.items()
        if keys and group in book.groups
    }
    found = (_bond(book, sheet, kind, picked.get(kind) or _usual(book, sheet, kind)) for kind in kinds)
    return {bond.kind: bond for bond in found if bond}
