"""What the sheet and the party need of a fight. `characters.fights` runs it."""

from django.db.models import F, Max, UUIDField

from characters.models import Character, Combatant, Fight, Party
from characters.models.fights import ALLY, FOE, MOST_COMBATANTS, PARTY
from characters.storage.changes import fight_changed
from inventory.models import Inventory
from inventory.models.prepared import Given, Prepared

_STEPS_BETWEEN = 64  # leaves room for the next one that is summoned

_PARTY = Given("party", UUIDField())
_LATEST = Prepared(Fight.objects.filter(party=_PARTY)[:1])
_GOING_ON = Combatant.objects.present().filter(fight__ended=False).select_related("fight__party")
_COMBATANT = Prepared(_GOING_ON.filter(character=Given("pk", UUIDField())))
_STAMP = Prepared(
    Fight.objects.filter(party=_PARTY, ended=False)
    .order_by("combatants__number")
    .values_list(
        "pk",
        "version",
        "combatants__character__updated_at",
        "combatants__character__deleted_at",
        "combatants__character__inventory__version",
        "combatants__character__membership",
    )
)


def latest_fight(party: Party) -> Fight | None:
    """The one that is going on, if any is."""
    if fight := _LATEST.first(party=party.pk):
        fight.party = party
    return fight


def could_fight(character: Character) -> bool:
    seated = character.master or character
    return seated.foe or hasattr(seated, "membership")


def combatant_of(character: Character) -> Combatant | None:
    """In the fight that is going on. Asks nothing of the database for a character outside any party."""
    seated = character.master or character
    if not (seated.foe or (could_fight(seated) and seated.membership.party.fighting)):
        return None
    return _COMBATANT.first(pk=character.pk)


def fight_stamp(party: Party) -> list[object]:
    """Changes with the party's fight, and with the sheet of anyone in it."""
    return list(_STAMP.all(party=party.pk)) if party.fighting else []


def member_combatant(fight: Fight, character: Character, number: int) -> Combatant:
    name = character.name
    return Combatant(fight=fight, character=character, number=number, side=PARTY, name=name, shown_as=name)


def take_into_fight(party: Party, character: Character) -> None:
    """A new member joins the fight that is going on, if it has room. The caller holds the stash's lock."""
    fight = Fight.objects.filter(party=party, ended=False).first()
    if fight is None or fight.combatants.filter(character=character).exists():
        return
    if fight.combatants.count() < MOST_COMBATANTS:
        last = fight.combatants.aggregate(last=Max("number"))["last"] or 0
        member_combatant(fight, character, last + 1).save()
        Fight.objects.filter(pk=fight.pk).update(version=F("version") + 1)


def take_in_behind(master: Character, minion: Character) -> None:
    """A summoned creature joins its summoner's fight at once, if there is room, and acts right after it."""
    leader = combatant_of(master)
    others = list(leader.fight.combatants.all()) if leader else []
    if leader is None or leader.fight.combatants.present().count() >= MOST_COMBATANTS:
        return
    tied = [each for each in others if each.initiative == leader.initiative]
    last = min(each.tiebreak for each in tied if leader.pk in (each.pk, each.master_id))
    below = max((each.tiebreak for each in tied if each.tiebreak < last), default=last - 1)
    joining = member_combatant(leader.fight, minion, max(each.number for each in others) + 1)
    joining.master, joining.side, joining.hidden = leader, FOE if leader.side == FOE else ALLY, leader.hidden
    joining.initiative, joining.tiebreak = leader.initiative, last - (last - below) / _STEPS_BETWEEN
    joining.last_round = leader.last_round
    joining.save()
    fight_changed(leader.fight.party_id, looks_the_same=leader.hidden)


def delete_foes(party: Party) -> None:
    """Those of all its fights. A character goes with its inventory."""
    Inventory.objects.filter(character__foe=True, character__combatants__fight__party=party).delete()
