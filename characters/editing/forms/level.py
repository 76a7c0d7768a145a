"""One level: its hit die, ability increase, picks, feats and skill points."""

from collections import Counter
from itertools import zip_longest
from random import Random
from typing import Any

from django import forms
from django.http import QueryDict

from characters.editing import level_options
from characters.editing.forms.basics import Editor
from characters.editing.levels import fill_level
from characters.editing.pickers import Option, Picker, decode, decode_all, encode
from characters.editing.places import level_place
from characters.editing.spell_lists import follow_cantrips
from characters.rules.book.names import name_in
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.words import ABILITY_NAMES
from characters.rules.build import CharacterData, FeatPick
from characters.rules.levels.cantrips import free_cantrips
from characters.rules.levels.replay import standing_after
from characters.rules.sheet import Sheet
from characters.sheet.forms import whole_number

MOST = 1000


class LevelForm(Editor):
    page, can_fill, moves_numbers = "level", True, True

    def __init__(
        self, book: Rulebook, character: CharacterData, sent: QueryDict | None = None, *, number: int
    ) -> None:
        self.number, self.level = number, character.build.levels[number - 1]
        self.character_class = book.classes[self.level.character_class]
        self.title, self.place = f"Level {number}: {self.character_class.name}", level_place(number)
        super().__init__(book, character, sent)

    def set_up(self) -> None:
        level, die = self.level, self.character_class.hit_die
        field = self.fields["hit_die"] = whole_number("The hit die", 0, MOST)
        field.label, field.initial = f"Hit die (d{die})", level.hit_die
        field.help_text = (
            "The first counts in full." if self.number == 1 else "The roll, without Constitution."
        )
        variants = self.character.build.variants
        if self.number > 1 and variants.hit_points != "rolled":
            field.help_text = f"Your table counts {variants.hit_die(0, die)}, whatever was rolled."
        self.fields["ability_increase"] = forms.ChoiceField(
            choices=[("", "—"), *ABILITY_NAMES.items()], required=False, initial=level.ability_increase
        )
        offered = [key for key, skill in self.book.skills.items() if not skill.retired]
        self.skills = {f"skill-{encode(key)}": key for key in (*offered, *level.skill_points)}
        for name, key in self.skills.items():
            label = name_in(self.book.skills, key)
            field = self.fields[name] = whole_number(f"Points in {label}", 0, MOST, required=False)
            field.label, field.initial = label, level.skill_points.get(key) or None

    def _sent_feats(self) -> list[FeatPick]:
        picks, born = [], standing_after(self.book, self.character.build, 0)
        columns = (self.sent.getlist(name) for name in ("feat", "feat-choice", "feat-slot"))
        for value, choice, slot in zip_longest(*columns, fillvalue=""):
            for key in decode(value)[:1]:
                pick = FeatPick(key, next(iter(decode(choice)), None), slot or "level")
                feat = self.book.feats.get(key)
                fits = feat and feat.choice and pick.choice in born.choices_for(feat)
                # A choice that is left over from the row's last feat goes.
                picks.append(pick if fits or pick in self.level.feats else FeatPick(key, None, pick.slot))
        return picks

    def apply(self, draft: CharacterData) -> None:
        level, cantrips = draft.build.levels[self.number - 1], free_cantrips(self.book, draft.build)
        values = {name: value for name, value in self.cleaned_data.items() if name in self.sent}
        level.hit_die = values.get("hit_die", level.hit_die)
        level.ability_increase = values.get("ability_increase", level.ability_increase) or None
        if "whole-level" in self.sent:
            # The page is redrawn from the draft, so what was cleared may have no field left to say so.
            level.choices = {group: [] for group in level.choices}
            shown = {key for name, key in self.skills.items() if name in self.sent}
            level.skill_points = {key: spent for key, spent in level.skill_points.items() if key in shown}
        points = level.skill_points | {
            key: values[name] for name, key in self.skills.items() if name in values
        }
        level.skill_points = {key: spent for key, spent in points.items() if spent}
        if "feat" in self.sent and Counter(feats := self._sent_feats()) != Counter(level.feats):
            level.feats = feats
        for name, sent in self.sent.lists():
            for group in decode(name.removeprefix("pick-"))[:1] if name.startswith("pick-") else ():
                level.choices[group] = decode_all(sent)
        level.choices = {group: keys for group, keys in level.choices.items() if keys}
        follow_cantrips(self.book, draft, cantrips)

    def fill(self, draft: CharacterData, rng: Random) -> CharacterData:
        return fill_level(self.book, draft, self.number, rng)

    def pickers(self, draft: CharacterData, sheet: Sheet) -> list[Picker]:
        offers = self.offers(draft, sheet)
        rows = [*offers["feats"], offers["extra_feat"]]
        # A feat without a choice sends an empty one, which keeps the others in their places.
        choices = [row.choice or Picker("feat-choice", "", []) for row in rows]
        return [*(row.feat for row in rows), *choices, *offers["picks"], offers["extra_group"]]

    def offers(self, draft: CharacterData, sheet: Sheet) -> dict[str, Any]:
        book, build, number = self.book, draft.build, self.number
        level, has = build.levels[number - 1], standing_after(book, build, number)
        unspent = level_options.standing_with(book, build, number, skill_points={})
        held, others = [], []
        plain: list[tuple[forms.BoundField, str]] = []
        in_families: list[tuple[forms.BoundField, str]] = []
        for name, key in self.skills.items():
            field = self[name]
            in_use = key in level.skill_points or key in unspent.ranks or field.errors
            row = (field, level_options.skill_note(unspent, key))
            if in_use:
                held.append(row)
            elif key in book.skills and unspent.is_class_skill(key):
                # A dozen crafts would bury the skills that most players are after.
                (in_families if book.skills[key].family else plain).append(row)
            else:
                others.append(row)
        groups = [Option(encode(key), row.name) for key, row in book.groups.items() if not row.retired]
        extra = [key for key in decode(self.sent.get("extra-group", "")) if key in book.groups]
        # An emptied picker stays under the finger until the page is saved.
        extra += [group for group in self.level.choices if group not in level.choices]
        return {
            "increase_due": has.raises_ability_at(number) or bool(self.level.ability_increase),
            "picks": level_options.pick_rows(book, build, number, extra),
            "feats": level_options.feat_rows(book, build, number),
            "extra_feat": level_options.extra_feat_row(has),
            "extra_group": Picker("extra-group", "One more pick of", groups),
            "usual_skills": held + plain + in_families,
            "other_skills": others,
            "points": unspent.skill_points,
            "points_left": has.skill_points,
            "points_over": -has.skill_points,
            "level_numbers": range(1, len(build.levels) + 1),
        }
