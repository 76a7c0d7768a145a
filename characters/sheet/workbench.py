"""A character with its pack, about to make something. The Workshop's pages and its steps both ask it."""

from dataclasses import dataclass, replace
from functools import cached_property

from django import forms
from django.http import QueryDict

from characters.formats.build_json import build_from_json
from characters.models import Character, Member
from characters.rules.book.rulebook import Rulebook
from characters.rules.making import mundane, recipes, spellbooks
from characters.rules.making.costs import Cost, spare_xp
from characters.rules.making.maker import Maker, Verdict, needs_of
from characters.rules.sheet import Sheet
from inventory.forms.items import CatalogueItemForm, CountField, cleaned
from inventory.goods.catalogue import Catalogue, ItemType
from inventory.goods.gear import Gear
from inventory.goods.owned import Owned
from inventory.goods.stacks import is_damaged, size_matters
from inventory.services import purse
from inventory.services.identifying import check_known
from inventory.services.pack import Pack
from inventory.services.refusals import BadInput, Refusal, Stale
from inventory.web.request_values import number, typed_text

MOST_AT_ONCE = 100


class MagicForm(forms.Form):
    quantity = CountField(label="How many", max_value=MOST_AT_ONCE, required=False)
    caster_level = CountField(max_value=20, required=False, help_text="Empty for the lowest.")


class CheckForm(forms.Form):
    bonus = CountField(
        label="Other bonus", min_value=-50, max_value=50, required=False, help_text="Such as a helper's +2."
    )
    hurry = forms.BooleanField(label=f"Hurry, at +{mundane.HURRY_DC} to the DC", required=False)


class PlainItemForm(CatalogueItemForm):
    """A catalogue item without magic."""

    def __init__(
        self, catalogue: Catalogue, row: ItemType, size: str, asked: QueryDict, nonhumanoid: bool
    ) -> None:
        super().__init__(
            catalogue, row, size, {"quantity": row.bundle, "size": size} | asked.dict(), nonhumanoid
        )
        kept = ("quantity", "size", "strength_rating", "material", "masterwork")
        self.fields = {name: field for name, field in self.fields.items() if name in kept}


@dataclass(frozen=True, slots=True)
class CraftPlan:
    gear: Gear  # to make, or the pack's own to mend
    job: mundane.Job
    bonus: int
    tools: str
    missing: list[str]


@dataclass(frozen=True, slots=True)
class CopyPlan:
    source: Owned
    lesson: spellbooks.Lesson
    target: Owned | None
    cost_cp: int
    barred: str


@dataclass
class Workbench:
    book: Rulebook
    character: Character
    sheet: Sheet
    pack: Pack

    @cached_property
    def seat(self) -> Member | None:
        return Member.objects.filter(character=self.character).select_related("party").first()

    @cached_property
    def maker(self) -> Maker:
        """The other player characters of its party supply spells, and so do its own items."""
        if self.seat is None:
            return Maker(self.book, self.sheet.build, items=self.usable)
        others = Member.objects.players().filter(party=self.seat.party_id).exclude(character=self.character)
        builds = others.order_by("pk").values_list("character__build", flat=True)
        return Maker(self.book, self.sheet.build, [build_from_json(build) for build in builds], self.usable)

    @property
    def adds_own_xp(self) -> bool:
        """In a party, that is for the game master."""
        return self.seat is None or self.seat.party.game_master_id == self.character.owner_id

    def missing_xp(self, cost: Cost) -> int:
        return max(0, cost.xp - spare_xp(self.sheet))

    @cached_property
    def means_cp(self) -> int:
        return self.pack.purse.total_cp + purse.gems_cp(self.pack)

    @cached_property
    def at_hand(self) -> list[Owned]:
        """What is known, and neither on the table nor left behind."""
        pack = self.pack
        return [item for item in pack.items if pack.is_free(item) and not (item.secret or pack.left_in(item))]

    @cached_property
    def usable(self) -> list[Owned]:
        return [item for item in self.at_hand if not item.broken]

    def item(self, asked: QueryDict, verb: str) -> Owned:
        item = self.pack.item(number(asked.get("item")))
        check_known([item], verb)
        self.pack.check_in_reach(item)
        return item

    # Magic items

    def recipe(self, asked: QueryDict) -> recipes.Recipe:
        usual = recipes.find_recipe(self.book, typed_text(asked, "type"), typed_text(asked, "spell"))
        if usual is None:
            raise BadInput("No item creation feat makes that.")
        return usual

    def magic(self, asked: QueryDict) -> tuple[Gear, Cost, Verdict]:
        values = cleaned(MagicForm(asked))
        try:
            recipe = recipes.as_made_by(self.maker, self.recipe(asked), values["caster_level"])
        except ValueError as error:
            raise BadInput(str(error)) from error
        count, gear = values["quantity"] or 1, recipe.gear
        size = self.size if size_matters(gear, self.book.catalogue) else gear.size
        gear = replace(gear, quantity=gear.quantity * count, size=size)
        return gear, recipe.cost.times(count), recipe.verdict(self.maker, count)

    @property
    def size(self) -> str:
        return self.pack.keeper.size or "medium"

    # The Craft skill

    def plain_form(self, asked: QueryDict) -> PlainItemForm:
        row = next((row for row in mundane.craftable(self.book) if row.key == asked.get("type")), None)
        if row is None:
            raise BadInput("No Craft skill makes that.")
        return PlainItemForm(self.book.catalogue, row, self.size, asked, self.pack.keeper.is_nonhumanoid)

    def craft(self, asked: QueryDict) -> CraftPlan:
        """Making the `type` that is asked for, or mending the `item`."""
        if "item" not in asked:
            gear = self.plain_form(asked).gear()
            return self.plan(gear, mundane.making(gear, self.book.catalogue), asked)
        item = self.item(asked, "repaired")
        if not is_damaged(item, self.book.catalogue):
            raise Stale(f"{item.name} needs no repair.")
        job = mundane.mending(item, self.book)
        if job is None:
            raise Refusal(f"No Craft skill mends {item.name}. Pay for its repair in the pack.")
        return self.plan(item, job, asked)

    def plan(self, gear: Gear, job: mundane.Job, asked: QueryDict | None = None) -> CraftPlan:
        values = cleaned(CheckForm(asked)) if asked else {"bonus": 0, "hurry": False}
        job, row = job.hurried() if values["hurry"] else job, self.pack.type_of(gear)
        bonus, tools = mundane.craft_bonus(self.book, self.sheet, job.skill, self.usable)
        bonus += values["bonus"] or 0
        missing = self.maker.judge(needs_of(row.prerequisites)).missing if not row.magic else []
        if bonus + 20 < job.dc:
            missing.append(f"a modifier of {job.dc - 20:+}")
        return CraftPlan(gear, job, bonus, tools, missing)

    # Spellbooks

    @cached_property
    def books(self) -> list[Owned]:
        return [item for item in self.usable if self.pack.type_of(item).pages]

    @cached_property
    def blank_pages(self) -> int:
        return spellbooks.blank_pages(self.book, self.sheet.build, self.books)

    def copies(self) -> list[CopyPlan]:
        """Each spell on a scroll or in a book at hand that the character could have, and has not."""
        return [
            self._copy_plan(item, lesson)
            for item in self.usable
            for spell in spellbooks.spells_on(self.book, item)
            if (lesson := spellbooks.lesson(self.sheet, spell))
        ]

    def _copy_plan(self, source: Owned, lesson: spellbooks.Lesson) -> CopyPlan:
        others = [each for each in self.books if lesson.spell.key not in each.spells]
        target = spellbooks.book_to_write_in(self.book, self.sheet.build, others, lesson.pages)
        if target is None or self.blank_pages < lesson.pages:
            return CopyPlan(source, lesson, None, 0, lesson.barred or "needs a spellbook with room for it")
        cost_cp = lesson.pages * self.pack.type_of(target).page_cp
        return CopyPlan(source, lesson, target, cost_cp, lesson.barred)
