"""Tells open pages, after a commit, that something they show has changed. They then poll for what differs.

A notice names a topic and nothing else. Saving a character, an inventory or a fight sends one by itself, so
only code that changes what a page shows with `update` or `bulk_create` has to call in here.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial
from typing import Any, Protocol
from uuid import UUID

from django.conf import settings
from django.contrib.auth.signals import user_logged_out
from django.db import connection, transaction
from django.db.models import UUIDField
from django.db.models.signals import post_delete, post_save

from characters.models import Character, Fight, Member, Party
from characters.models.fights import PARTY
from characters.models.parties import STASH_KIND
from inventory.models import Inventory
from inventory.models.prepared import Among, Prepared
from inventory.models.together import saved_together
from inventory.services.merchants import MERCHANT

CHANNEL = "rpgsite"  # PostgreSQL's
# Before a topic: the streams that have it end, and each page must show again that it may listen.
ENDS = "!"
MOST_AT_ONCE = 150  # notices; PostgreSQL refuses a payload of 8,000 bytes


class Audience(Protocol):
    def is_empty(self) -> bool: ...

    def hear(self, notices: list[str]) -> None: ...


# The open streams of this process. On PostgreSQL they hear through the database, as every other process does.
audiences: list[Audience] = []


def party_topic(party_id: UUID) -> str:
    """What every player sees on the party's page."""
    return f"party:{party_id}"


def npcs_topic(party_id: UUID) -> str:
    """For the game master alone: even the moment of a change would give an NPC away."""
    return f"npcs:{party_id}"


def fight_topic(party_id: UUID) -> str:
    return f"fight:{party_id}"


def order_topic(party_id: UUID) -> str:
    """What a player's sheet shows of the fight. Most rolls and wounds leave that as it was."""
    return f"order:{party_id}"


def sheet_topic(character_id: UUID) -> str:
    """A character with its minions."""
    return f"sheet:{character_id}"


def person_topic(user_id: object) -> str:
    return f"person:{user_id}"


def _send(find: Callable[[], Iterable[str]]) -> None:
    if connection.vendor == "postgresql":
        notices = list(set(find()))
        for start in range(0, len(notices), MOST_AT_ONCE):
            with connection.cursor() as cursor:
                cursor.execute(
                    "SELECT pg_notify(%s, %s)", [CHANNEL, " ".join(notices[start:][:MOST_AT_ONCE])]
                )
    else:
        for audience in audiences:
            if not audience.is_empty():
                audience.hear(list(dict.fromkeys(find())))


def _after_commit(find: Callable[[], Iterable[str]]) -> None:
    # Robust: the change is saved, so a failure here must not be reported as the action's.
    transaction.on_commit(lambda: _send(find), robust=True)


def tell(*notices: str) -> None:
    _after_commit(lambda: notices)


_PLACES = Character.objects.values_list(
    "pk", "master", "membership__party", "membership__npc", "master__membership__party",
    "combatants__fight__party", "combatants__fight__ended", "combatants__side", "combatants__hidden",
)  # fmt: skip
_BY_CHARACTER = Prepared(_PLACES.filter(pk__in=Among("pks", UUIDField())))
_BY_PACK = Prepared(_PLACES.filter(inventory__in=Among("pks", UUIDField())))


def _character_topics(
    places: Prepared[Any], keys: Sequence[UUID], look_the_same: Collection[UUID] = ()
) -> Iterable[str]:
    for pk, master, party, npc, masters_party, fighting_in, ended, side, hidden in places.all(pks=keys):
        if party or masters_party:
            yield sheet_topic(master or pk)
        if party:
            yield npcs_topic(party) if npc else party_topic(party)
        if fighting_in and not ended:
            yield fight_topic(fighting_in)
            if pk not in look_the_same and (side == PARTY or not hidden):
                yield order_topic(fighting_in)


def _party_topics(**lookup: UUID) -> Iterable[str]:
    return map(party_topic, Party.objects.filter(**lookup).values_list("pk", flat=True))


def character_changed(character_id: UUID) -> None:
    _after_commit(partial(_character_topics, _BY_CHARACTER, [character_id]))


def fight_changed(party_id: UUID, looks_the_same: bool = False) -> None:
    tell(fight_topic(party_id), *[order_topic(party_id)] * (not looks_the_same))


def _characters_saved(rows: Sequence[Character], **kwargs: Any) -> None:
    same = {each.pk for each in rows if each.looks_the_same}
    _after_commit(partial(_character_topics, _BY_CHARACTER, [each.pk for each in rows], same))
    for each in rows:
        each.looks_the_same = False


def _character_saved(instance: Character, created: bool, **kwargs: Any) -> None:
    if not created:
        _characters_saved([instance])


def _inventories_saved(rows: Sequence[Inventory], **kwargs: Any) -> None:
    packs = []
    for each in rows:
        if each.kind == STASH_KIND:
            _after_commit(partial(_party_topics, stash=each.pk))
        elif each.kind == MERCHANT:
            _after_commit(partial(_party_topics, merchants=each.pk))
        else:
            packs.append(each.pk)
    if packs:
        _after_commit(partial(_character_topics, _BY_PACK, packs))


def _inventory_saved(instance: Inventory, created: bool, **kwargs: Any) -> None:
    if not created:
        _inventories_saved([instance])


def _fight_saved(instance: Fight, **kwargs: Any) -> None:
    fight_changed(instance.party_id, instance.looks_the_same)
    instance.looks_the_same = False


def _end_for_the_table(party_id: UUID) -> None:
    tell(*(ENDS + topic(party_id) for topic in (party_topic, fight_topic, order_topic)))


def _seat_changed(instance: Member, **kwargs: Any) -> None:
    """Taken or left. Either may change who can see the sheet, the party or its fight."""
    tell(ENDS + sheet_topic(instance.character_id))
    if instance.npc:
        tell(npcs_topic(instance.party_id))
    else:
        _end_for_the_table(instance.party_id)
    character_changed(instance.character_id)


def _party_deleted(instance: Party, **kwargs: Any) -> None:
    _end_for_the_table(instance.pk)


def _person_changed(instance: Any, created: bool = False, **kwargs: Any) -> None:
    """A new password signs other browsers out, and so does a deleted or disabled account."""
    if not created:
        tell(ENDS + person_topic(instance.pk))


def _signed_out(request: Any, user: Any, **kwargs: Any) -> None:
    if user:
        # Django announces it before it ends the session, and a page could listen again in between.
        request.session.flush()
        _person_changed(user)


def watch_writes() -> None:
    post_save.connect(_character_saved, Character)
    post_save.connect(_inventory_saved, Inventory)
    saved_together.connect(_characters_saved, Character)
    saved_together.connect(_inventories_saved, Inventory)
    post_save.connect(_fight_saved, Fight)
    post_delete.connect(_party_deleted, Party)
    user_logged_out.connect(_signed_out)
    for signal in (post_save, post_delete):
        signal.connect(_seat_changed, Member)
        signal.connect(_person_changed, settings.AUTH_USER_MODEL)
