"""The form of one personal rule. Its fields are those of the rule's table, so they read as in the admin."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.http import QueryDict

from characters import models
from characters.editing.personal.effect_lines import EffectLines
from characters.editing.personal.prerequisite_lines import PrerequisiteLines
from characters.formats import personal_format
from characters.formats.personal_format import COLUMNS, COMMON, MAX_SUMMARY
from characters.formats.personal_rules import changed_rule
from characters.formats.shapes import FileRefused
from characters.rules.book.names import by_name, name_in
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.words import ABILITIES, ALIGNMENTS
from characters.rules.build import Build, PersonalRule
from characters.rules.personal.checks import rows_for, sound_part
from characters.rules.personal.rows import Values
from characters.sheet.forms import whole_number
from inventory.goods.money import format_cp, parse_amount
from inventory.models import ItemType
from inventory.models.base import Rule
from inventory.models.fields import labelled

MODELS: dict[str, type[Rule]] = {
    "feat": models.Feat,
    "spell": models.Spell,
    "item": ItemType,
    "race": models.Race,
    "class": models.CharacterClass,
}
# Each table's columns under headings. All but the first are folded away while they hold nothing.
GROUPS = {
    "feat": {"": "", "Taking it": "choice stacks categories slot_increase"},
    "spell": {
        "": "school components casting_time range target duration",
        "Saves and time": "attack affects save_kind save_effect resistible descriptors "
        "time_per_level time_unit",
    },
    "item": {
        "": "kind price_cp weight_lb worn_at magic",
        "As a weapon": "damage threat multiplier damage_type weapon_group effort range_ft ammunition traits",
        "As armor or a shield": "armor_category armor_bonus max_dex check_penalty spell_failure",
        "More": "charges consumable capacity_lb hp hardness made_of counts_as",
    },
    "race": {
        "": " ".join(["size speed", *(f"{ability}_adjustment" for ability in ABILITIES)]),
        "More": "bonus_feats bonus_skill_points favored_class any_bonus_language languages",
    },
    "class": {
        "": "kind last_level hit_die skill_points attack_progression "
        "fort_progression ref_progression will_progression",
        "Class skills": "class_skills",
        "Proficiencies and alignment": "proficiencies alignments",
        "Spellcasting": "spell_slots spell_list casting magic casting_ability advances advances_except",
    },
}
ROLL_COLUMNS = ("kind", "dice", "dice_every", "dice_most", "bonus", "bonus_most", "types")
CHOICES: dict[tuple[Any, str], Any] = {
    (ItemType, "kind"): labelled(personal_format.ITEM_KINDS),
    (ItemType, "traits"): labelled(personal_format.WEAPON_TRAITS),
    (models.CharacterClass, "kind"): {"base": "Base", "npc": "NPC", "prestige": "Prestige"},
    (models.CharacterClass, "alignments"): ALIGNMENTS,
    (models.SpellRoll, "kind"): labelled(personal_format.ROLL_KINDS),
}
HELP = {
    "kind": "",
    "choice": "It is taken once for each of these.",
    "duration": "As the sheet shows it. To have it count down, give a time per level below.",
    "worn_at": "Arms, armor, helmets and rings need none.",
    "weight_lb": "At Medium size.",
    "spell_slots": "That class also fills in whichever of the other fields are empty.",
    "types": "Such as fire.",
}


class PriceField(forms.CharField):
    def prepare_value(self, value: Any) -> Any:
        return format_cp(value) if isinstance(value, int) else value

    def clean(self, value: Any) -> int:
        try:
            return parse_amount(super().clean(value) or "0")
        except ValueError as error:
            raise forms.ValidationError(str(error)) from error


class NewRuleForm(forms.Form):
    table = forms.ChoiceField(label="Add a", choices=labelled([*MODELS, "prestige-class"]))
    name = forms.CharField(max_length=100, error_messages={"required": "Give it a name."})


def casters_of(book: Rulebook, build: Build) -> list[str]:
    keys = [*build.class_levels(), *(rule.key for rule in build.personal if rule.table == "class")]
    return [key for key in dict.fromkeys(keys) if book.classes[key].casting]


class RuleForm(forms.Form):
    """Columns that it has no field for stay as they are."""

    name = forms.CharField(max_length=100, error_messages={"required": "Give it a name."})
    summary = forms.CharField(label="What it does", required=False, widget=forms.Textarea({"rows": 3}))

    def __init__(
        self, book: Rulebook, build: Build, rule: PersonalRule, sent: QueryDict | None = None
    ) -> None:
        super().__init__(sent, initial=rule.values, label_suffix="")
        self.book, self.rule, self.values = book, rule, rule.values
        self.changed = rule  # as it would be saved, once the form is valid
        self.fields["summary"].widget.attrs["maxlength"] = MAX_SUMMARY
        self.columns = " ".join(GROUPS[rule.table].values()).split()
        self.fields |= {name: self._field(MODELS[rule.table], name) for name in self.columns}
        self.headings = {heading: names.split() for heading, names in GROUPS[rule.table].items()}
        if rule.table == "spell":
            self._add_spell_fields(build)
        self.effects = EffectLines(self, book, self.values)
        has_needs = "prerequisites" in COLUMNS[rule.table]
        self.prerequisites = PrerequisiteLines(self, book, self.values) if has_needs else None

    def _field(self, model: Any, name: str) -> forms.Field:
        column = model._meta.get_field(name)
        if name == "price_cp":
            return PriceField(label="Price", required=False, help_text="Such as 12 gp 5 sp.")
        field: Any = self._reference(column) if column.is_relation else column.formfield()
        if (model, name) in CHOICES:
            field.choices = CHOICES[model, name]
        elif isinstance(field, forms.TypedChoiceField):
            field.choices = [(key, label if key != "" else "—") for key, label in field.widget.choices]
        field.required, field.help_text = False, HELP.get(name, field.help_text)
        field.show_hidden_initial = False
        if isinstance(field.widget, forms.Textarea):
            field.widget = forms.TextInput()
        return field  # type: ignore[no-any-return]

    def _reference(self, column: Any) -> forms.Field:
        table = rows_for(self.book, column.name)
        held = self.values.get(column.name, [])
        rows: Any = by_name(table.values())
        if column.name in ("ammunition", "counts_as"):
            kinds = ("ammunition",) if column.name == "ammunition" else ("weapon", "armor", "shield")
            rows = [row for row in rows if row.kind in kinds and not (row.magic or row.rule or row.counts_as)]
        # What the site lacks, or has retired, stays until another is chosen.
        names = {key: name_in(table, key) for key in ([held] if isinstance(held, str) else held)}
        names = {row.key: row.name for row in rows if getattr(row, "kind", "") != "racial"} | names
        label = column.verbose_name.capitalize()
        if column.many_to_many:
            return forms.MultipleChoiceField(label=label, choices=names, widget=forms.CheckboxSelectMultiple)
        return forms.ChoiceField(label=label, choices={"": "—"} | names, help_text=column.help_text)

    def _add_spell_fields(self, build: Build) -> None:
        levels = self.values.get("levels", {})
        everyone = [
            row.key for row in by_name(self.book.classes.values()) if row.casting and row.kind == "base"
        ]
        self.lists = list(dict.fromkeys([*(casters_of(self.book, build) or everyone), *levels]))
        for key in self.lists:
            field = self.fields[f"level-{key}"] = whole_number("A spell's level", 0, 9, required=False)
            field.label, field.initial = f"{name_in(self.book.classes, key)} spell level", levels.get(key)
        self.headings[""][:0] = [f"level-{key}" for key in self.lists]
        roll = self.values.get("rolls", [{}])[0]
        for name in ROLL_COLUMNS:
            self.fields[f"roll-{name}"] = self._field(models.SpellRoll, name)
            self.initial.update({f"roll-{name}": roll[name]} if name in roll else {})
        self.headings["Dice"] = [f"roll-{name}" for name in ROLL_COLUMNS]

    def groups(self) -> Iterator[tuple[str, list[forms.BoundField], bool]]:
        """Each heading, its fields, and whether it is open."""
        for heading, names in self.headings.items():
            yield (
                heading,
                [self[name] for name in names],
                any(n in self.initial or n in self.errors for n in names),
            )

    def _sent(self, model: Any, name: str, field: str = "") -> Any:
        """None for an empty field or the table's own default."""
        value, column = self.cleaned_data.get(field or name), model._meta.get_field(name)
        return (
            None if value in ("", []) or (column.has_default() and value == column.get_default()) else value
        )

    def _spell_columns(self) -> Values:
        levels = {key: self.cleaned_data.get(f"level-{key}") for key in self.lists}
        roll = {name: self._sent(models.SpellRoll, name, f"roll-{name}") for name in ROLL_COLUMNS}
        first = [roll] if any(roll.values()) else []
        return {
            "levels": {key: level for key, level in levels.items() if level is not None},
            "rolls": first + self.values.get("rolls", [])[1:],
        }

    def clean(self) -> None:
        table = self.rule.table
        columns = {name: self._sent(MODELS[table], name) for name in self.columns}
        columns["summary"] = self.cleaned_data.get("summary", "").replace("\r\n", "\n")
        for name, value in columns.items():
            try:
                if value is not None:
                    (COMMON | COLUMNS[table])[name](value, str(self[name].label))
            except FileRefused as refusal:
                self.add_error(name, str(refusal))
        columns |= {"effects": self.effects.cleaned()} | (self._spell_columns() if table == "spell" else {})
        if self.prerequisites:
            columns["prerequisites"] = self.prerequisites.cleaned()
        if self.errors:
            return
        try:
            self.changed = changed_rule(self.rule, name=self.cleaned_data["name"], **columns)
        except FileRefused as refusal:
            raise forms.ValidationError(str(refusal)) from refusal
        # What did not fit this site before need not stand in the way of other edits.
        known = sound_part(self.book, self.values)[1]
        for fault in sound_part(self.book, self.changed.values)[1]:
            if fault not in known:
                self.add_error(None, fault)
