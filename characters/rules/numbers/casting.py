"""A casting class's slots, DCs and spells."""

from collections import Counter
from collections.abc import Callable
from operator import attrgetter

from characters.rules.book.names import name_in
from characters.rules.book.rulebook import Rulebook, domain_spells, per_rulebook, spell_list
from characters.rules.book.tables import CharacterClass, Spell
from characters.rules.book.words import ABILITY_NAMES, SCHOOLS
from characters.rules.build import Prepared, SpellPicks
from characters.rules.effects.gather import metal_in_the_way, why_fallen
from characters.rules.effects.stacking import stack
from characters.rules.levels import spell_rules
from characters.rules.levels.spell_rules import SPELL_LEVELS
from characters.rules.numbers.actions import why_forbidden
from characters.rules.numbers.body import Body
from characters.rules.numbers.slotting import Slot, fit
from characters.rules.sheet import Casting, Part, SpellLine, SpellTier, Stat

HEIGHTENS = "flag:heightens"
Preparer = Callable[[Casting], None]  # given a class's empty slots, it prepares spells in the build


@per_rulebook
def _convertible(book: Rulebook, class_key: str, prefix: str) -> list[Spell]:
    return [
        spell
        for spells in spell_list(book, class_key)
        for spell in spells
        if spell.key.startswith(f"{prefix}-")
    ]


def _lasting_score(score: Stat) -> int:
    """A spell that raises a score for minutes gives no bonus spells."""
    lasting = (part for part in score.parts if part.origin != "condition" or part.value < 0)
    return stack([Part(part.source, part.origin, part.type, part.value) for part in lasting]).total


def _level_label(body: Body, character_class: CharacterClass, level: int) -> str:
    """Such as "Wizard 7", or "Wizard 5 + Loremaster 2"."""
    advances = body.standing.advances_to(character_class.key)
    innate = body.standing.nature.casts_as.get(character_class.key, 0)
    if not (advances or innate):
        return f"{character_class.name} {level}" if level else ""
    by = Counter(each.by.name for each in advances if not each.by.advances_caster_level_only)
    shares = [(body.race.name, innate), (character_class.name, level - innate - by.total()), *by.items()]
    return " + ".join(f"{name} {share}" for name, share in shares if share)


def _changed_slots(
    body: Body, character_class: CharacterClass, spell_level: int, changed: list[str]
) -> list[Part]:
    """What effects add or take. Each of `changed` is a spell level, or a spell in place of its level."""
    modifiers, spells = body.modifiers, body.book.spells
    targets = [
        f"slots:{which}"
        for which in changed
        if which == str(spell_level)
        or (which in spells and spells[which].levels.get(character_class.spell_list) == spell_level)
    ]
    rows = [
        row
        for row in modifiers.find(targets)
        if body.standing.caster_behind(row[0].class_key) == character_class.key
    ]
    return modifiers.stat([], own=rows).parts if rows else []


def _at_least_zero(stat: Stat) -> Stat:
    if stat.total >= 0:
        return stat
    return stack([*stat.parts, Part("Never below 0", "base", "untyped", -stat.total)], stat.notes)


def _slots(
    body: Body, character_class: CharacterClass, label: str, spell_level: int, base: int, score: int
) -> list[Part]:
    parts = [Part(label, "class", "untyped", base)]
    if character_class.magic == "arcane":
        for source, effect in body.modifiers.in_force("multiply", f"arcane-slots:{spell_level}")[:1]:
            parts.append(Part(source.name, source.origin, "untyped", base * (effect.amount - 100) // 100))
    if bonus := spell_rules.bonus_slots(score, spell_level):
        parts.append(Part(ABILITY_NAMES[character_class.casting_ability], "ability", "untyped", bonus))
    return parts


def _save_dc(body: Body, character_class: CharacterClass, level: int, *targets: str) -> Stat:
    base = Part(f"10 + spell level {level}", "base", "untyped", 10 + level)
    return body.modifiers.stat(
        [base, body.ability_part(character_class.casting_ability)], "spell-dc", *targets
    )


def _spell_failure(body: Body, character_class: CharacterClass) -> int:
    if character_class.magic != "arcane":
        return 0
    exempt = "light" if "light-armor-casting" in body.modifiers.granted("flag", character_class.key) else ""
    worn = sum(piece.values.spell_failure for piece in body.outfit.pieces if piece.values.category != exempt)
    return worn + body.modifiers.stat([], "spell-failure").total


def _caster_level(body: Body, character_class: CharacterClass, label: str, level: int) -> Stat:
    own_level = spell_rules.caster_level(character_class, level)
    parts = [
        Part(
            f"Half of {label}" if character_class.half_caster_level else label, "class", "untyped", own_level
        )
    ]
    if not own_level:
        return stack(parts)
    if advances := body.standing.advances_to(character_class.key):
        by = Counter(each.by.name for each in advances if each.by.advances_caster_level_only)
        parts += [Part(f"{name} {share}", "class", "untyped", share) for name, share in by.items()]
    return _at_least_zero(body.modifiers.stat(parts, "caster-level", f"caster-level:{character_class.magic}"))


def _why_blocked(body: Body, class_key: str, flags: list[str]) -> str:
    if fallen := why_fallen(body.standing, class_key):
        return f"spells are {fallen}"
    if "no-metal-armor" in flags and (metal := metal_in_the_way(body.outfit)):
        return f"{metal} is metal, which stops spells and supernatural powers until a day after it comes off"
    if reason := why_forbidden(body, "cast"):
        return reason
    if body.melded and not body.modifiers.flag("casts-in-shape"):
        return "this body cannot speak the words or make the gestures"
    return ""


def slot_table(body: Body, character_class: CharacterClass, level: int) -> Casting:
    """All but the spells themselves."""
    modifiers, key = body.modifiers, character_class.key
    flags = modifiers.granted("flag", key)
    specialty = next(iter(modifiers.granted("specialty", key)), "")
    label = _level_label(body, character_class, level)
    favored = [school for school in SCHOOLS if modifiers.touches(f"spell-dc:{school}")]
    dc_bonuses = dict.fromkeys(SCHOOLS, modifiers.total("spell-dc"))
    dc_bonuses |= {school: modifiers.total("spell-dc", f"spell-dc:{school}") for school in favored}
    nature = body.standing.nature
    innate_domains = (
        nature.domains if key in nature.casts_as and character_class.casting == "prepared" else ()
    )
    casting = Casting(
        character_class=character_class,
        caster_level=_caster_level(body, character_class, label, level),
        spell_failure=_spell_failure(body, character_class),
        slots=[0] * len(SPELL_LEVELS),
        extra_slots=[0] * len(SPELL_LEVELS),
        save_dcs=[0] * len(SPELL_LEVELS),
        extra_label="domain" if "domain-slots" in flags or innate_domains else "school" if specialty else "",
        specialty=specialty,
        prohibited=tuple(modifiers.granted("prohibited", key)),
        domains=tuple(
            feature
            for feature, holders in body.standing.features.items()
            if key in holders and domain_spells(body.book, feature)
        )
        or innate_domains,
        blocked=_why_blocked(body, key, flags),
        dc_bonuses=dc_bonuses,
    )
    by_school = [
        f"{part.value:+d} for {school} spells ({part.source})"
        for school in favored
        for part in modifiers.stat([], f"spell-dc:{school}").parts
    ]
    score = body.scores[character_class.casting_ability]
    lasting, changed = _lasting_score(score), modifiers.qualifiers("slots")
    for at, base in enumerate(spell_rules.table_slots(character_class, level)):
        if base is None:
            continue
        parts = _slots(body, character_class, label, at, base, lasting)
        if changed:
            parts += _changed_slots(body, character_class, at, changed)
        slots = _at_least_zero(stack(parts))
        extra = int(bool(specialty) or (casting.extra_label == "domain" and at > 0))
        if not slots.total + extra:
            continue
        dc = _save_dc(body, character_class, at)
        dc.notes += by_school
        casting.slots[at], casting.extra_slots[at], casting.save_dcs[at] = slots.total, extra, dc.total
        castable = spell_rules.can_cast(score.total, at)
        casting.tiers.append(
            SpellTier(
                level=at, slots=slots, extra_slots=extra, dc=dc, left=slots.total + extra, castable=castable
            )
        )
    top = max((tier.level for tier in casting.tiers), default=-1)
    for prefix in modifiers.granted("spontaneous", key):
        spells = _convertible(body.book, key, prefix)
        casting.spontaneous += [spell for spell in spells if spell.levels[character_class.spell_list] <= top]
    return casting


def own_slots(casting: Casting, spell: Spell) -> list[Slot]:
    """The lowest slots that hold the spell without metamagic; none if the class cannot prepare it."""
    level = spell.levels.get(casting.character_class.spell_list)
    slots = [] if level is None else [(level, False)]
    if level is not None and casting.specialty == spell.school:
        slots.append((level, True))
    if not casting.domains:
        return slots
    return slots + [(spell.domains[domain], True) for domain in casting.domains if domain in spell.domains]


def slot_increase(book: Rulebook, prepared: Prepared) -> int:
    return sum(book.feats[key].slot_increase for key in prepared.metamagic if key in book.feats)


class SpellLister:
    """Sorts a class's picks into the tiers of its slot table."""

    def __init__(self, body: Body, casting: Casting) -> None:
        self.body, self.book, self.casting = body, body.book, casting
        self.tiers = {tier.level: tier for tier in casting.tiers}
        self._favored = body.modifiers.subjects("spell-dc")  # the schools whose DCs differ
        # A tier's DC is that of any other school, but for its notes on the favored ones.
        notes = body.modifiers.notes("spell-dc", ())
        self._dcs = {(tier.level, ""): Stat(tier.dc.total, tier.dc.parts, notes) for tier in casting.tiers}

    def fill(self, picks: SpellPicks) -> None:
        key = self.casting.character_class.key
        self._list_known(picks.known)
        if self.casting.character_class.casting == "spontaneous":
            for level, spent in enumerate(self.body.play.slots_spent.get(key, ())):
                if level in self.tiers:
                    self.tiers[level].left = max(0, self.tiers[level].left - spent)
        else:
            self._list_prepared(picks.prepared, set(self.body.play.prepared_cast.get(key, ())))
        self.casting.tiers = [self.tiers[level] for level in sorted(self.tiers)]

    def _dc(self, spell: Spell, level: int) -> Stat:
        at = (level, spell.school if spell.school in self._favored else "")
        if (dc := self._dcs.get(at)) is None:
            target = f"spell-dc:{spell.school}"
            dc = self._dcs[at] = _save_dc(self.body, self.casting.character_class, level, target)
        return dc

    def _list_known(self, known: list[str]) -> None:
        spells = [self.book.spells[key] for key in dict.fromkeys(known) if key in self.book.spells]
        listed = self.casting.character_class.spell_list
        for spell in sorted(spells, key=attrgetter("name")):
            level = spell.levels[listed] if listed in spell.levels else min(spell.levels.values(), default=0)
            if level not in self.tiers:
                self.tiers[level] = SpellTier(
                    level=level, slots=stack([]), extra_slots=0, dc=stack([]), left=0, castable=False
                )
            self.tiers[level].known.append(SpellLine(spell, level, self._dc(spell, level)))

    def _list_prepared(self, prepared: list[Prepared], cast: set[int]) -> None:
        book, casting = self.book, self.casting
        entries = [
            (index, each, spell, own_slots(casting, spell))
            for index, each in enumerate(prepared)
            if (spell := book.spells.get(each.spell))
        ]
        room = {(tier.level, False): tier.slots.total for tier in casting.tiers}
        room |= {(tier.level, True): tier.extra_slots for tier in casting.tiers}
        wishes = [
            [(level + slot_increase(book, each), extra) for level, extra in own] if each.metamagic else own
            for _, each, _, own in entries
        ]
        for tier in self.tiers.values():
            tier.left = 0
        lines: dict[tuple[Slot | None, Prepared], SpellLine] = {}
        for (index, each, spell, own), slot in zip(entries, fit(wishes, room), strict=True):
            line = lines.get((slot, each))
            if line is None:
                line = lines[slot, each] = self._prepared_line(each, spell, own, slot)
                (self.tiers[slot[0]].prepared if slot else casting.without_slot).append(line)
            line.indexes.append(index)
            if index not in cast:
                line.left += 1
                if slot:
                    self.tiers[slot[0]].left += 1
        for tier in self.tiers.values():
            tier.prepared.sort(key=attrgetter("extra", "spell.name"))

    def _prepared_line(
        self, prepared: Prepared, spell: Spell, own: list[Slot], slot: Slot | None
    ) -> SpellLine:
        extra = slot is not None and slot[1]
        level = min([at for at, in_extra in own if in_extra == extra] or [0])
        if not prepared.metamagic:
            return SpellLine(spell, level, self._dc(spell, level), (), extra)
        feats = [self.book.feats[key] for key in prepared.metamagic if key in self.book.feats]
        level += sum(
            feat.slot_increase for feat in feats if any(row.target == HEIGHTENS for row in feat.effects)
        )
        names = tuple(name_in(self.book.feats, key) for key in prepared.metamagic)
        return SpellLine(spell, level, self._dc(spell, level), names, extra)


def _drain_slots(tables: list[Casting], negative_levels: int) -> None:
    """Each takes the highest slot left that can be cast from, whatever its class. An extra slot goes last."""
    tiers = [(casting, tier) for casting in tables for tier in casting.tiers if tier.castable]
    for casting, tier in sorted(tiers, key=lambda each: -each[1].level):
        own = min(negative_levels, tier.slots.total)
        extra = min(negative_levels - own, tier.extra_slots)
        negative_levels -= own + extra
        if own:
            tier.slots = stack([*tier.slots.parts, Part("Negative levels", "condition", "untyped", -own)])
        tier.extra_slots -= extra
        tier.left -= own + extra
        casting.slots[tier.level], casting.extra_slots[tier.level] = tier.slots.total, tier.extra_slots


def slot_tables(body: Body) -> list[Casting]:
    classes = [body.book.classes[key] for key in body.standing.casting_classes()]
    tables = [slot_table(body, row, body.standing.casting_level(row.key)) for row in classes]
    if body.modifiers.negative_levels:
        _drain_slots(tables, body.modifiers.negative_levels)
    return tables


def casting_lines(body: Body, prepare: Preparer | None = None) -> list[Casting]:
    tables = slot_tables(body)
    for casting in tables:
        if prepare:
            prepare(casting)
        SpellLister(body, casting).fill(body.build.spells.get(casting.character_class.key, SpellPicks()))
    return tables
