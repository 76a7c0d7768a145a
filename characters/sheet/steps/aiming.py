"""In a fight, an attack on a target and any spell or power is left for the game master to apply."""

from collections.abc import Sequence
from dataclasses import asdict

from django.db.models import UUIDField

from characters.models import Blow, Combatant, PlayLine
from characters.rules.playing import hits
from characters.rules.playing.play import PlayRefused
from characters.rules.playing.riders import riders_of
from characters.rules.playing.swings import Swing
from characters.sheet.steps.attempt import Attempt
from characters.storage.fights import combatant_of
from inventory.goods.unidentified import loadout_at_work
from inventory.models.prepared import Given, Prepared
from inventory.web.request_values import as_uuid

NO_TARGET = "That target is not in the fight any more. Choose another."
_STANDING = Prepared(Combatant.objects.present().filter(pk=Given("pk", UUIDField()), out=False))


def _target(attempt: Attempt, attacker: Combatant) -> Combatant | None:
    fight, target = attacker.fight, _STANDING.first(pk=as_uuid(attempt.sent.get("target")))
    if target is None or target.fight_id != fight.pk:
        return None
    is_known = attempt.user.pk == fight.party.game_master_id or (fight.started and not target.hidden)
    return target if is_known else None


def aim(attempt: Attempt, swings: Sequence[Swing]) -> list[str]:
    """If the form names a `target`. What it says reaches the attacker's player, so it tells of no hit."""
    sent = attempt.sent
    if not sent.get("target"):
        return []
    attacker = combatant_of(attempt.character)
    if attacker is None or (target := _target(attempt, attacker)) is None:
        raise PlayRefused(NO_TARGET)
    strikes = []
    items = loadout_at_work(attempt.loadout).items
    for swing in swings:
        assert swing.attack
        facts = hits.weapon_facts(
            attempt.book, attempt.sheet, swing.attack, items, sent.get("ammunition", "")
        )
        facts["riders"] = [asdict(each) for each in riders_of(attempt.book, attempt.sheet, swing.attack)]
        strike, rolled = hits.strike_of(
            swing, swing.attack.item, sent.getlist("against"), attempt.roller, **facts
        )
        swing.text += rolled
        strikes.append(asdict(strike))

    def leave(line: PlayLine) -> None:
        assert attacker
        moment = attacker.fight.moment
        Blow.objects.create(attacker=attacker, target=target, line=line, strikes=strikes, moment=moment)

    attempt.once_logged.append(leave)
    return [f"At {target.shown_as}."]


def leave_offer(attempt: Attempt, line: PlayLine) -> None:
    """What a spell, item or power gives to others. An attack on one creature goes to the ticked foe."""
    offer = attempt.offer
    if not offer or offer.reach == "self" or not (offer.parcel.gifts or offer.is_only_for_a_fight):
        return
    if caster := combatant_of(attempt.character):
        aimed = offer.reach == "one" and offer.is_resisted and attempt.sent.get("target")
        target = _target(attempt, caster) if aimed else None
        Blow.objects.create(attacker=caster, target=target, line=line, moment=caster.fight.moment)
