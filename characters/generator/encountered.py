"""A monster as a party meets it: its stat block, its treasure, and what was asked of this one."""

from dataclasses import dataclass, replace

from characters.generator.chance import stream
from characters.generator.monster_treasure import with_treasure
from characters.generator.monsters import make_monster
from characters.generator.steering import clean_alignment
from characters.rules.book.rulebook import Rulebook
from characters.rules.build import CharacterData
from inventory.goods.gear import Coins


@dataclass(frozen=True, slots=True)
class MonsterRequest:
    monster: str  # a key or a name
    seed: int = 0
    hit_dice: int | None = None
    templates: tuple[str, ...] = ()
    rolled_hp: bool = False
    gender: str = ""
    alignment: str = ""
    purse_cp: int | None = None  # in place of its treasure
    numeral: str = ""  # follows its name, to tell it from others of its kind


def meet_monster(book: Rulebook, request: MonsterRequest) -> CharacterData:
    """Raises ValueError, with a message for the user, if it cannot be made so."""
    data = make_monster(
        book,
        request.monster,
        seed=request.seed,
        rolled_hp=request.rolled_hp,
        hit_dice=request.hit_dice,
        templates=request.templates,
    )
    build, allowed = data.build, clean_alignment(request.alignment or "any")
    build.name, build.gender = f"{build.name} {request.numeral}".strip(), request.gender or build.gender
    if build.alignment not in allowed:
        build.alignment = stream(request.seed, "alignment").choice(allowed)
    if request.purse_cp is None:
        return with_treasure(book, data, stream(request.seed, "treasure"))
    gold, rest = divmod(request.purse_cp, 100)
    purse = Coins(gp=gold, sp=rest // 10, cp=rest % 10)
    data.loadout = replace(data.loadout, purse=purse, coins_weigh=not purse.count)
    return data
