"""What every rule table has: a key that never changes, and a token that tells caches about edits."""

import secrets
from collections.abc import Iterable
from typing import Any, ClassVar, Self, TypeVar

from django.core.validators import RegexValidator
from django.db import connection, models, transaction

RowT = TypeVar("RowT", bound=models.Model)


def random_key() -> str:
    return secrets.token_hex(8)


class RulesToken(models.Model):
    """One row, replaced by every rule edit. It is random because a rolled-back counter repeats."""

    token = models.CharField(max_length=32)

    def __str__(self) -> str:
        return self.token

    @classmethod
    def current(cls) -> str:
        """Nearly every request asks, and the ORM takes far longer to build this query than it runs."""
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT token FROM {cls._meta.db_table} WHERE id = 1")
            row = cursor.fetchone()
        return row[0] if row else ""

    @classmethod
    def replace(cls) -> None:
        if not cls.objects.filter(pk=1).update(token=random_key()):
            cls.objects.update_or_create(pk=1, defaults={"token": random_key()})


class RuleQuerySet(models.QuerySet[RowT]):
    """Bulk writes send no signals, so they replace the token themselves."""

    def update(self, **kwargs: Any) -> int:
        with transaction.atomic():
            RulesToken.replace()
            return super().update(**kwargs)

    def bulk_create(self, objs: Iterable[RowT], *args: Any, **kwargs: Any) -> list[RowT]:
        with transaction.atomic():
            RulesToken.replace()
            return super().bulk_create(objs, *args, **kwargs)


class RuleManager(models.Manager[RowT]):
    def get_queryset(self) -> RuleQuerySet[RowT]:
        return RuleQuerySet(self.model, using=self._db)


class RuleData(models.Model):
    """Any row that ships in `fixtures/`."""

    objects: ClassVar[RuleManager[Self]] = RuleManager()

    class Meta:
        abstract = True


class Rule(RuleData):
    key = models.CharField(
        primary_key=True,
        max_length=80,
        validators=[
            RegexValidator(r"\A[a-z0-9]+(-[a-z0-9]+)*\Z", "Use lower-case letters, digits and hyphens.")
        ],
        help_text="How character files and other rules refer to this one. It never changes.",
    )
    name = models.CharField(max_length=100)
    summary = models.TextField(blank=True, help_text="What it is or does, in a line or two.")
    retired = models.BooleanField(
        default=False, help_text="No longer offered. Characters that already have it keep it."
    )

    # True where people ask for a rule by its name alone, so two on offer cannot share one.
    chosen_by_name: ClassVar[bool] = False

    class Meta:
        abstract = True
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class ChildRule(RuleData):
    """A row that belongs to a rule, such as one of a class's levels."""

    key = models.CharField(primary_key=True, max_length=140, default=random_key, editable=False)

    class Meta:
        abstract = True
