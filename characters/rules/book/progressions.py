"""The regular columns of a class table, for levels that nobody has typed in."""

ATTACK_QUARTERS = {"good": 4, "average": 3, "poor": 2}


def base_attack(progression: str, level: int) -> int:
    return level * ATTACK_QUARTERS.get(progression, 3) // 4


def base_save(progression: str, level: int) -> int:
    return 2 + level // 2 if progression == "good" else level // 3


def spell_row(text: str) -> tuple[int | None, ...]:
    """Reads "- 1 0" as one entry a spell level, with None for a dash."""
    return tuple(int(cell) if cell.isdecimal() else None for cell in text.split()[:10])
