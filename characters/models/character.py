"""A saved character. `characters.storage.database` is the only code that writes its build or play state."""

import uuid

from django.conf import settings
from django.db import models
from django.db.models.signals import post_delete
from django.dispatch import receiver

from inventory.models import Inventory
from inventory.models.addresses import address_of


class CharacterQuerySet(models.QuerySet["Character"]):
    def kept(self) -> "CharacterQuerySet":
        """Without a fight's foes, minions, and those that were deleted and can still be brought back."""
        return self.filter(deleted_at=None, foe=False, master=None)


class Character(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="characters", db_index=False
    )
    inventory = models.OneToOneField("inventory.Inventory", models.CASCADE, related_name="character")
    build = models.JSONField(help_text="What was rolled and chosen.")
    play = models.JSONField(default=dict, help_text="Damage, switches, and spells and uses spent.")
    revision = models.PositiveIntegerField(
        default=1, help_text="Counts edits, so that a form opened before one cannot overwrite it."
    )

    # Copied from the build: for lists, and so that a rule in use cannot be deleted.
    name = models.CharField(max_length=100)
    name_key = models.TextField(help_text="The name, casefolded, for searching and sorting.")
    race = models.ForeignKey(
        "characters.Race", models.PROTECT, null=True, blank=True, related_name="characters"
    )
    creature = models.ForeignKey(
        "characters.Creature", models.PROTECT, null=True, blank=True, related_name="characters"
    )
    race_name = models.CharField(max_length=100, default="")
    classes = models.ManyToManyField(
        "characters.CharacterClass", through="characters.ClassTaken", related_name="characters"
    )
    level = models.PositiveSmallIntegerField(help_text="With any racial Hit Dice.")
    class_line = models.TextField(help_text="Such as “Fighter 4/Rogue 2”.")

    foe = models.BooleanField(default=False, help_text="Made for a fight. No list shows it.")
    master = models.ForeignKey(
        "self", models.CASCADE, null=True, blank=True, related_name="minions",
        help_text="Whose companion or summons it is. It is opened from that sheet, and no list shows it.",
    )  # fmt: skip
    post = models.CharField(
        max_length=100, blank=True, default="", help_text="A companion's kind, or which summons it is."
    )
    has_minions = models.BooleanField(default=False, help_text="So that most sheets never ask for them.")
    share_token = models.CharField(max_length=32, null=True, blank=True, unique=True)
    portrait_digest = models.CharField(
        max_length=16, blank=True, default="", help_text="Of its Portrait, or empty without one."
    )
    created_at = models.DateTimeField(auto_now_add=True)
    updated_at = models.DateTimeField(auto_now=True)
    deleted_at = models.DateTimeField(null=True, blank=True)

    objects = CharacterQuerySet.as_manager()

    looks_the_same = False  # set for one save, which the other players' sheets then need not hear of

    class Meta:
        # Every list is of one owner's characters, so other people's never slow it.
        indexes = [models.Index(fields=["owner", "deleted_at", "-created_at"], name="character_by_owner")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return address_of("characters:sheet", self.pk)

    @property
    def seated_as(self) -> uuid.UUID:
        """The character whose place in a party counts for this one."""
        return self.master_id or self.pk


@receiver(post_delete, sender=Character)
def _delete_minions_pack(instance: Character, **_: object) -> None:
    """Any other character is deleted by way of its pack. A minion may go with its master."""
    if instance.master_id:
        Inventory.objects.filter(pk=instance.inventory_id).delete()


class Portrait(models.Model):
    """`characters.storage.portraits` reads and writes it."""

    character = models.OneToOneField(
        "characters.Character", models.CASCADE, primary_key=True, related_name="portrait"
    )
    jpeg = models.BinaryField()

    def __str__(self) -> str:
        return f"Portrait of {self.character}"


class ClassTaken(models.Model):
    """A class that a character has levels in."""

    character = models.ForeignKey("characters.Character", models.CASCADE, related_name="classes_taken")
    character_class = models.ForeignKey("characters.CharacterClass", models.PROTECT, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["character", "character_class"], name="class_taken_once")
        ]

    def __str__(self) -> str:
        return self.character_class_id


class SavedSeat(models.Model):
    """The place in a party that a deleted character had, which it gets back if it is restored."""

    character = models.OneToOneField("characters.Character", models.CASCADE, related_name="saved_seat")
    party = models.ForeignKey("characters.Party", models.CASCADE, related_name="+")
    npc = models.BooleanField()
    invitation = models.CharField(max_length=32, help_text="Replacing it keeps this character out too.")

    def __str__(self) -> str:
        return f"{self.character} in {self.party}"
