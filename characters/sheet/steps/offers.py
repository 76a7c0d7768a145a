"""What follows another step: giving its effect, paying for it, and answering what someone has sent."""

from characters.models import Blow, PlayLine, SentEffect
from characters.rules.playing import gifts, play
from characters.rules.playing.gifts import Offer
from characters.rules.playing.play import PlayRefused
from characters.sheet import sending
from characters.sheet.steps.attempt import Attempt, Step
from inventory.goods.money import format_cp
from inventory.services import purse
from inventory.web.request_values import number

XP_A_LEVEL = 1000  # the next level takes this many for each level that one has


def followed_offer(attempt: Attempt, step: str) -> Offer:
    """Each step can follow a line once."""
    line = attempt.character.log.filter(pk=number(attempt.sent.get("key")), undone=False).first()
    if line is None or not line.offer:
        raise PlayRefused("That has been undone, or is no longer in the log.")
    if earlier := line.followers.filter(step=step, undone=False).first():
        raise PlayRefused(f"That was already done: {earlier.text} Undo it in the log to choose again.")
    attempt.follows = line
    return sending.offer_from_json(line.offer)


def _apply(attempt: Attempt) -> str:
    offer = followed_offer(attempt, "apply")
    to = {sending.ME} if offer.reach == "self" else set(attempt.sent.getlist("to"))
    if offer.reach == "one" and len(to) > 1:
        raise PlayRefused(f"{offer.parcel.name} reaches only one creature.")
    if not offer.has_sides and Blow.objects.filter(line=attempt.follows).exclude(settled_by=None).exists():
        attempt.check(f"apply {offer.parcel.name}", "the game master has already applied or dismissed it")
    return sending.send(attempt, offer.parcel, to, attempt.sent.getlist("case"))


def _pay(attempt: Attempt) -> str:
    offer, sheet, said = followed_offer(attempt, "pay"), attempt.sheet, []
    if offer.xp:
        spare = sheet.xp - (sheet.next_level_xp - XP_A_LEVEL * sheet.effective_level)
        attempt.check(f"pay {offer.xp:,} XP", "it would cost a level" if offer.xp > spare else None)
        said.append(play.add_xp(sheet, -offer.xp))
    if offer.cost_cp:
        assert attempt.pack
        purse.pay(attempt.pack, offer.cost_cp)
        said.append(f"Spent {format_cp(offer.cost_cp)}.")
    if not said:
        raise PlayRefused("There is nothing to pay.")
    return " ".join([f"Paid for {offer.parcel.name}.", *said])


def _answer(attempt: Attempt) -> gifts.Parcel:
    waiting = SentEffect.objects.waiting().filter(to=attempt.character)
    sent = waiting.filter(pk=number(attempt.sent.get("key"))).select_related("line").first()
    if sent is None:
        raise PlayRefused("That has already been answered, or was taken back.")

    def answered(line: PlayLine) -> None:
        SentEffect.objects.filter(pk=sent.pk).update(answer=line)

    attempt.follows = sent.line
    attempt.once_logged.append(answered)
    return sending.parcel_from_json(sent.parcel)


def _accept(attempt: Attempt) -> str:
    parcel, saved = _answer(attempt), ""
    if parcel.save_for_half and "saved" in attempt.sent:
        parcel, saved = parcel.after_save(), ", saved for half"
    return f"{parcel.name}, {parcel.source}{saved}: {gifts.receive(attempt.book, attempt.sheet, parcel)}"


def _decline(attempt: Attempt) -> str:
    parcel = _answer(attempt)
    return f"Declined {parcel.name}, {parcel.source}."


def _always_accept(attempt: Attempt) -> str:
    if attempt.key() not in ("yes", "no"):
        raise PlayRefused("Choose yes or no.")
    attempt.sheet.play.always_accepts = always = attempt.key() == "yes"
    return f"What the party sends {'applies at once' if always else 'waits for a tap'}."


STEPS = (
    Step("apply", _apply, "effects"),
    Step("pay", _pay, "effects", uses_pack=True),
    Step("accept", _accept, "effects"),
    Step("decline", _decline, "effects"),
    Step("always-accept", _always_accept, "effects"),
)
