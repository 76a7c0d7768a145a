"""Upgrades keep edits. Each test ships a tiny first release, edits the site, and ships a second."""

import io
import json

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.models import (
    CharacterClass,
    ChoiceGroup,
    ClassLevel,
    Effect,
    Feat,
    Language,
    Skill,
    Spell,
    SpellLevel,
)
from characters.storage.rulebook import current_rulebook
from inventory.models import ShippedRow
from inventory.ruletables.cache import rule_models
from inventory.ruletables.shipped import sync
from inventory.ruletables.shipped.origins import origins, reset


def feat(key, **fields):
    return {"model": "characters.feat", "pk": key, "fields": {"name": key.title(), **fields}}


def effect(owner, target, amount=1):
    fields = {"feat": owner, "target": target, "amount": amount}
    return {"model": "characters.effect", "pk": f"feat/{owner}/{target}", "fields": fields}


def language(key):
    return {"model": "characters.language", "pk": key, "fields": {"name": key.title()}}


def sage(**fields):
    fields = {"name": "Sage", "hit_die": 4, "skill_points": 2, **fields}
    return {"model": "characters.characterclass", "pk": "sage", "fields": fields}


def sage_level(level):
    fields = {"character_class": "sage", "level": level, "base_attack": 0, "fort": 0, "ref": 0, "will": 2}
    return {"model": "characters.classlevel", "pk": f"sage/{level}", "fields": fields}


def effects_of(key):
    return dict(Effect.objects.filter(feat=key).values_list("target", "amount"))


@pytest.fixture
def ship(db, settings, tmp_path):
    """Ships the given rows as the whole of the fixtures, beside the real rules, which count as homebrew."""
    ShippedRow.objects.all().delete()
    settings.FIXTURE_DIRS = [tmp_path]

    def release(*rows):
        (tmp_path / "rules.json").write_text(json.dumps(rows))
        report = sync.sync_rules()
        connection.check_constraints()
        return report

    return release


def test_the_real_fixtures_load_without_conflict_and_count_as_shipped(db):
    assert sync.rules_are_current()
    assert sync.sync_rules().conflicts == []
    for model in (model for model in rule_models() if hasattr(model, "retired")):
        keys = list(model.objects.values_list("pk", flat=True))
        assert set(origins(model, keys).values()) <= {"shipped"}, model


def test_edits_are_kept_and_untouched_fields_are_updated(ship):
    ship(feat("grit", summary="Old"), effect("grit", "hp"), effect("grit", "fort"), feat("gone"))
    Feat.objects.filter(pk="grit").update(name="True Grit")
    Effect.objects.filter(pk="feat/grit/hp").update(amount=9)
    Effect.objects.create(feat_id="grit", target="will", amount=4)
    Feat.objects.get(pk="gone").delete()
    Feat.objects.create(key="mine", name="Mine")

    report = ship(
        *(
            feat("grit", summary="New"),
            effect("grit", "hp"),
            effect("grit", "fort", 2),
            effect("grit", "ref"),
        ),
        *(feat("gone", summary="New"), effect("gone", "ac"), feat("fresh")),
    )

    feats = current_rulebook().feats
    assert (feats["grit"].name, feats["grit"].summary) == ("True Grit", "New")
    assert effects_of("grit") == {"hp": 9, "fort": 2, "ref": 1, "will": 4}
    assert "gone" not in feats and not feats["mine"].retired and "fresh" in feats
    assert report == sync.Report(added=2, changed=2, removed=0, conflicts=[])


def test_a_field_changed_on_both_sides_keeps_the_edit_and_is_reported(ship):
    ship(feat("grit", summary="Old"))
    Feat.objects.filter(pk="grit").update(summary="Mine")
    ship(feat("grit", summary="New"))
    call_command("sync_rules", stdout=(printed := io.StringIO()))
    assert Feat.objects.get(pk="grit").summary == "Mine"
    assert "feat “grit”: kept your summary “Mine”; it now ships as “New”." in printed.getvalue()


def test_a_field_left_out_goes_back_to_its_default(ship):
    ship(feat("grit", summary="Old"))
    ship(feat("grit"))
    assert Feat.objects.get(pk="grit").summary == ""


def test_many_to_many_fields_merge_link_by_link(ship):
    tongues = [language(key) for key in ("aa", "bb", "cc", "dd", "ee")]
    ship(*tongues, sage(bonus_languages=["aa", "bb", "cc"]))
    links = CharacterClass.objects.get(pk="sage").bonus_languages
    links.set(["bb", "cc", "dd"])
    ship(*tongues, sage(bonus_languages=["aa", "bb", "ee"]))
    assert sorted(links.values_list("pk", flat=True)) == ["bb", "dd", "ee"]


def test_a_new_reference_to_a_deleted_rule_is_left_out_and_reported(ship):
    ship(language("aa"), language("bb"))
    Language.objects.get(pk="aa").delete()
    report = ship(language("aa"), language("bb"), sage(bonus_languages=["aa", "bb"]))
    assert [row.pk for row in CharacterClass.objects.get(pk="sage").bonus_languages.all()] == ["bb"]
    assert len(report.conflicts) == 1 and "language “aa”" in report.conflicts[0]


def test_a_new_spell_skips_its_level_in_a_deleted_class(ship):
    ship(sage())
    CharacterClass.objects.get(pk="sage").delete()
    fields = {"spell": "zap", "character_class": "sage", "level": 1}
    ship(
        sage(),
        {"model": "characters.spell", "pk": "zap", "fields": {"name": "Zap", "school": "evocation"}},
        {"model": "characters.spelllevel", "pk": "zap/sage", "fields": fields},
    )
    assert Spell.objects.filter(pk="zap").exists() and not SpellLevel.objects.filter(spell="zap").exists()


def test_a_dropped_rule_is_retired_with_its_effects_until_it_ships_again(ship):
    ship(feat("stay"), feat("grit"), effect("grit", "hp", 3))
    for summary in ("One", "Two"):
        ship(feat("stay", summary=summary))
        assert Feat.objects.get(pk="grit").retired and effects_of("grit") == {"hp": 3}
    ship(feat("stay"), feat("grit"), effect("grit", "hp", 3))
    assert not Feat.objects.get(pk="grit").retired


def test_a_dropped_child_row_goes_unless_it_was_edited(ship):
    ship(feat("grit"), effect("grit", "hp"), effect("grit", "fort"))
    Effect.objects.filter(pk="feat/grit/hp").update(amount=9)
    report = ship(feat("grit"))
    assert effects_of("grit") == {"hp": 9}
    assert (report.removed, len(report.conflicts)) == (1, 1)


def test_homebrew_under_a_newly_shipped_key_is_left_alone(ship):
    Feat.objects.create(key="grit", name="My Grit")
    report = ship(feat("grit"), effect("grit", "hp"))
    assert Feat.objects.get(pk="grit").name == "My Grit" and effects_of("grit") == {}
    assert len(report.conflicts) == 1


def test_homebrew_gains_no_spell_or_option_at_this_upgrade_or_a_later_one(ship):
    def row(model, key, **fields):
        return {"model": f"characters.{model}", "pk": key, "fields": fields}

    mine = CharacterClass.objects.create(key="sage", name="My sage")
    group = ChoiceGroup.objects.create(key="lore", name="My lore")
    ours = [
        row("spell", "zap", name="Zap"),
        row("spelllevel", "zap/sage", spell="zap", character_class="sage", level=1),
        row("plan", "scholar", name="Scholar", character_class="sage"),
        row("choicegroup", "lore", name="Lore"),
        row("feature", "runes", name="Runes", group="lore"),
        row("feature", "learned", name="Learned", pick_from="lore"),
    ]
    ship(sage(), sage_level(1), *ours)
    ship(sage(hit_die=6), sage_level(1), sage_level(2), *ours)
    mine.refresh_from_db()
    assert (mine.name, mine.hit_die) == ("My sage", 8)
    assert [rows.count() for rows in (mine.levels, mine.spell_levels, group.features)] == [0] * 3
    assert mine.plans.get().key == "scholar"  # a rule of ours that names the key
    assert current_rulebook().features["learned"].pick_from == "lore"
    assert origins(CharacterClass, ["sage"]) == {"sage": "homebrew"}


def test_a_new_row_gives_way_to_the_admins_row_in_its_place(ship):
    ship(sage())
    ClassLevel.objects.create(character_class_id="sage", level=1, base_attack=5, fort=0, ref=0, will=0)
    report = ship(sage(), sage_level(1), sage_level(2))
    levels = ClassLevel.objects.filter(character_class="sage")
    assert dict(levels.values_list("level", "base_attack")) == {1: 5, 2: 0}
    assert len(report.conflicts) == 1


def test_a_sync_that_stops_midway_changes_nothing(ship, monkeypatch):
    ship(feat("grit"))

    def stop(*args):
        raise KeyboardInterrupt

    monkeypatch.setattr(sync, "_remember", stop)
    with pytest.raises(KeyboardInterrupt):
        ship(feat("grit", summary="New"))
    assert Feat.objects.get(pk="grit").summary == "" and not sync.rules_are_current()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("[{", "cannot be read"),
        ("[]", "no rules"),
        (json.dumps([feat("grit", colour="red")]), "colour"),
        (json.dumps([feat("grit"), feat("grit")]), "repeats"),
    ],
)
def test_a_damaged_fixture_is_refused_by_its_cause(ship, tmp_path, content, cause):
    (tmp_path / "rules.json").write_text(content)
    with pytest.raises(CommandError, match=cause):
        call_command("sync_rules")


def test_a_rule_is_shipped_edited_or_homebrew_together_with_its_child_rows(ship):
    keys = ["same", "renamed", "more", "less", "changed"]
    ship(*(feat(key, summary="One\nTwo") for key in keys), *(effect(key, "hp") for key in keys))
    Feat.objects.filter(pk="same").update(summary="One\r\nTwo")
    Feat.objects.filter(pk="renamed").update(name="Other")
    Effect.objects.create(feat_id="more", target="ac")
    Effect.objects.filter(feat="less").delete()
    Effect.objects.filter(feat="changed").update(amount=2)
    Feat.objects.create(key="mine", name="Mine")
    expected = dict.fromkeys(keys, "edited") | {"same": "shipped", "mine": "homebrew"}
    assert origins(Feat, expected) == expected

    for key in keys:
        assert reset(Feat, key) == []
        assert effects_of(key) == {"hp": 1}
    assert set(origins(Feat, keys).values()) == {"shipped"}
    assert current_rulebook().feats["renamed"].name == "Renamed"


def test_reset_brings_back_a_deleted_rule_and_leaves_homebrew_alone(ship):
    ship(language("aa"), sage(bonus_languages=["aa"]), sage_level(1))
    CharacterClass.objects.get(pk="sage").delete()
    assert reset(CharacterClass, "sage") == []
    assert origins(CharacterClass, ["sage"]) == {"sage": "shipped"}
    Feat.objects.create(key="mine", name="Mine")
    assert "homebrew" in reset(Feat, "mine")[0] and Feat.objects.filter(pk="mine").exists()


def test_origins_take_the_same_queries_for_one_rule_as_for_all(db, django_assert_num_queries):
    keys = list(Skill.objects.values_list("pk", flat=True))
    with CaptureQueriesContext(connection) as for_one:
        origins(Skill, keys[:1])
    with django_assert_num_queries(len(for_one)):
        origins(Skill, keys)
