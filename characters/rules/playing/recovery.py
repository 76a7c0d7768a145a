"""What a creature's body mends by itself at the start of each turn."""

from characters.rules.book.vocabulary import GONE
from characters.rules.sheet import Sheet
from inventory.goods.phrases import counted


def recover(sheet: Sheet, rounds: int = 1) -> list[str]:
    """Regeneration mends only nonlethal damage. Fast healing mends that first, and then the rest."""
    play, protections, said = sheet.play, sheet.protections, []
    escaping = "escapes-at-zero" in sheet.flags and sheet.health.current + sheet.health.temporary <= 0
    if sheet.health.state in GONE or escaping:
        return []
    if regrown := min(max(protections.regeneration.values(), default=0) * rounds, play.nonlethal):
        play.nonlethal -= regrown
        said.append(f"Regenerated {regrown} nonlethal damage.")
    points = protections.fast_healing * rounds
    eased = min(points, play.nonlethal)
    healed = min(points - eased, play.damage)
    play.nonlethal -= eased
    play.damage -= healed
    mended = [counted(healed, "hit point")] * bool(healed) + [f"{eased} nonlethal damage"] * bool(eased)
    return [*said, f"Fast healing mended {' and '.join(mended)}."] if mended else said
