"""Rulebook + build + gear + play state → Sheet."""

from dataclasses import replace
from functools import partial

from characters.rules import checker
from characters.rules.book import advancement, creature_notation
from characters.rules.book.bond import Bond
from characters.rules.book.challenge import rating_of
from characters.rules.book.creature_races import race_of
from characters.rules.book.names import name_in, plain
from characters.rules.book.rulebook import Rulebook, per_rulebook
from characters.rules.book.tables import Prerequisite
from characters.rules.book.words import COMPANION_KINDS
from characters.rules.build import Build, CharacterData
from characters.rules.levels.makeup import die_fraction
from characters.rules.levels.prerequisites import holds
from characters.rules.levels.replay import Replay
from characters.rules.levels.standing import Standing
from characters.rules.numbers import actions, defense, movement, powers
from characters.rules.numbers.attacks import attack_lines
from characters.rules.numbers.body import Body
from characters.rules.numbers.casting import Preparer, casting_lines, slot_tables
from characters.rules.numbers.setbacks import setbacks
from characters.rules.numbers.settling import is_gone, resting_body, settled_body
from characters.rules.numbers.skills import skill_lines
from characters.rules.numbers.states import states
from characters.rules.numbers.touch import touch_attacks
from characters.rules.personal.overlay import book_for, site_book
from characters.rules.serving.blocks import LaterBlocks, block_of
from characters.rules.serving.building import companion_build
from characters.rules.serving.posts import bonds_of
from characters.rules.serving.resting import Resting, without_loans
from characters.rules.sheet import Casting, CompanionBlock, Sheet, Stat

MOST_COMPANIONS_KEPT = 64


def compute_casting(book: Rulebook, data: CharacterData, standing: Standing | None = None) -> list[Casting]:
    """Each casting class's slots and DCs alone. A caller that has the build's Standing saves a replay."""
    book = book_for(book, data)
    return slot_tables(settled_body(book, data, standing or Replay(book, data.build).standing))


def _checks(body: Body) -> dict[str, Stat]:
    """What a check adds beyond the modifier is also noted beside the score."""
    checks = {ability: body.check(ability) for ability in body.scores}
    for ability, check in checks.items():
        notes = body.scores[ability].notes
        for part in check.parts[1:]:
            if part.applies:
                notes.append(f"{part.value:+d} on checks ({part.source})")
        notes += check.notes
    return checks


def _rating(body: Body) -> float:
    book, build = body.book, body.data.build
    fraction = die_fraction(race_of(book, build.race), build) if body.race.nature.remade_by else 1
    return rating_of(book, body.race, body.standing.class_levels, build.entry, fraction)


@per_rulebook
def _switches(book: Rulebook) -> list[tuple[str, tuple[Prerequisite, ...]]]:
    """The conditions that are switched on by hand, each with what it asks for."""
    return [
        (key, condition.prerequisites)
        for key, condition in book.conditions.items()
        if not condition.retired and condition.kind not in ("state", "special")
    ]


def compute_sheet(
    book: Rulebook, data: CharacterData, replay: Replay | None = None, prepare: Preparer | None = None
) -> Sheet:
    """A caller that has the Replay of this build saves another. `prepare` saves a `compute_casting`."""
    return _body_and_sheet(book, data, replay, prepare)[1]


def _body_and_sheet(
    book: Rulebook, data: CharacterData, replay: Replay | None = None, prepare: Preparer | None = None
) -> tuple[Body, Sheet]:
    book = book_for(book, data)
    replay = replay or Replay(book, data.build)
    body = settled_body(book, data, replay.standing)
    modifiers, standing, play = body.modifiers, body.standing, data.play
    ac, touch_ac, flat_footed_ac = defense.armor_classes(body)
    hp = defense.hit_points(body)
    speed = movement.speed(body)
    casting = casting_lines(body, prepare)
    rested = resting_body(body)
    rested_casting = casting if rested is body else casting_lines(rested)
    modes = movement.other_modes(body)
    space_ft, reach_ft = movement.space_and_reach(body)
    feats = powers.feats(body)
    languages = dict.fromkeys([*standing.languages, *modifiers.granted("language")])
    sheet = Sheet(
        build=data.build,
        play=play,
        race=body.race,
        classes=[(book.classes[key], level) for key, level in standing.class_levels.items()],
        level=standing.class_level,
        xp=advancement.xp_for(standing.effective_level) if play.xp is None else play.xp,
        next_level_xp=advancement.xp_for(standing.effective_level + 1),
        xp_penalty=standing.xp_penalty(),
        size=body.size,
        scores=body.scores,
        checks=_checks(body),
        hp=hp,
        health=defense.health(hp.total, body.able_scores["con"], play),
        initiative=body.check("int" if body.scores["dex"].absent else "dex", "initiative"),
        speed=speed,
        run=movement.run(body, speed.total),
        ac=ac,
        touch_ac=touch_ac,
        flat_footed_ac=flat_footed_ac,
        total_defense=defense.total_defense(body, ac),
        check_penalty=body.check_penalty,
        spell_failure=defense.spell_failure(body),
        fort=defense.save(body, "fort"),
        ref=defense.save(body, "ref"),
        will=defense.save(body, "will"),
        base_attack=defense.base_attack(body),
        grapple=body.grapple(),
        attacks=attack_lines(body),
        skills=skill_lines(body, speed.total),
        feats=feats,
        features=powers.features(body),
        languages=[name_in(book.languages, key) for key in languages],
        senses=powers.senses(modifiers),
        immunities=[plain(key).capitalize() for key in modifiers.granted("immunity")],
        resistances=powers.resistances(modifiers),
        damage_reduction=powers.damage_reduction(modifiers),
        movement=movement.movement_lines(body, modes),
        casting=casting,
        load=body.load,
        proficiencies=body.proficiencies,
        flags=frozenset(modifiers.granted("flag")),
        companion_levels={kind: modifiers.total(f"companion-level:{kind}") for kind in COMPANION_KINDS},
        switches=[
            key
            for key, needs in _switches(book)
            if not needs or all(holds(need, standing) and not is_gone(need, body) for need in needs)
        ],
        protections=powers.protections(modifiers),
        wild_shape=powers.wild_shape(modifiers),
        problems=[
            *replay.problems,
            *checker.check_spells(rested, rested_casting),
            *checker.check_gear(body, rested),
            *checker.check_play(body),
            *checker.check_personal(body, data.build),
        ],
        states=states(body),
        forbidden=actions.forbidden(body),
        suspended=dict(body.situation.suspended),
        setbacks=list(setbacks(body, rested, casting, rested_casting, feats)),
        modes=modes,
        hit_dice=max(standing.hit_dice, data.build.bond.hit_dice if data.build.bond else 0),
        effective_level=standing.effective_level,
        creature_type=body.creature_type,
        touch_attacks=touch_attacks(body),
        challenge_rating=_rating(body),
        space_ft=space_ft,
        reach_ft=reach_ft,
        wild_shapes=powers.wild_shapes(modifiers),
        summons_with=modifiers.granted("summoned"),
    )
    sheet.health.state = next(iter(sheet.states), "")
    sheet.bonds = bonds_of(book, sheet)
    if sheet.bonds:
        sheet.companions = LaterBlocks(make=partial(_blocks, book, sheet.bonds, data.minions))
    return body, sheet


@per_rulebook
def _older_skills(book: Rulebook, key: str) -> dict[str, int]:
    """An older row gives its skills as totals. This is what they hold beyond the rest of the row."""
    totals = creature_notation.skill_totals(book.creatures[key].skills) if key in book.creatures else {}
    if not totals:
        return {}
    skills = compute_sheet(book, CharacterData(companion_build(book, Bond(kind="", creature=key)))).skills
    rest = {skill: total - skills[skill].stat.total for skill, total in totals.items() if skill in skills}
    return {skill: amount for skill, amount in rest.items() if amount}


def bonded_build(book: Rulebook, bond: Bond) -> Build:
    """The Build of one of `Sheet.bonds`."""
    return companion_build(book, replace(bond, older_skills=_older_skills(book, bond.creature)))


@per_rulebook
def _kept_companions(book: Rulebook) -> dict[str, Resting]:
    return {}


def companion_at_rest(book: Rulebook, bond: Bond) -> CompanionBlock:
    """Most of what its master does leaves it as it was, so the latest are remembered."""
    book = site_book(book)  # it has none of its master's personal rules
    kept, own = _kept_companions(book), without_loans(bond)
    resting = kept.get(key := repr(own))
    if resting is None:
        if len(kept) >= MOST_COMPANIONS_KEPT:
            kept.clear()
        resting = kept[key] = Resting(*_body_and_sheet(book, CharacterData(bonded_build(book, own))))
    return resting.block(bond)


def _blocks(
    book: Rulebook, bonds: dict[str, Bond], minions: dict[str, CharacterData]
) -> list[CompanionBlock]:
    """With the gear and switches of those that have a sheet of their own."""
    return [
        block_of(book, compute_sheet(book, replace(minions[kind], build=bonded_build(book, bond))))
        if kind in minions
        else companion_at_rest(book, bond)
        for kind, bond in bonds.items()
    ]
