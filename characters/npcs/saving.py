"""Saving members of a group. Each has a seed of its own, so one that is already kept is known by it."""

from collections.abc import Collection, Sequence

from django.contrib.auth import get_user_model
from django.db import transaction
from django.http import HttpRequest

from characters.generator.generate import generate
from characters.generator.request import Request
from characters.models import Character, Member, Party
from characters.rules.book.rulebook import Rulebook
from characters.storage import database
from inventory.services.action import act
from inventory.services.keepers import Visitor
from inventory.services.pack import Pack
from inventory.services.refusals import OverLimit, Refusal
from inventory.web.visitors import saving_user

MOST_NPCS = 200  # the game master's page works out every one's sheet


def already_kept(user: Visitor, requests: Collection[Request]) -> dict[int | None, Character]:
    """By seed."""
    found = Character.objects.kept().filter(owner=user.pk, build__seed__in=[each.seed for each in requests])
    return {character.build["seed"]: character for character in found.order_by("-created_at")}


def keep(request: HttpRequest, book: Rulebook, requests: Sequence[Request], party: Party | None) -> None:
    """All of them or none. Raises LimitReached, or a Refusal if the party cannot take them."""
    made = [generate(book, each) for each in requests]  # before any lock is taken
    user = saving_user(request)
    with transaction.atomic():
        # The second request of a double click waits here, and then finds them kept.
        get_user_model().objects.select_for_update(no_key=True).get(pk=user.pk)
        kept = already_kept(user, requests)
        characters = [
            kept.get(data.build.seed) or database.save_new(database.new_owner(request), data) for data in made
        ]
        if party:
            _seat(user, party, characters)


def _seat(game_master: Visitor, party: Party, characters: list[Character]) -> None:
    def sit_down(stash: Pack) -> None:
        """Says nothing, since the players read the stash's ledger."""
        seats = {each.character_id: each for each in Member.objects.filter(character__in=characters)}
        for character in characters:
            if character.pk in seats and seats[character.pk].party_id != party.pk:
                raise Refusal(f"{character.name} is already kept, and is in another party. Nobody was added.")
        new = [Member(party=party, character=each, npc=True) for each in characters if each.pk not in seats]
        if party.members.kept().filter(npc=True).count() + len(new) > MOST_NPCS:
            raise OverLimit(f"A party can have {MOST_NPCS} NPCs. Remove some from {party.name} first.")
        Member.objects.bulk_create(new)

    act(game_master, [(party.stash_id, "manage")], sit_down, undoable=False)
