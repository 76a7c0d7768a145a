"""Everything that points at a user. It is found through the models, so a new table takes part by itself."""

import logging
import time
from datetime import datetime
from typing import Any

from django.db import IntegrityError, models, transaction

from characters.parties.membership import leave_all
from inventory.models import Inventory
from rpgsite.accounts.models import User

logger = logging.getLogger(__name__)

ROWS_A_TRANSACTION = 20
TURN_SECONDS = 0.3
# A writer that waits for SQLite's lock tries again every tenth of a second, and there is no queue.
PAUSE_SECONDS = 0.11


def _references() -> list[Any]:
    return [
        relation.field
        for relation in User._meta.get_fields(include_hidden=True)
        if isinstance(relation, models.ManyToOneRel)
    ]


def _move(rows: "models.QuerySet[Any]", field: str, user: User) -> bool:
    try:
        with transaction.atomic():
            rows.update(**{field: user})
    except IntegrityError:
        return False
    return True


@transaction.atomic
def hand_over(guest_id: int, user: User) -> None:
    """Gives the guest's things to the user, and removes the guest."""
    guest = User.objects.select_for_update().filter(pk=guest_id, is_guest=True).first()
    if not guest:
        return
    stuck = []
    for field in _references():
        rows = field.model._base_manager.filter(**{field.name: guest})
        if not _move(rows, field.name, user):
            stuck += [row for row in rows if not _move(rows.filter(pk=row.pk), field.name, user)]
    if stuck:
        # A unique constraint says that the account has the like already. Deleting would lose them for good.
        logger.warning("%s keeps %s, which %s could not take over.", guest, stuck, user)
        User.objects.filter(pk=guest.pk).update(is_active=False)
    else:
        guest.delete()


def delete_in_turns(rows: "models.QuerySet[Any]") -> int:
    """In short transactions, with pauses in which other people can save. Returns how many went."""
    keys, deleted = list(rows.values_list("pk", flat=True)), 0
    turn_began = time.monotonic()
    for start in range(0, len(keys), ROWS_A_TRANSACTION):
        if time.monotonic() - turn_began > TURN_SECONDS:
            time.sleep(PAUSE_SECONDS)
            turn_began = time.monotonic()
        with transaction.atomic():
            # Locked first and then tested again, so a row that has stopped matching stays.
            batch = rows.model._base_manager.filter(pk__in=keys[start : start + ROWS_A_TRANSACTION])
            locked = list(batch.select_for_update().order_by("pk").values_list("pk", flat=True))
            deleted += rows.filter(pk__in=locked).delete()[1].get(rows.model._meta.label, 0)
    return deleted


def delete_everything(user: User) -> None:
    """The user and all that is theirs. Their parties go on without them.

    The user goes last, so after an interruption they can sign in and delete the rest.
    """
    leave_all(user)
    delete_in_turns(Inventory.objects.filter(owner=user))
    user.delete()


def abandoned_guests(since: datetime) -> "models.QuerySet[User]":
    """Guests who have not visited since then, and with whom nothing else would be deleted."""
    guests = User.objects.filter(is_guest=True, date_joined__lt=since).exclude(last_login__gte=since)
    for field in _references():
        if field.remote_field.on_delete is not models.SET_NULL:
            theirs = field.model._base_manager.filter(**{field.name: models.OuterRef("pk")})
            guests = guests.exclude(models.Exists(theirs))
    return guests
