"""A companion's name, feats, ability increases, skills and tricks. They are kept in its master's Build."""

from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict

from characters.rules.book import creature_notation as notation
from characters.rules.book.bond import Bond, Training
from characters.rules.book.names import feat_name
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.words import ABILITY_NAMES
from characters.rules.compute import bonded_build
from characters.rules.levels.replay import standing_after
from characters.rules.levels.standing import FeatSlot, Standing
from characters.rules.serving.building import allowance, earned_feats, earned_points
from inventory.goods.phrases import counted

_SLOT = FeatSlot("level", "")
_CHOICES_OFFERED = ("weapon", "natural-weapon", "skill")
_LONGEST_TRICK = 40


class TrainingForm(forms.Form):
    name = forms.CharField(max_length=100, required=False, help_text="Empty for the creature's own.")

    def __init__(self, book: Rulebook, bond: Bond, sent: QueryDict | None = None) -> None:
        training = bond.training
        super().__init__(sent, initial={"name": training.name, "tricks": ", ".join(training.tricks)})
        self.book, self.bond, self.allowed = book, bond, allowance(book, bond)
        if self.allowed.tricks:
            self.fields["tricks"] = forms.CharField(
                max_length=1000,
                required=False,
                help_text=f"Up to {self.allowed.tricks}, with commas between: attack, come, guard, heel.",
            )
        feats = earned_feats(book, bond)
        options = self._feat_options() if self.allowed.feats else []
        for at in range(self.allowed.feats):
            self._select(f"feat-{at}", f"Feat {at + 1}", "Choose for me", options, feats[at : at + 1])
        for at in range(self.allowed.increases):
            label, had = f"Ability increase {at + 1}", training.increases[at : at + 1]
            self._select(f"increase-{at}", label, "None", list(ABILITY_NAMES.items()), had)
        self.choices = [self[name] for name in self.fields]
        points = earned_points(book, bond)
        rows = [row for row in book.skills.values() if row.ability and not row.retired]
        rows.sort(key=lambda row: (row.key not in self.allowed.class_skills, row.name))
        for row in rows if self.allowed.skill_points else ():
            self.fields[f"skill-{row.key}"] = forms.IntegerField(
                label=row.name, min_value=0, max_value=99, required=False, initial=points[row.key] or None
            )
        skills = [
            (name.removeprefix("skill-"), self[name]) for name in self.fields if name.startswith("skill-")
        ]
        self.own_skills = [field for key, field in skills if key in self.allowed.class_skills or points[key]]
        self.other_skills = [field for _, field in skills if field not in self.own_skills]

    def _select(
        self, name: str, label: str, blank: str, options: list[tuple[str, str]], had: list[str]
    ) -> None:
        self.fields[name] = forms.ChoiceField(
            label=label, choices=[("", blank), *options], required=False, initial=had[0] if had else ""
        )

    def _without_feats(self, training: Training) -> Standing:
        """With its entry's feats, and none of those that its bonus Hit Dice buy."""
        bond = replace(self.bond, training=training)
        build, earned = bonded_build(self.book, bond), len(earned_feats(self.book, bond))
        del build.levels[-1].feats[len(build.levels[-1].feats) - earned :]
        return standing_after(self.book, build)

    def _feat_options(self) -> list[tuple[str, str]]:
        """Those that it qualifies for, by itself or with the feats that it has been given."""
        bare = self._without_feats(self.bond.training)
        trained = standing_after(self.book, bonded_build(self.book, self.bond))
        attacks, found = [each.choice for each in bare.nature.attacks], earned_feats(self.book, self.bond)
        for feat in self.book.feats.values():
            if feat.retired or (feat.choice and feat.choice not in _CHOICES_OFFERED):
                continue
            named = sorted(self.allowed.class_skills) if feat.choice == "skill" else attacks
            for choice in named if feat.choice else [""]:
                if any(has.can_take(feat, choice or None, _SLOT) for has in (bare, trained)):
                    found.append(f"{feat.key}:{choice}" if choice else feat.key)
        names = {entry: feat_name(self.book, *entry.split(":", 1)) for entry in found}
        return sorted(names.items(), key=lambda pair: pair[1])

    def _check_feats(self, training: Training) -> None:
        has = self._without_feats(training)
        for key, _, choice in (entry.partition(":") for entry in training.feats):
            if key in self.book.feats and (
                reason := has.why_not_feat(self.book.feats[key], choice or None, _SLOT)
            ):
                self.add_error(None, f"{feat_name(self.book, key, choice or None)} {reason}.")
            has.take(key, choice or None, _SLOT)

    def _check_skills(self, training: Training) -> None:
        spent, most = sum(training.skill_points.values()), self.allowed.skill_points
        if spent > most:
            self.add_error(None, f"That is {counted(spent, 'skill point')}, and it has {most}.")
            return
        has = standing_after(self.book, bonded_build(self.book, replace(self.bond, training=training)))
        born = notation.amounts(has.nature.creature.ranks) if has.nature.creature else {}
        for key in training.skill_points:
            if has.ranks[key] > max(cap := has.max_ranks(key), born.get(key, 0)):
                self.add_error(None, f"{self.book.skills[key].name} passes its cap of {cap:g} ranks.")

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data

        def named(prefix: str) -> dict[str, Any]:
            return {
                key.removeprefix(prefix): each
                for key, each in values.items()
                if key.startswith(prefix) and each
            }

        typed = (
            " ".join(each.split()).lower() for each in values.get("tricks", "").replace(";", ",").split(",")
        )
        self.training = Training(
            creature=self.bond.creature,
            name=" ".join(values.get("name", "").split()),
            feats=list(named("feat-").values()),
            increases=list(named("increase-").values()),
            skill_points=named("skill-"),
            tricks=list(dict.fromkeys(filter(None, typed))),
        )
        tricks = self.training.tricks
        if len(tricks) > self.allowed.tricks:
            self.add_error("tricks", f"That is {len(tricks)} tricks, and it can learn {self.allowed.tricks}.")
        elif any(len(each) > _LONGEST_TRICK for each in tricks):
            self.add_error("tricks", f"A trick's name has at most {_LONGEST_TRICK} characters.")
        self._check_feats(self.training)
        self._check_skills(self.training)
        return values
