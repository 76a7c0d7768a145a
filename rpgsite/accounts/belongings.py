"""Everything that points at a user. It is found through the models, so a new table takes part by itself."""

import logging
from typing import Any

from django.db import IntegrityError, models, transaction

from characters.parties.membership import leave_all
from rpgsite.accounts.models import User

logger = logging.getLogger(__name__)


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


def delete_everything(user: User) -> None:
    """The user and all that is theirs. Their parties go on without them."""
    leave_all(user)
    user.delete()
