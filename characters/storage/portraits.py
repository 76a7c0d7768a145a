"""A character's portrait. It has a table of its own, so that only those who ask for it read it."""

from collections.abc import Iterable
from hashlib import blake2b
from uuid import UUID

from django.db import transaction

from characters.models import Character, Portrait


def portraits_of(characters: Iterable[Character]) -> dict[UUID, bytes]:
    """By the character's id. One query at most."""
    wanted = [each.pk for each in characters if each.portrait_digest]
    rows = Portrait.objects.filter(character__in=wanted).values_list("character", "jpeg")
    return {key: bytes(jpeg) for key, jpeg in rows}


def portrait_of(character: Character) -> bytes:
    """Empty if it has none."""
    return portraits_of([character]).get(character.pk, b"")


@transaction.atomic
def set_portrait(character: Character, jpeg: bytes) -> None:
    """`jpeg` comes from `make_portrait`. Empty, it removes the portrait."""
    character.portrait_digest = blake2b(jpeg, digest_size=8).hexdigest() if jpeg else ""
    # First, since it locks the character's row.
    Character.objects.filter(pk=character.pk).update(portrait_digest=character.portrait_digest)
    if jpeg:
        Portrait.objects.update_or_create(character=character, defaults={"jpeg": jpeg})
    else:
        Portrait.objects.filter(character=character).delete()
