"""Everything that a pick or a feat's choice can name, legal for this character or not."""

from collections.abc import Mapping

from characters.rules.book.names import plain
from characters.rules.book.rulebook import Rulebook, group_options, per_rulebook
from characters.rules.book.words import CREATURE_CHOICES, SCHOOLS, WEAPONLESS
from inventory.goods.catalogue import Row


@per_rulebook
def plain_weapons(book: Rulebook) -> dict[str, str]:
    """The weapons that feats can name: none that counts as another."""
    return {
        key: row.name
        for key, row in book.catalogue.types.items()
        if row.kind == "weapon" and row.weapon_group and not row.counts_as and not row.magic
    }


@per_rulebook
def natural_weapons(book: Rulebook) -> dict[str, str]:
    """Those of every creature, by the word that a feat names them with."""
    attacks = (attack for creature in book.creatures.values() for attack in creature.attacks)
    return {attack.choice: attack.name.capitalize() for attack in attacks}


@per_rulebook
def feat_choices(book: Rulebook, kind: str) -> dict[str, str]:
    """Names by key, for one of the kinds in `words.FEAT_CHOICES`."""
    if kind in CREATURE_CHOICES:
        return {}  # `Standing.choices_for` knows a creature's own
    if kind == "skill":
        return {key: skill.name for key, skill in book.skills.items() if skill.ability}
    if kind == "school":
        return {school: plain(school).capitalize() for school in SCHOOLS}
    types = book.catalogue.types
    wanted = kind.removesuffix("weapon").rstrip("-")
    weapons = {
        key: name
        for key, name in plain_weapons(book).items()
        if wanted in ("", types[key].weapon_group, *types[key].traits)
    }
    shields = {
        key: row.name
        for key, row in types.items()
        if row.kind == "shield" and row.effort and not row.counts_as and wanted in ("", row.weapon_group)
    }
    return weapons | shields | ({} if wanted else WEAPONLESS)


def suits_feat(book: Rulebook, key: str, choice: str) -> bool:
    """A granted feat is left out when its choice is not on its list: a mace needs no martial training."""
    kind = book.feats[key].choice if key in book.feats else ""
    if not (kind and choice) or kind in CREATURE_CHOICES or choice in feat_choices(book, kind):
        return True
    return kind == "weapon" and choice in natural_weapons(book)


@per_rulebook
def pick_options(book: Rulebook, group_key: str) -> dict[str, str]:
    """Names by the key that a character file uses."""
    group = book.groups[group_key]
    match group.options:
        case "weapons":
            types, weapons = book.catalogue.types, plain_weapons(book)
            return {key: name for key, name in weapons.items() if group.only in ("", types[key].weapon_group)}
        case "spells":
            return {key: row.name for key, row in book.spells.items()}
        case "classes":
            return {key: row.name for key, row in book.classes.items() if row.casting}
        case "languages":
            return {key: row.name for key, row in book.languages.items()}
        case "skills":
            return feat_choices(book, "skill")
        case "companions":
            return {key: row.name for key, row in book.creatures.items() if row.companion_from is not None}
    return {key: row.name for key, row in group_options(book, group.raises or group_key).items()}


def option_row(book: Rulebook, group_key: str, key: str) -> Row:
    """The rule that one of `pick_options` stands for."""
    group = book.groups[group_key]
    tables: dict[str, Mapping[str, Row]] = {
        "weapons": book.catalogue.types,
        "languages": book.languages,
        "skills": book.skills,
        "companions": book.creatures,
        "spells": book.spells,
        "classes": book.classes,
    }
    return tables.get(group.options, group_options(book, group.raises or group_key))[key]
