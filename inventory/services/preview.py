"""What an item would do for its buyer, worked out on a copy of the pack that is never saved."""

from dataclasses import dataclass

from inventory.goods import money
from inventory.goods.gear import Gear
from inventory.goods.owned import Owned
from inventory.services.equipping import equip
from inventory.services.keepers import Difference
from inventory.services.pack import Pack
from inventory.services.refusals import Refusal
from inventory.services.upgrading import improve


@dataclass(frozen=True, slots=True)
class Preview:
    differences: list[Difference]
    displaced: list[str]  # the names of what would go to the pack
    warning: str

    @property
    def changes(self) -> list[Difference]:
        """Without the attacks of what it displaces, which say nothing of what it does."""
        return [each for each in self.differences if each.after]


def preview(pack: Pack, gear: Gear, price_cp: int) -> Preview | None:
    """As if bought and equipped. None where there is nothing to try on, or nobody to wear it."""
    if not pack.keeper.size or not pack.type_of(gear).worn_at or gear.spell:
        return None
    trial, item = Pack(pack.inventory, pack.keeper), Owned.of(gear)
    worn = [(piece, piece.name) for piece in trial.items if piece.slot]
    if item.quantity > 1:
        spare = Owned.of(gear)
        spare.quantity, item.quantity = item.quantity - 1, 1
        trial.append(spare)
    trial.append(item)
    trial.purse = money.pay(trial.purse, min(price_cp, trial.purse.total_cp))
    try:
        equip(trial, item)
    except Refusal as refusal:
        return Preview([], [], refusal.message)
    return Preview(
        trial.bearer.compared_with(pack.bearer),
        [name for piece, name in worn if not piece.slot],
        trial.bearer.drawback(item),
    )


def preview_upgrade(pack: Pack, item: Owned, better: Gear) -> Preview | None:
    """One that is in use stays in its slot."""
    if not item.slot:
        return preview(pack, better, 0)
    trial = Pack(pack.inventory, pack.keeper)
    improve(trial, trial.item(item.id or 0), better)
    return Preview(trial.bearer.compared_with(pack.bearer), [], "")
