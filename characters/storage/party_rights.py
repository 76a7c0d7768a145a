"""What being in a party lets a user do with things that are someone else's."""

from django.db.models import Q, UUIDField

from characters.models import Character, Member
from characters.models.parties import MemberQuerySet
from inventory.models import Merchant
from inventory.models.prepared import Given, Prepared
from inventory.services.keepers import Visitor

GAME_MASTER = "the game master"
_GAME_MASTER_OF = Prepared(
    Member.objects.filter(character=Given("pk", UUIDField())).values_list("party__game_master", flat=True)
)


def played_by(user: Visitor) -> MemberQuerySet:
    return Member.objects.players().filter(character__owner=user.pk).order_by("pk")


def is_game_master_of(user: Visitor, character: Character) -> bool:
    return user.pk in _GAME_MASTER_OF.all(pk=character.seated_as)


def knows_secrets_of(user: Visitor, character: Character) -> bool:
    """Who sees through its unidentified items: the game master, or its owner if it has none."""
    return user.pk == (_GAME_MASTER_OF.first(pk=character.seated_as) or character.owner_id)


def companion_of(user: Visitor, character: Character) -> str:
    """The name of the user's character in the same party; empty if there is none. NPCs have no companions."""
    party = Member.objects.players().filter(character=character).values("party")
    return first_name(played_by(user).filter(party__in=party))


def first_name(members: MemberQuerySet) -> str:
    return members.values_list("character__name", flat=True).first() or ""


def party_partners(character: Character) -> Q:
    """The inventories of a player character's companions, and of the merchants open to its party."""
    party = Member.objects.players().filter(character=character).values("party")
    companions = Member.objects.players().filter(party__in=party)
    merchants = Merchant.objects.filter(parties__in=party)
    return Q(pk__in=companions.values("character__inventory")) | Q(pk__in=merchants.values("pk"))
