"""Walks a build through its levels, and lists every broken rule and unspent choice on the way."""

from dataclasses import replace

from characters.rules.book.names import feat_name, plain
from characters.rules.book.options import pick_options
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.variants import points_spent
from characters.rules.book.words import MAX_LEVEL, SCHOOLS, WEAPONLESS
from characters.rules.build import Build, FeatPick, Level
from characters.rules.levels.advancing import advancing_group
from characters.rules.levels.makeup import counted_build, race_for
from characters.rules.levels.standing import LANGUAGES, FeatSlot, Standing
from characters.rules.levels.template_rules import idle_templates, why_not_layer
from characters.rules.personal.overlay import book_for
from characters.rules.sheet import About, Problem
from inventory.goods.phrases import counted


def standing_after(book: Rulebook, build: Build, levels: int | None = None) -> Standing:
    """After the first so many levels; after all of them by default."""
    return Replay(book, build, levels).standing


class Replay:
    def __init__(self, book: Rulebook, build: Build, levels: int | None = None) -> None:
        self.book = book = book_for(book, build)
        self.build, race = build, race_for(book, build)
        if race.nature.remade_by:
            build = counted_build(book, build)
        self.standing = Standing(book, build.race, build.base_scores, build.alignment, race)
        self.standing.variants = build.variants
        self.standing.known = {key: picks.known for key, picks in build.spells.items()}
        self.problems: list[Problem] = []
        if build.templates:
            self.problems += idle_templates(book, build)
        if race.nature.remade_by:
            alive = standing_after(book, replace(self.build, templates=()))
            self.standing.proficiencies.update(alive.proficiencies)
        self._take_layers()
        for level in build.levels[:levels]:
            self._play(level)
            if race.nature.layers:
                self._take_layers()
        self._check_open_picks()
        if build.bond:
            self.problems.clear()  # its levels are worked out, and nobody can edit them
        total = build.variants.point_buy
        if total is not None and (spent := points_spent(build.base_scores)) > total:
            message = f"The scores cost {spent} points, and the table buys them with {total}."
            self.problems.append(Problem("point-buy", message, "scores"))

    def _take_layers(self) -> None:
        for layer in self.standing.due_layers():
            if reason := why_not_layer(self.standing, layer, self.build):
                self.problems.append(Problem("template", f"{layer.name} {reason}.", "templates"))

    def _report(self, code: str, message: str, about: About = "level") -> None:
        level = self.standing.level
        self.problems.append(Problem(code, f"Level {level}: {message}.", about, level))

    def _report_skills(self, code: str, message: str) -> None:
        self._report(code, message)
        self.problems[-1] = replace(self.problems[-1], of_skills=True)

    def _unknown(self, table: str, key: str) -> None:
        self._report("unknown-key", f"the rules have no {table} “{key}”, so it does nothing")

    def _play(self, level: Level) -> None:
        standing = self.standing
        character_class = self.book.classes[level.character_class]
        # A run of levels in one class is judged where it starts, and where it passes the class's end.
        at_end = standing.class_levels.get(character_class.key) == character_class.last_level < MAX_LEVEL
        judged = standing.current != character_class.key or at_end
        refusal = standing.why_not_class(character_class) if judged else ""
        standing.begin_level(character_class.key, level.ability_increase)
        if refusal:
            misaligned = standing.has_left(character_class.key)
            self._report("class", f"{character_class.name} {refusal}", "details" if misaligned else "level")
        # A monster's first die is average or rolled, as is that of the bestiary's warriors.
        in_full = standing.hit_dice == 1 and not (
            standing.nature.creature or standing.nature.entry or character_class.kind in ("npc", "racial")
        )
        if in_full and level.hit_die != character_class.hit_die:
            self._report(
                "hit-die", f"the first hit die counts in full, {character_class.hit_die}, not {level.hit_die}"
            )
        elif not 1 <= level.hit_die <= character_class.hit_die:
            self._report("hit-die", f"a d{character_class.hit_die} cannot roll {level.hit_die}")
        raises = standing.raises_ability_at(standing.hit_dice)
        if raises and not (level.ability_increase or standing.as_born):
            self._report("unspent", "the ability increase is not chosen")
        elif level.ability_increase and not raises:
            self._report("ability-increase", "this level gives no ability increase")

        if level.choices:
            self._make_picks({group: keys for group, keys in level.choices.items() if group != LANGUAGES})
        if character_class.advances and advancing_group(self.book) in standing.open_picks():
            self._report("unspent", "the class whose spellcasting advances is not chosen")
        self._spend_points(level.skill_points)
        if LANGUAGES in level.choices:
            self._make_picks({LANGUAGES: level.choices[LANGUAGES]})
        if level.feats or standing.feat_slots:
            self._take_feats(level.feats)

    def _make_picks(self, choices: dict[str, list[str]]) -> None:
        groups, waiting = self.book.groups, []
        for key in sorted(choices):
            if key in groups:
                waiting.append(key)
            else:
                self._unknown("group of choices", key)
        while waiting:
            # One pick can open another group, and a raise names an earlier pick, whatever order the file has.
            offered = self.standing.open_picks()
            group = min(waiting, key=lambda key: (bool(groups[key].raises), key not in offered))
            waiting.remove(group)
            for key in choices[group]:
                self._pick(group, key)

    def _pick(self, group: str, key: str) -> None:
        row, names = self.book.groups[group], pick_options(self.book, group)
        if key not in names:
            self._unknown(f"option for {row.name.lower()} called", key)
        elif row.options != "companions" and (refusal := self.standing.why_not_pick(group, key)):
            self._report("choice", f"{names[key]} {refusal}")
        if not self.standing.pick(group, key):
            self._report(
                "choice", f"{names.get(key, plain(key))} is one pick too many for {row.name.lower()}"
            )

    def _spend_points(self, skill_points: dict[str, int]) -> None:
        standing = self.standing
        for key, points in skill_points.items():
            if key not in self.book.skills:
                self._unknown("skill", key)
                standing.skill_points -= points
                continue
            if points > standing.room_in(key):
                barred = key in self.book.classes[standing.current].barred_skills
                fault = (
                    "is barred to this class"
                    if barred
                    else f"passes its cap of {standing.max_ranks(key):g} ranks"
                )
                self._report_skills("skill-ranks", f"{self.book.skills[key].name} {fault}")
            standing.spend(key, points)
        # An entry may leave points unspent.
        if standing.skill_points > 0 and not standing.as_born:
            self._report_skills("unspent", f"{counted(standing.skill_points, 'skill point')} left to spend")
        elif standing.skill_points < 0:
            self._report_skills("skill-points", f"{counted(-standing.skill_points, 'skill point')} too many")

    def _slot_for(self, pick: FeatPick) -> FeatSlot | None:
        slots = [slot for slot in self.standing.feat_slots if slot.slot == pick.slot]
        if len(slots) > 1 and (feat := self.book.feats.get(pick.feat)):
            slots = [slot for slot in slots if slot.lists(feat)] or slots
        return slots[0] if slots else None

    def _is_ready(self, pick: FeatPick) -> bool:
        slot, feat = self._slot_for(pick), self.book.feats.get(pick.feat)
        return slot is not None and feat is not None and self.standing.can_take(feat, pick.choice, slot)

    def _take_feats(self, picks: list[FeatPick]) -> None:
        waiting = list(picks)
        while waiting:
            # A feat can meet the prerequisite of another from the same level, in either order.
            ready = next(filter(self._is_ready, waiting), None)
            pick = ready or waiting[0]
            waiting.remove(pick)
            slot = self._slot_for(pick)
            if ready is None:
                self._explain(pick, slot)
            self.standing.take(pick.feat, pick.choice, slot or FeatSlot(pick.slot, ""))
        for slot in () if self.standing.as_born else self.standing.feat_slots:
            # A short list may have nothing left on it, as for a fighter who turns monk.
            listed = slot.feature.feat_options if slot.feature and not slot.feature.feat_categories else ()
            feats = [self.book.feats[key] for key in listed]
            if not feats or any(feat.choice or self.standing.can_take(feat, None, slot) for feat in feats):
                self._report("unspent", f"a feat is left to pick ({slot.label.lower()})")

    def _explain(self, pick: FeatPick, slot: FeatSlot | None) -> None:
        name = feat_name(self.book, pick.feat, pick.choice)
        feat = self.book.feats.get(pick.feat)
        if feat is None:
            self._unknown("feat", pick.feat)
        elif slot is None:
            self._report("feat-slot", f"there is no free {pick.slot} slot for {name}")
        elif pick.choice and feat.choice and not self._names_a_rule(pick.choice):
            self._unknown(f"choice for {feat.name} called", pick.choice)
        else:
            self._report("prerequisite", f"{name} {self.standing.why_not_feat(feat, pick.choice, slot)}")

    def _names_a_rule(self, key: str) -> bool:
        return any(
            key in names for names in (self.book.skills, self.book.catalogue.types, SCHOOLS, WEAPONLESS)
        )

    def _check_open_picks(self) -> None:
        standing = self.standing
        for key, left in standing.open_picks().items():
            group = self.book.groups[key]
            if not group.optional and group.options != "classes" and standing.legal_picks(key):
                message = f"{group.name}: {counted(left, 'pick')} left to make."
                self.problems.append(Problem("unspent", message, "pick", group=key))
        for key, picks in standing.picked.items():
            # A companion can be exchanged, so only the present one is judged, by the present level.
            names = pick_options(self.book, key)
            is_companion = self.book.groups[key].options == "companions" and picks[-1] in names
            if is_companion and (refusal := standing.why_not_pick(key, picks[-1])):
                self.problems.append(Problem("choice", f"{names[picks[-1]]} {refusal}.", "pick", group=key))
