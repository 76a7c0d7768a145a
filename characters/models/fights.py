"""A party's fight. `characters.fights.moves` writes it, under the stash's lock."""

import uuid

from django.db import models
from django.urls import reverse
from django.utils import timezone

MOST_COMBATANTS = 100
PARTY, ALLY, FOE = "party", "ally", "foe"
SIDES = {FOE: "A foe", ALLY: "An ally, who earns no XP", PARTY: "One of the party"}
TOP = 1000  # an initiative count before anyone's


class Fight(models.Model):
    party = models.ForeignKey("characters.Party", models.CASCADE, related_name="fights")
    version = models.PositiveIntegerField(
        default=0, help_text="Counts every change, for the pages that poll."
    )
    round = models.PositiveIntegerField(
        null=True, help_text="Empty until it starts. 0 is the surprise round."
    )
    turns = models.PositiveIntegerField(default=0, help_text="So that a turn is ended only once.")
    acting = models.UUIDField(null=True, help_text="The combatant whose turn it is.")
    count = models.IntegerField(default=TOP, help_text="The initiative count that the round has reached.")
    tiebreak = models.FloatField(default=0)
    opened = models.UUIDField(null=True, help_text="A combatant that the game master looks at out of turn.")
    title = models.CharField(max_length=200, blank=True, help_text="Who was met, as the players know them.")
    ended = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    looks_the_same = False  # set for one save, which the players' sheets then need not hear of

    class Meta:
        ordering = ["-id"]
        constraints = [
            models.UniqueConstraint(fields=["party"], condition=models.Q(ended=False), name="one_open_fight")
        ]

    def __str__(self) -> str:
        return self.title or "A fight"

    def get_absolute_url(self) -> str:
        return reverse("fights:log", args=[self.party_id, self.pk])

    @property
    def started(self) -> bool:
        return self.round is not None

    @property
    def moment(self) -> list[float]:
        """Now, as a list that is less than that of any later turn."""
        return [self.round or 0, -self.count, -self.tiebreak]


class CombatantQuerySet(models.QuerySet["Combatant"]):
    def present(self) -> "CombatantQuerySet":
        """Without characters that have been deleted, or have left the party."""
        seated = models.Q(character__membership__party=models.F("fight__party"))
        unseated = models.Q(character=None) | models.Q(character__foe=True)
        seated |= models.Q(character__master__membership__party=models.F("fight__party"))
        unseated |= models.Q(character__master__foe=True)
        return self.filter(seated | unseated, character__deleted_at=None)


class Combatant(models.Model):
    """A member, a character made for this fight, or a bare line of numbers."""

    # Random, since gaps between counted ids would tell the players of hidden foes.
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    fight = models.ForeignKey(Fight, models.CASCADE, related_name="combatants")
    character = models.ForeignKey(
        "characters.Character", models.CASCADE, null=True, related_name="combatants"
    )
    master = models.ForeignKey(
        "self", models.SET_NULL, null=True, related_name="+", help_text="Whose companion or summons it is."
    )
    number = models.PositiveIntegerField(help_text="The order in which they joined.")
    side = models.CharField(max_length=5, choices=SIDES)
    name = models.CharField(max_length=110, help_text="For the game master. A member goes by its own.")
    shown_as = models.CharField(max_length=110, help_text="What the players call it.")
    group = models.CharField(max_length=200, blank=True, help_text="Those that share it can roll as one.")
    hidden = models.BooleanField(default=False, help_text="The players do not know of it.")
    out = models.BooleanField(default=False, help_text="It has fled, or is left out of the turns.")

    initiative = models.IntegerField(null=True)
    tiebreak = models.FloatField(default=0, help_text="Its modifier, plus a fraction for the second roll.")
    surprised = models.BooleanField(default=False)
    last_round = models.PositiveIntegerField(null=True, help_text="In which its latest turn began.")
    waiting = models.CharField(max_length=8, blank=True, help_text="“delaying” or “readied”.")
    clocks = models.JSONField(default=dict, help_text="When each of its effects next counts down.")
    numbers = models.JSONField(default=dict, help_text="A bare line's, with its damage and effects.")

    objects = CombatantQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["fight", "character"], name="in_a_fight_once")]

    def __str__(self) -> str:
        return self.name


class FightLine(models.Model):
    """One move in a fight's log, with what undoing it takes."""

    fight = models.ForeignKey(Fight, models.CASCADE, related_name="log", db_index=False)
    at = models.DateTimeField(default=timezone.now)
    token = models.CharField(max_length=64, blank=True, help_text="A request that repeats it does nothing.")
    who = models.CharField(max_length=100)
    said = models.JSONField(default=list, help_text="For the game master, a row each.")
    told = models.TextField(blank=True, help_text="For the players.")
    before = models.JSONField(
        default=dict, help_text="What it changed, added, and did on sheets and in packs."
    )
    undone = models.BooleanField(default=False)

    class Meta:
        ordering = ["-id"]
        indexes = [models.Index(fields=["fight", "-id"], name="log_by_fight")]

    def __str__(self) -> str:
        return " ".join(self.said)


class BlowQuerySet(models.QuerySet["Blow"]):
    def waiting(self) -> "BlowQuerySet":
        return self.filter(settled_by=None).exclude(line__undone=True)


class Blow(models.Model):
    """An attack, spell or power that has been rolled, and waits for the game master to apply it."""

    attacker = models.ForeignKey(Combatant, models.CASCADE, related_name="+")
    target = models.ForeignKey(Combatant, models.CASCADE, null=True, related_name="+")
    line = models.OneToOneField(
        "characters.PlayLine", models.CASCADE, null=True, related_name="blow",
        help_text="The step that rolled it. A bare line has none.",
    )  # fmt: skip
    strikes = models.JSONField(default=list, help_text="An attack's. A spell's gifts are its line's offer.")
    moment = models.JSONField(help_text="When it was rolled, which is when its effects begin.")
    settled_by = models.ForeignKey(FightLine, models.SET_NULL, null=True, related_name="settled")

    objects = BlowQuerySet.as_manager()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"From {self.attacker}"
