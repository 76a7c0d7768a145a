"""The Workshop's long lists: what each feat or Craft skill can make, the possible first."""

from dataclasses import dataclass
from urllib.parse import urlencode

from characters.rules.book.names import name_in
from characters.rules.making import mundane, recipes
from characters.rules.making.costs import Cost
from characters.rules.making.maker import Verdict
from characters.sheet.workbench import CraftPlan, Workbench
from inventory.goods.catalogue import ItemAbility
from inventory.goods.crafting import MAX_ENHANCEMENT, new_gear
from inventory.goods.fitting import for_nonhumanoid
from inventory.goods.money import format_cp
from inventory.goods.naming import has_words
from inventory.goods.phrases import listed
from inventory.goods.stacks import is_damaged


@dataclass(frozen=True, slots=True)
class Line:
    name: str
    path: str  # below the Workshop's address
    facts: str
    needs: str = ""  # the prerequisites that are missing
    short: str = ""  # the gold and XP that are missing

    @property
    def order(self) -> tuple[bool, bool]:
        return bool(self.needs), bool(self.short)


@dataclass(frozen=True, slots=True)
class Group:
    key: str
    name: str
    lines: list[Line]

    @property
    def possible(self) -> int:
        return sum(not line.needs for line in self.lines)


def shortfall(bench: Workbench, cost_cp: int, xp: int = 0) -> str:
    gold = [format_cp(cost_cp - bench.means_cp)] if cost_cp > bench.means_cp else []
    return listed(gold + [f"{xp:,} XP"] * bool(xp))


def _magic_line(bench: Workbench, name: str, path: str, cost: Cost | str, verdict: Verdict) -> Line:
    facts = str(cost) + (f" · with {listed(verdict.supplied)}" if verdict.supplied else "")
    short = "" if isinstance(cost, str) else shortfall(bench, cost.cp, bench.missing_xp(cost))
    return Line(name, path, facts, listed(verdict.missing), "" if verdict.missing else short)


def _enchantments(bench: Workbench, query: str) -> list[Line]:
    """These go on an item that is in the pack, so they lead to the upgrades."""
    maker, on_gear = bench.maker, "Goes on masterwork gear of yours"
    bonuses: list[tuple[str, int, list[ItemAbility]]]
    bonuses = [(f"+{bonus} weapon, armor or shield", bonus, []) for bonus in range(1, MAX_ENHANCEMENT + 1)]
    abilities = [
        (f"{row.name} ({listed(row.applies_to, 'or').replace('-', ' ')})", 1, [row])
        for row in bench.book.catalogue.abilities.values()
        if row.prerequisites and not row.retired
    ]
    return [
        _magic_line(bench, name, "", on_gear, recipes.judge_bonus(maker, bonus, rows))
        for name, bonus, rows in [*bonuses, *abilities]
        if has_words(name, query)
    ]


def magic_group(bench: Workbench, feat: str, query: str) -> Group:
    lines = _enchantments(bench, query) if feat == recipes.arms_feat(bench.book) else []
    for usual in recipes.recipes(bench.book)[feat]:
        if has_words(usual.gear.name, query):
            recipe, gear = recipes.as_made_by(bench.maker, usual), usual.gear
            path = "magic/item/?" + urlencode(
                {"type": gear.type} | ({"spell": gear.spell} if gear.spell else {})
            )
            lines.append(_magic_line(bench, recipe.gear.name, path, recipe.cost, recipe.verdict(bench.maker)))
    return Group(feat, name_in(bench.book.feats, feat), sorted(lines, key=lambda line: line.order))


def _craft_line(bench: Workbench, plan: CraftPlan, path: str) -> Line:
    job, name = plan.job, plan.gear.name + f" ×{plan.gear.quantity:,}" * (plan.gear.quantity > 1)
    facts = f"{format_cp(job.materials_cp)} · DC {job.dc}, at {plan.bonus:+}"
    return Line(name, path, facts, listed(plan.missing), shortfall(bench, job.materials_cp))


def craft_groups(bench: Workbench, query: str) -> list[Group]:
    """The skills with the most ranks come first."""
    book, lines = bench.book, dict[str, list[Line]]()
    for row in sorted(mundane.craftable(book), key=lambda row: row.name.casefold()):
        if has_words(row.name, query) and row.craft_skill in bench.sheet.skills:
            gear = new_gear(book.catalogue, row.key, bench.size, quantity=row.bundle)
            gear = for_nonhumanoid(gear, book.catalogue) if bench.pack.keeper.is_nonhumanoid else gear
            plan = bench.plan(gear, mundane.making(gear, book.catalogue))
            lines.setdefault(row.craft_skill, []).append(
                _craft_line(bench, plan, f"craft/item/?type={row.key}")
            )
    skills = sorted(lines, key=lambda key: (-bench.sheet.skills[key].ranks, key))
    return [
        Group(key, book.skills[key].name, sorted(lines[key], key=lambda line: line.order)) for key in skills
    ]


def repairs(bench: Workbench) -> list[Line]:
    damaged = (item for item in bench.at_hand if is_damaged(item, bench.book.catalogue))
    jobs = ((item, mundane.mending(item, bench.book)) for item in damaged)
    return [
        _craft_line(bench, bench.plan(item, job), f"craft/item/?item={item.id}") for item, job in jobs if job
    ]
