"""Spells known or in a spellbook, and the prepared lists."""

from copy import deepcopy
from random import Random
from typing import Any

from django import forms

from characters.editing.forms.basics import Editor
from characters.editing.pickers import Picker, decode, decode_all, encode
from characters.editing.places import PLACES
from characters.editing.spell_lists import MOST_LISTS, keep_list, load_list, set_known, set_prepared
from characters.editing.spell_options import SpellOptions
from characters.generator.advance import top_up_spells
from characters.generator.concept import concept_of
from characters.generator.spells import prepare_spells
from characters.rules.book.creature_races import casting_keys
from characters.rules.book.names import name_in
from characters.rules.build import CharacterData, Prepared
from characters.rules.compute import compute_sheet
from characters.rules.levels.replay import standing_after
from characters.rules.numbers.casting import HEIGHTENS
from characters.rules.sheet import Sheet
from characters.sheet.forms import whole_number


class SpellsEditor(Editor):
    section, can_fill = "spells", True
    kinds: tuple[str, ...] = ()  # of casting

    def classes(self) -> list[str]:
        return [
            key
            for key in casting_keys(self.book, self.character.build.race, self.character.build.class_levels())
            if self.book.classes[key].casting in self.kinds
        ]

    def sent_classes(self) -> list[str]:
        """A list that was not on the page, such as one gained in another tab, is left alone."""
        return [key for key in self.classes() if key in self.sent.getlist("class")]

    def offers(self, draft: CharacterData, sheet: Sheet) -> dict[str, Any]:
        has, classes = standing_after(self.book, draft.build), self.classes()
        casters = [
            SpellOptions(has, draft, each) for each in sheet.casting if each.character_class.key in classes
        ]
        return {"casters": casters}


class KnownForm(SpellsEditor):
    title, page, place = "Spells known", "known", PLACES["known"]
    kinds = ("spontaneous", "spellbook")

    def strays(self) -> list[tuple[str, str, bool]]:
        """The lists that no level casts: form value, class name, and whether it is to go."""
        build = self.character.build
        casting = set(casting_keys(self.book, build.race, build.class_levels()))
        dropped = decode_all(self.sent.getlist("drop"))
        return [
            (encode(key), name_in(self.book.classes, key), key in dropped)
            for key in build.spells
            if key not in casting
        ]

    def apply(self, draft: CharacterData) -> None:
        for key in self.sent_classes():
            set_known(draft, key, decode_all(self.sent.getlist(f"known-{key}")))
        for key in decode_all(value for value, _, dropped in self.strays() if dropped):
            del draft.build.spells[key]
            draft.play.prepared_cast.pop(key, None)

    def fill(self, draft: CharacterData, rng: Random) -> CharacterData:
        filled, draft = top_up_spells(self.book, draft, rng), deepcopy(draft)
        for key in self.classes():
            set_known(draft, key, filled.build.spells[key].known)
        return draft

    def pickers(self, draft: CharacterData, sheet: Sheet) -> list[Picker]:
        return [caster.other_known() for caster in self.offers(draft, sheet)["casters"]]


def _entries(values: list[str]) -> list[Prepared]:
    return [Prepared(spell, tuple(feats)) for spell, *feats in filter(None, map(decode, values))]


class PreparedForm(SpellsEditor):
    title, page, place = "Prepare spells", "prepared", PLACES["prepared"]
    kinds = ("prepared", "spellbook")

    keep_as = forms.CharField(label="Also keep this list as", max_length=60, required=False)

    def clean_keep_as(self) -> str:
        name = " ".join(self.cleaned_data["keep_as"].split())
        kept = self.character.play.prepared_lists.keys() - set(self.sent.getlist("forget"))
        if name and name not in kept and len(kept) >= MOST_LISTS:
            raise forms.ValidationError(f"A character can keep {MOST_LISTS} lists. Forget one first.")
        return name

    def set_up(self) -> None:
        has = standing_after(self.book, self.character.build)
        feats = [feat for feat in self.book.feats.values() if "metamagic" in feat.categories]
        feats = [feat for feat in feats if not feat.retired or has.has_feat(feat.key)]
        self.metamagic: dict[str, dict[str, str]] = {key: {} for key in self.classes()}
        for feat in sorted(feats, key=lambda feat: not has.has_feat(feat.key)):
            for key, names in self.metamagic.items():
                field: forms.Field = forms.BooleanField(required=False)
                field.label = f"{feat.name} (+{feat.slot_increase})"
                if any(effect.target == HEIGHTENS for effect in feat.effects):
                    field = whole_number(feat.name, 0, 9, required=False)
                    field.label = f"{feat.name}, by levels"
                if not has.has_feat(feat.key):
                    field.label = f"{field.label}: not known"
                self.fields[f"with-{key}-{feat.key}"] = field
                names[f"with-{key}-{feat.key}"] = feat.key

    def apply(self, draft: CharacterData) -> None:
        slot_counts = {
            each.character_class.key: sum(each.slots) + sum(each.extra_slots)
            for each in compute_sheet(self.book, draft).casting
        }
        for key in self.sent_classes():
            # The page sends its slots first, then the ticked spells that have none.
            sent, slots = self.sent.getlist(f"prepared-{key}"), slot_counts[key]
            entries, spare = _entries(sent[:slots]), _entries(sent[slots:])
            for spell in decode(self.sent.get(f"add-{key}", ""))[:1]:
                times = {feat: self.cleaned_data.get(name) or 0 for name, feat in self.metamagic[key].items()}
                entries.append(Prepared(spell, tuple(feat for feat in times for _ in range(times[feat]))))
            set_prepared(draft, key, entries, spare)
        if "load" in self.sent:
            load_list(draft, self.sent.get("load", ""), self.classes())
            return
        for name in self.sent.getlist("forget"):
            draft.play.prepared_lists.pop(name, None)
        if kept := self.cleaned_data.get("keep_as"):
            keep_list(draft, kept, self.classes())

    def fill(self, draft: CharacterData, rng: Random) -> CharacterData:
        draft, has = deepcopy(draft), standing_after(self.book, draft.build)
        for casting in compute_sheet(self.book, draft).casting:
            concept = concept_of(self.book, draft, casting.character_class.key)
            prepare_spells(concept, has, draft.build, casting, rng)
        return draft

    def pickers(self, draft: CharacterData, sheet: Sheet) -> list[Picker]:
        casters = super().offers(draft, sheet)["casters"]
        slots = [picker for caster in casters for tier in caster.slot_tiers() for picker in tier.slots]
        return slots + [caster.other_prepared() for caster in casters]

    def offers(self, draft: CharacterData, sheet: Sheet) -> dict[str, Any]:
        casters = super().offers(draft, sheet)["casters"]
        return {
            "casters": [(each, [self[name] for name in self.metamagic[each.key]]) for each in casters],
            "kept_lists": list(self.character.play.prepared_lists),
            "forgotten": self.sent.getlist("forget"),
        }
