"""The first stage of a sheet, which every other number reads: scores, size, gear in use and load."""

from dataclasses import replace

from characters.rules.book import load as loads
from characters.rules.book import sizes
from characters.rules.book.bestiary import Nature
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.shaping import as_taken, keeps_gear, shaping_of
from characters.rules.book.words import ABILITIES, ABILITY_NAMES
from characters.rules.build import CharacterData
from characters.rules.effects.gather import gather, handling_rows
from characters.rules.effects.outfit import Outfit
from characters.rules.effects.situation import ORDINARY, Situation
from characters.rules.effects.stacking import stack, switched_off
from characters.rules.levels.makeup import counted_build, race_for
from characters.rules.levels.proficiency import FAMILIAR, can_wear
from characters.rules.levels.standing import Standing
from characters.rules.sheet import Load, NoScore, Part, Stat
from inventory.goods.gear import Loadout
from inventory.goods.qualities import carried_weight
from inventory.goods.unidentified import loadout_at_work

# A wild shape brings these scores, by the creature's field.
PHYSICAL = {"str": "strength", "dex": "dexterity", "con": "constitution"}


def _bring_to_zero(score: Stat, source: str) -> None:
    if score.total and not score.absent:
        score.parts.append(Part(source, "condition", "untyped", -score.total))
        score.total = 0


def _gear_in_form(book: Rulebook, loadout: Loadout, nature: Nature) -> Loadout:
    """An animal uses none of it, and a hybrid that outgrows its clothes keeps only its weapons."""
    if nature.form == "animal":
        return Loadout()
    if not nature.outgrows_gear:
        return loadout
    items = [
        each if book.catalogue.type_of(each).is_weapon else replace(each, slot=None) for each in loadout.items
    ]
    return replace(loadout, items=items)


class Body:
    def __init__(
        self, book: Rulebook, data: CharacterData, standing: Standing, situation: Situation = ORDINARY
    ) -> None:
        """`settling.settled_body` finds the situation."""
        self.book, self.data, self.situation = book, data, situation
        self.build, self.loadout, self.play = data.build, loadout_at_work(data.loadout), data.play
        if standing.nature.forms:
            standing = standing.in_form(race_for(book, data.build, data.play.active))
            self.loadout = _gear_in_form(book, self.loadout, standing.nature)
        if standing.nature.remade_by:
            self.build = counted_build(book, data.build)
        self.standing = standing
        self.race = self.standing.race
        self.shaping, form = shaping_of(book, data.play.shape_by), book.creatures.get(data.play.shape)
        self.shape = form and as_taken(self.shaping, form)
        self.melded = form is not None and not keeps_gear(self.shaping, form)
        if form and not self.melded:
            armed = replace(self.race.nature, attacks=form.attacks)
            self.standing = self.standing.in_form(replace(self.race, nature=armed))
        self.own_size = self.shape.size if self.shape else self.race.size
        # Gear melds into most shapes, where it neither works nor weighs.
        items = [] if self.melded else self.loadout.items
        self.outfit = Outfit(
            book.catalogue, items, self.race.size, lambda gear: handling_rows(book, gear, "one-hand")
        )
        self.modifiers = gather(self.standing, self.outfit, data.play, situation)
        self.growth = self.modifiers.total("size")
        self.size = sizes.grown(self.own_size, self.growth)
        self.base_attack = standing.base_attack
        if self.modifiers.flag("full-base-attack"):
            self.base_attack = max(standing.base_attack, standing.hit_dice)

        self._increases = [level.ability_increase for level in self.build.levels]
        self.scores = {ability: self.score(ability, shaped=True) for ability in ABILITIES}
        # Before helplessness makes any count as 0.
        self.able_scores = {ability: stat.total for ability, stat in self.scores.items()}
        # Someone who is paralyzed is not also crushed by their pack.
        self.load = self._load()
        for ability, flag in (("str", "no-strength"), ("dex", "helpless")):
            if self.modifiers.flag(flag):
                _bring_to_zero(self.scores[ability], self.modifiers.flag_source(flag))
        self.modifiers.ability_modifiers = {ability: stat.modifier for ability, stat in self.scores.items()}
        self.modifiers.settle(
            {"light": (), "medium": ("encumbered",)}.get(self.load.category, ("encumbered", "heavy-load"))
        )

        self.modifiers.add_lost_feats(situation.lost_feats)
        types = self.modifiers.granted("type")
        typed = self.shape if self.shape and not self.shaping.keeps_type else standing.nature
        self.creature_type = types[-1] if types else typed.creature_type

        self.proficiencies = frozenset(
            {
                *self.standing.proficiencies - self._lost_proficiencies(),
                *self.modifiers.granted("proficiency"),
            }
            | {FAMILIAR + key for key in self.modifiers.granted("familiarity")}
        )
        self.unfamiliar = [
            piece for piece in self.outfit.pieces if not can_wear(piece.values.category, self.proficiencies)
        ]
        self.check_penalty = self._check_penalty()

    def score(self, ability: str, shaped: bool) -> Stat:
        form = self.shape if shaped and ability in PHYSICAL and self.shaping.gains != "body" else None
        if form and (given := getattr(form, PHYSICAL[ability])):
            parts = [Part(form.name, "condition", "untyped", given)]
        elif ability in self.standing.nature.missing:
            return NoScore(10, [])
        else:
            parts = self._own_score(ability)
        if damage := self.play.ability_damage.get(ability):
            part = Part("Ability damage", "condition", "untyped", -damage)
            parts.append(switched_off(part, "immune") if self._is_spared(ability) else part)
        stat = self.modifiers.stat(parts, f"score:{ability}")
        for source, effect in self.modifiers.rows.get(f"score-floor:{ability}", ()):
            penalty = sum(part.value for part in stat.parts if part.applies and part.source == source.name)
            if (spared := min(-penalty, effect.amount - stat.total)) > 0:
                stat.parts.append(
                    Part(f"{source.name} stops at {effect.amount}", source.origin, "untyped", spared)
                )
                stat.total += spared
        if stat.total < 0:
            _bring_to_zero(stat, "A score stops at 0")
        return stat

    def _is_spared(self, ability: str) -> bool:
        """By its own nature: a ward that came later undoes no damage."""
        wards = {"ability-damage", "physical-ability-damage" if ability in PHYSICAL else ""}
        immunities = self.modifiers.grants.get("immunity", ())
        return any(kind in wards and source.origin == "race" for kind, source in immunities)

    def _lost_proficiencies(self) -> set[str]:
        """The weapons of lost feats. Whatever else still gives one grants it again."""
        lost = (
            choice
            for key, choice in self.situation.lost_feats
            if any(effect.target == "proficiency:{choice}" for effect in self.book.feats[key].effects)
        )
        classes = [self.book.classes[key] for key in self.standing.class_levels]
        return {key for key in lost if key and not any(key in row.weapons for row in classes)}

    def _own_score(self, ability: str) -> list[Part]:
        base = self.build.base_scores[ability]
        increases = self._increases.count(ability)
        points = self.build.variants.point_buy
        parts = [
            Part(
                "Base score" if points is None else f"Base score ({points}-point buy)",
                "base",
                "untyped",
                base,
            )
        ]
        if adjustment := self.race.adjustment(ability):
            parts.append(Part(self.race.plain_name, "race", "racial", adjustment))
        least = self.standing.scores[ability] - increases
        for name, points in self.standing.increases.get(ability, {}).items():
            by_race = any(layer.name == name for layer in self.standing.nature.layers)
            parts.append(Part(name, "race" if by_race else "class", "untyped", points))
            least -= points
        if raised := least - base - adjustment:
            parts.append(Part(f"{ABILITY_NAMES[ability]} is at least {least}", "race", "untyped", raised))
        if increases:
            parts.append(Part("Level increases", "class", "untyped", increases))
        return parts

    def ability_part(self, ability: str) -> Part:
        return Part(ABILITY_NAMES[ability], "ability", "untyped", self.modifiers.ability_modifiers[ability])

    def melee_part(self, touch: bool = False) -> Part:
        """A creature without Strength aims its blows by Dexterity, and one without a body its touches."""
        bodiless = touch and self.modifiers.flag("incorporeal")
        return self.ability_part("dex" if self.scores["str"].absent or bodiless else "str")

    def check(self, ability: str, *targets: str) -> Stat:
        """An ability check. Initiative is one, with a target of its own."""
        parts = [
            self.ability_part(ability),
            *(self.unfamiliar_parts() if self.unfamiliar and ability in ("str", "dex") else ()),
        ]
        return self.modifiers.stat(parts, "checks", f"checks:{ability}", *targets)

    def grapple(self) -> Stat:
        parts = [Part("Base attack", "class", "untyped", self.base_attack), self.ability_part("str")]
        return self.modifiers.stat([*parts, *self.size_parts(sizes.GRAPPLE)], "grapple", "attack:grapple")

    def size_parts(self, table: dict[str, int]) -> list[Part]:
        value = table[self.size]
        origin = "race" if self.size == self.race.size and not self.shape else "condition"
        return [Part(f"{self.size.capitalize()} size", origin, "size", value)] if value else []

    def unfamiliar_parts(self) -> list[Part]:
        """Armor worn without proficiency hinders attacks, and every Strength or Dexterity check."""
        return [
            Part(f"Not proficient with {piece.gear.name}", "item", "untyped", piece.values.check_penalty)
            for piece in self.unfamiliar
            if piece.values.check_penalty
        ]

    @property
    def load_name(self) -> str:
        return (
            "Overloaded" if self.load.category == "overloaded" else f"{self.load.category.capitalize()} load"
        )

    def _load(self) -> Load:
        percent = max(
            (effect.amount for _, effect in self.modifiers.in_force("multiply", "carrying")), default=100
        )
        strength = self.scores["str"].total
        if self.shape and self.melded:
            return Load(0, "light", loads.load_limits(strength, self.size, percent, self.shape.quadruped))
        # Gear grows with its bearer, so both are weighed at their usual size.
        limits = loads.load_limits(strength, self.own_size, percent, self.standing.nature.quadruped)
        weight = carried_weight(self.loadout, self.book.catalogue)
        return Load(weight, loads.load_category(weight, limits), limits)

    def _check_penalty(self) -> Stat:
        """Armor and shield add; against the load, only the worse counts."""
        parts = [
            Part(piece.gear.name, "item", "untyped", piece.values.check_penalty)
            for piece in self.outfit.pieces
            if piece.values.check_penalty
        ]
        parts += self.modifiers.stat([], "check-penalty").parts
        if penalty := loads.CHECK_PENALTY.get(self.load.category):
            burden = Part(self.load_name, "load", "untyped", penalty)
            if penalty < sum(part.value for part in parts):
                parts = [*(switched_off(part, "the load's penalty is worse") for part in parts), burden]
            else:
                parts.append(switched_off(burden, "only the worse of armor and load counts"))
        return stack(parts)
