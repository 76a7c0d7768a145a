"""Gives an effect or healing to party members, from within any step.

    parcel = Parcel("Lay on hands", "from Mira", (Gift("healing", amount=6),))
    return send(attempt, parcel, attempt.sent.getlist("to"))  # at once, or:
    attempt.offer = Offer(parcel, "one")  # the step's message then asks who gets it

Undoing the step takes it back from everyone.
"""

from collections.abc import Collection
from dataclasses import asdict, replace
from typing import Any

from characters.models import Character, Member, PlayLine, SentEffect
from characters.rules.playing import gifts
from characters.rules.playing.gifts import HARMS, Gift, Offer, Parcel, Turning
from characters.rules.playing.play import PlayRefused
from characters.sheet.steps.attempt import Attempt
from characters.storage import minions
from characters.storage.party_rights import GAME_MASTER

ME = "me"
MOST_WAITING = 50


def parcel_from_json(parcel: dict[str, Any]) -> Parcel:
    return Parcel(**{**parcel, "gifts": tuple(Gift(**each) for each in parcel["gifts"])})


def offer_from_json(offer: dict[str, Any]) -> Offer:
    turning = Turning(**offer["turning"]) if offer.get("turning") else None
    return Offer(**{**offer, "parcel": parcel_from_json(offer["parcel"]), "turning": turning})


def companions(character: Character) -> list[Member]:
    """Whom it can send to. Only the game master's own characters know of the NPCs."""
    member = getattr(character, "membership", None)
    if member is None:
        return []
    members = Member.objects.filter(party=member.party_id)
    known = members.kept() if member.party.game_master_id == character.owner_id else members.players()
    others = known.exclude(character=character).select_related("character", "party")
    return list(others.defer("character__build").order_by("pk"))


def send(attempt: Attempt, parcel: Parcel, to: Collection[str], cases: Collection[str] = ()) -> str:
    """`to` holds characters' ids, and ME. Says who got it, and who has yet to accept."""
    wanted = set(to) - {ME}
    members = [each for each in companions(attempt.character) if str(each.character_id) in wanted]
    own_minions = [each for each in minions.present(attempt.character) if str(each.pk) in wanted]
    if len(members) + len(own_minions) < len(wanted):
        raise PlayRefused("One of those is not in the party any more. Look again.")
    own = parcel.share(cases, target=ME in to, caster=True)
    theirs = parcel.share(cases, target=True, caster=False)
    if not own.gifts and not (wanted and theirs.gifts):
        raise PlayRefused("Tick who gets it." if theirs.gifts else "Tick which case holds.")
    said = [f"{parcel.name}: {gifts.receive(attempt.book, attempt.sheet, own)}"] if own.gifts else []
    for minion in own_minions if theirs.gifts else ():
        _post(attempt, theirs, minion, at_once=True)
        said.append(f"{parcel.name} reaches {minion.name}.")
    for member in members if theirs.gifts else ():
        at_once = _needs_no_tap(attempt, member, theirs)
        hidden = attempt.character.membership.npc and not member.npc
        source = f"from {GAME_MASTER}" if hidden else theirs.source
        _post(attempt, replace(theirs, source=source), member.character, at_once)
        name = member.character.name
        said.append(f"{parcel.name} {f'reaches {name}' if at_once else f'waits for {name} to accept'}.")
    return " ".join(said)


def _needs_no_tap(attempt: Attempt, member: Member, parcel: Parcel) -> bool:
    """A save is its target's to roll, and nobody has agreed to always accept damage."""
    harms = any(gift.kind in HARMS for gift in parcel.gifts)
    if harms and parcel.save_for_half:
        return False
    trusted = attempt.user.pk in (member.party.game_master_id, member.character.owner_id)
    return trusted or (not harms and bool(member.character.play.get("always_accepts")))


def _post(attempt: Attempt, parcel: Parcel, to: Character, at_once: bool) -> None:
    if not at_once and SentEffect.objects.waiting().filter(to=to).count() >= MOST_WAITING:
        raise PlayRefused(f"{to.name} has {MOST_WAITING} effects waiting, which is the most.")

    def save(line: PlayLine) -> None:
        SentEffect.objects.create(line=line, to=to, parcel=asdict(parcel), at_once=at_once)

    attempt.sends = True
    attempt.once_logged.append(save)
