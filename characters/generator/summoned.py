"""The creatures that a summoner's play state holds."""

from characters.generator.monsters import make_monster
from characters.rules.book.bond import SUMMONED, Bond
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.summoning import breed_of
from characters.rules.build import CharacterData, PlayState, Summoned


def summoned_posts(play: PlayState) -> dict[str, Summoned]:
    """One for each creature."""
    return {f"{key}/{at}": each for key, each in play.summoned.items() for at in range(1, each.count + 1)}


def make_summoned(book: Rulebook, summoned: Summoned) -> CharacterData:
    """Raises ValueError, with a message for the user, if the rules cannot make it."""
    breed = breed_of(book, summoned.creature)
    if breed is None:
        raise ValueError(f"The rules have no creature “{summoned.creature}”.")
    templates = [breed.template.key] if breed.template else []
    data = make_monster(book, breed.creature.key, name=breed.name[:90], templates=templates)
    data.build.bond = Bond(kind=SUMMONED, creature=summoned.creature)
    data.play.active |= dict.fromkeys(summoned.switches, 0)
    return data
