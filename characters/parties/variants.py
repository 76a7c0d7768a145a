"""A party's variants are copied to each member, so leaving the party changes no number."""

from collections.abc import Iterable

from characters.formats.build_json import variants_to_json
from characters.models import Character, Party
from characters.rules.book.variants import Variants
from characters.rules.build import CharacterData
from characters.storage import database


def described(variants: Variants) -> str:
    return ", ".join(variants.in_words()) or "the usual rules"


def give_variants(party: Party, characters: Iterable[Character]) -> None:
    """Under the stash's lock. Does nothing until the game master has chosen some."""
    chosen = Party.objects.values_list("variants", flat=True).get(pk=party.pk)
    if chosen is None:
        return

    def edit(data: CharacterData) -> None:
        data.build.variants = Variants(**chosen)

    for character in characters:
        database.change(character, edit)


def choose_variants(party: Party, players: Iterable[Character], variants: Variants | None) -> str:
    """None leaves them to each character's owner again."""
    Party.objects.filter(pk=party.pk).update(variants=variants and variants_to_json(variants))
    give_variants(party, players)
    if variants is None:
        return "Each player now chooses their own variants."
    return f"The party now plays with {described(variants)}."
