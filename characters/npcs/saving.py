"""Saving members of a group. Each has a seed of its own, so one that is already kept is known by it."""

import time
from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from typing import cast

from django.contrib.auth import get_user_model
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from characters.models import Character, Member, Party
from characters.npcs.drawing import Npc, make_npc
from characters.parties import membership
from characters.parties.membership import MOST_NPCS
from characters.rules.book.rulebook import Rulebook
from characters.rules.build import CharacterData
from characters.storage import database
from characters.storage.changes import npcs_topic, tell
from inventory.services.action import act
from inventory.services.keepers import Visitor
from inventory.services.pack import Pack
from inventory.services.refusals import OverLimit, Refusal
from inventory.web.limits import allow_new
from inventory.web.visitors import saving_user

_DOUBLE_CLICK = timedelta(minutes=1)  # how much earlier the other request may have begun
_PAUSE_SECONDS = 0.01  # SQLite's writers do not queue: they try again until they find the lock free


def already_kept(user: Visitor, requests: Collection[Npc]) -> dict[int | None, Character]:
    """By seed."""
    found = Character.objects.kept().filter(owner=user.pk, build__seed__in=[each.seed for each in requests])
    return {character.build["seed"]: character for character in found.order_by("-created_at")}


def keep(
    request: HttpRequest,
    book: Rulebook,
    requests: Sequence[Npc],
    party: Party | None,
    personalities: Sequence[str] = (),
) -> list[Character]:
    """Returns those that already play in the party, and so are not hidden.

    Raises LimitReached, or a Refusal if the party cannot take them, before any is saved.
    """
    user, started = saving_user(request), timezone.now()
    kept = already_kept(user, requests)
    new = [each for each in requests if each.seed not in kept]
    if party:
        _check_room(party, len(_unseated(party, kept.values())) + len(new))
    with transaction.atomic():  # a refusal uses up none of the hour's allowance
        owned = Character.objects.kept().filter(owner=user.pk).count()
        for number in range(len(new)):
            allow_new(request, "characters", owned + number)
    # One at a time, each generated while nothing is locked, so that other people's actions get in between.
    lines = {each.seed: line for each, line in zip(requests, personalities, strict=False)}
    for each in new:
        data = make_npc(book, each)
        data.build.personality = lines.get(each.seed, "")
        kept[each.seed] = _save_once(user, data, started - _DOUBLE_CLICK)
        time.sleep(_PAUSE_SECONDS)
    if party is None:
        return []
    characters = [kept[each.seed] for each in requests]
    _seat(user, party, characters)
    return list(
        Character.objects.filter(membership__in=party.members.players().filter(character__in=characters))
    )


@transaction.atomic
def _save_once(user: Visitor, data: CharacterData, since: datetime) -> Character:
    # The second request of a double click waits here, and then finds it kept.
    get_user_model().objects.select_for_update(no_key=True).get(pk=cast(int, user.pk))
    recent = Character.objects.kept().filter(owner=user.pk, created_at__gte=since, name=data.build.name)
    return recent.filter(build__seed=data.build.seed).first() or database.save_new(user, data)


def make_npcs(game_master: Visitor, party: Party, characters: Sequence[Character]) -> None:
    """Of the game master's own characters. Each leaves the seat that it has, in this party or another."""
    hidden = set(party.members.filter(npc=True).values_list("character", flat=True))
    coming = [character for character in characters if character.pk not in hidden]
    _check_room(party, len(coming))
    for character in coming:
        membership.leave(game_master, character)
    _seat(game_master, party, characters)


def _unseated(party: Party, characters: Collection[Character]) -> list[Character]:
    seats = dict(Member.objects.filter(character__in=characters).values_list("character", "party"))
    for character in characters:
        if seats.get(character.pk, party.pk) != party.pk:
            raise Refusal(f"{character.name} is already kept, and is in another party.")
    return [character for character in characters if character.pk not in seats]


def _check_room(party: Party, more: int) -> None:
    if party.members.kept().filter(npc=True).count() + more > MOST_NPCS:
        raise OverLimit(f"A party can have {MOST_NPCS} NPCs. Remove some from {party.name} first.")


def _seat(game_master: Visitor, party: Party, characters: Collection[Character]) -> None:
    def sit_down(stash: Pack) -> None:
        """Says nothing, since the players read the stash's ledger."""
        new = _unseated(party, characters)
        _check_room(party, len(new))
        Member.objects.bulk_create(Member(party=party, character=each, npc=True) for each in new)
        tell(npcs_topic(party.pk))

    act(game_master, [(party.stash_id, "manage")], sit_down, undoable=False)
