"""A step that also changes the pack is one action in both the play log and the ledger.

The ledger's line remembers the log's, and undo always starts from the ledger, which locks the pack first.
"""

from collections.abc import Callable

from django.http import QueryDict

from characters.models import Character, PlayLine
from characters.rules.playing.play import PlayRefused
from characters.sheet.steps.attempt import Question
from inventory.services.action import act
from inventory.services.keepers import Visitor
from inventory.services.pack import Pack
from inventory.services.refusals import CASH_GEMS, Refusal
from inventory.services.undo import TOO_LATE, noted_line, undoing

MEMO = "play_line"


def with_pack(
    user: Visitor, character: Character, sent: QueryDict, take: Callable[[Pack], PlayLine | None]
) -> None:
    """`take` returns its new line, or None for a repeated request."""

    def change(pack: Pack) -> None:
        before = pack.loadout()
        line = take(pack)
        if line and (pack.memo or pack.loadout() != before):
            pack.memo[MEMO] = line.pk
            pack.said[:] = [line.text]
            line.in_ledger, line.final = True, pack.final
            line.save(update_fields=["in_ledger", "final"])

    try:
        act(user, [(character.inventory_id, "manage")], change, accepted=sent.keys() & {CASH_GEMS})
    except Refusal as refusal:
        if refusal.remedy:
            raise Question(refusal.message, {refusal.remedy.key: refusal.remedy.label}) from refusal
        raise PlayRefused(refusal.message) from refusal


def undo_in_ledger(character: Character, line: PlayLine) -> None:
    """The keeper's `put_back` then undoes the play state."""
    owner, pack = character.owner, character.inventory_id
    noted = noted_line(pack, MEMO, line.pk)
    if noted is None:
        raise PlayRefused(TOO_LATE)
    try:
        act(owner, *undoing(pack, owner, noted.deed_id, out_of_turn=True), is_undo=True)
    except Refusal as refusal:
        raise PlayRefused(refusal.message) from refusal
    character.refresh_from_db()
