from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import F
from django.http import HttpRequest
from django.urls import URLPattern, reverse

from characters.admin.effects import EffectInline, PrerequisiteInline
from characters.admin.samples import Playable, free_key
from characters.admin.spell_lists import edit_spell_list
from characters.models import CharacterClass, ClassFeature, ClassLevel, Skill
from characters.rules.book.rulebook import Rulebook, spell_list
from characters.storage.rulebook import current_rulebook
from inventory.models.base import Rule
from inventory.models.fields import labelled
from inventory.ruletables.admin.base import RuleInline, group
from inventory.ruletables.admin.copying import duplicate
from inventory.ruletables.admin.fields import RuleForm


def _families() -> list[tuple[str, str]]:
    return labelled(sorted(set(Skill.objects.exclude(family="").values_list("family", flat=True))))


def casting_gap(book: Rulebook, key: str) -> str:
    """What still keeps a caster from casting. It is no refusal, since these rows come after the class."""
    row = book.classes[key]
    if not row.casting:
        slotted = any(level.slots for level in row.levels)
        return "It has spells a day, but casts none until you say how, under Spellcasting." if slotted else ""
    if not any(level.slots for level in row.levels):
        return "It has no spells a day yet: borrow a class's slots, or fill them in under Levels."
    if not any(spell_list(book, key)):
        return "Its spell list is empty: borrow a class's list, or type its spells under Spell list."
    if row.casting == "spontaneous" and not any(level.known for level in row.levels):
        return "It knows no spells yet: fill in Spells known under Levels, or borrow slots that have them."
    return ""


class ClassForm(RuleForm):
    skill_families = forms.MultipleChoiceField(
        label="Also add every skill of",
        choices=_families,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )


class LevelInline(RuleInline):
    model = ClassLevel
    fields = ["level", "base_attack", "fort", "ref", "will", "slots", "known"]
    readonly_fields = ["level"]
    verbose_name_plural = "levels"
    can_delete = False
    max_num = 0

    def get_queryset(self, request: HttpRequest) -> Any:
        """Rows past the last level are kept, in case it is raised again."""
        return super().get_queryset(request).filter(level__lte=F("character_class__last_level"))


class RequirementInline(PrerequisiteInline):
    verbose_name = "entry requirement"
    verbose_name_plural = "entry requirements"


class ClassFeatureInline(RuleInline):
    model = ClassFeature


@admin.register(CharacterClass)
class CharacterClassAdmin(Playable):
    section = "Races and classes"
    about = "Hit die, skills, proficiencies, spellcasting, entry requirements and levels."
    reference = "classes"
    request_field, tag = "character_class", "class"
    copy_note = (
        "It borrows the original's spell list, if any, and gets copies of its plans. It shares "
        "the original's features: to change one for the copy alone, copy that feature too."
    )
    form = ClassForm
    inlines = [RequirementInline, ClassFeatureInline, EffectInline, LevelInline]
    columns = ["kind", "hit_die", "skill_points", "attack_progression", "magic"]
    filters = ["kind", "hit_die", "attack_progression", "magic"]
    groups = [
        group(
            "Each level",
            ("kind", "last_level"),
            ("hit_die", "skill_points"),
            ("attack_progression", "fort_progression", "ref_progression", "will_progression"),
            note="Saving fills in the levels from these, at the foot of this page. "
            "A number that you change there stays when a progression changes.",
        ),
        group("Skills", "class_skills", "skill_families", "barred_skills"),
        group("Weapons and armor", "proficiencies", "weapons"),
        group(
            "Spellcasting",
            ("spell_list", "spell_slots"),
            ("casting", "magic", "casting_ability", "half_caster_level"),
            note="Leave all this empty for a class without spells. To cast as another class does, "
            "borrow its list: that is enough. Spell list, at the top of a saved class's page, adds spells.",
        ),
        group(
            "Advancing another class's spellcasting",
            ("advances", "advances_except"),
            ("advances_from", "advances_caster_level_only"),
        ),
        group(
            "Starting out",
            "alignments",
            "ex_members_lose_all",
            ("gold_dice", "gold_multiplier", "age_group"),
            "bonus_languages",
            "single_path",
            folded=True,
        ),
    ]

    def get_inlines(self, request: HttpRequest, obj: Rule | None = None) -> Any:
        return [inline for inline in self.inlines if obj or inline is not LevelInline]

    def get_fieldsets(self, request: HttpRequest, obj: Rule | None = None) -> Any:
        fieldsets = super().get_fieldsets(request, obj)
        if not obj or self.has_change_permission(request, obj):
            return fieldsets
        # A page that is only for reading can show nothing but the model's own fields.
        return [
            (title, part | {"fields": [name for name in part["fields"] if name != "skill_families"]})
            for title, part in fieldsets
        ]

    def tools(self, request: HttpRequest, rule: Rule) -> dict[str, str]:
        plans = f"{reverse('admin:characters_plan_changelist')}?character_class__key__exact={rule.key}"
        spells = {"Spell list": self.url("spells", rule.key)} if self.has_change_permission(request) else {}
        return super().tools(request, rule) | spells | {"Plans": plans}

    def get_urls(self) -> list[URLPattern]:
        return [self.route("spells", edit_spell_list, self.has_change_permission), *super().get_urls()]

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        form.before = CharacterClass.objects.filter(pk=obj.pk).first()
        super().save_model(request, obj, form, change)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        saved: CharacterClass = form.instance
        saved.class_skills.add(*Skill.objects.filter(family__in=form.cleaned_data["skill_families"]))
        saved.fill_levels(form.before)
        if gap := casting_gap(current_rulebook(), saved.key):
            messages.warning(request, f"{saved}: {gap}")

    def copy(self, rule: Any, key: str, name: str) -> Any:
        twin = super().copy(rule, key, name)
        if rule.spell_levels.exists():
            twin.spell_list = rule
            twin.save()
        for plan in rule.plans.filter(retired=False):
            duplicate(plan, free_key(plan, key), character_class=twin)
        return twin
