"""What the sheet and the party need of a fight. `characters.fights` runs it."""

from django.db.models import F, Max

from characters.models import Character, Combatant, Fight, Party
from characters.models.fights import MOST_COMBATANTS, PARTY
from inventory.models import Inventory


def could_fight(character: Character) -> bool:
    return character.foe or hasattr(character, "membership")


def combatant_of(character: Character) -> Combatant | None:
    """In the fight that is going on. Asks nothing of the database for a character outside any party."""
    if not (character.foe or (could_fight(character) and character.membership.party.fighting)):
        return None
    found = Combatant.objects.present().filter(character=character, fight__ended=False)
    return found.select_related("fight").first()


def fight_stamp(party: Party) -> list[object]:
    """Changes with the party's fight, and with the sheet of anyone in it."""
    if not party.fighting:
        return []
    columns = ("pk", "version", "combatants__character__updated_at", "combatants__character__deleted_at")
    columns_of_members = ("combatants__character__inventory__version", "combatants__character__membership")
    fights = Fight.objects.filter(party=party, ended=False).order_by("combatants__number")
    return list(fights.values_list(*columns, *columns_of_members))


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


def delete_foes(party: Party) -> None:
    """Those of all its fights. A character goes with its inventory."""
    Inventory.objects.filter(character__foe=True, character__combatants__fight__party=party).delete()
