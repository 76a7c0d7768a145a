"""Making the spell lists fit again after new scores, feats or gear."""

from random import Random

from characters.generator.advance import top_up_spells
from characters.rules.book.rulebook import Rulebook
from characters.rules.build import CharacterData, keep_prepared
from characters.rules.levels import spell_rules
from characters.rules.levels.replay import standing_after
from characters.rules.levels.standing import Standing
from characters.rules.numbers.body import Body
from characters.rules.numbers.casting import casting_lines, own_slots
from characters.rules.numbers.settling import resting_body
from characters.rules.sheet import Casting


def _at_rest(data: CharacterData, has: Standing) -> Body:
    """Spells are fitted to the character, not to a fight that has cost it slots for now."""
    return resting_body(Body(has.book, data, has))


def _room(body: Body) -> list[object]:
    """All that decides which spells a character can hold."""
    lines = casting_lines(body)
    tiers = [tier for casting in lines for tier in casting.tiers]
    rows = [casting.character_class for casting in lines]
    return [
        [body.standing.scores[row.casting_ability] for row in rows if row.casting == "spellbook"],
        [(tier.slots.total, tier.extra_slots, tier.castable) for tier in tiers],
        {key for key in body.standing.feats if key in body.book.feats and body.book.feats[key].slot_increase},
    ]


def _drop_misfits(body: Body, data: CharacterData, casting: Casting) -> None:
    row = casting.character_class
    picks = data.build.spells[row.key]
    if row.casting == "spontaneous":
        score = max(body.standing.scores[row.casting_ability], body.scores[row.casting_ability].total)
        most = spell_rules.spells_known(row, body.standing.casting_level(row.key), score)
        lost = {line.spell.key for tier in casting.tiers if not most[tier.level] for line in tier.known}
        picks.known = [key for key in picks.known if key not in lost]
        return
    homeless = {at for line in casting.without_slot if own_slots(casting, line.spell) for at in line.indexes}
    keep_prepared(data, row.key, [at for at in range(len(picks.prepared)) if at not in homeless])


def refit_spells(book: Rulebook, before: CharacterData, data: CharacterData, rng: Random) -> CharacterData:
    """Drops what `data` has no room for and fills new room, if its room has changed."""
    if not (data.build.spells or data.build.plan):  # an imported character whose spells were left blank
        return data
    has = standing_after(book, data.build)
    if _room(_at_rest(data, has)) == _room(_at_rest(before, standing_after(book, before.build))):
        return data
    for key, picks in data.build.spells.items():
        keep_prepared(
            data, key, [at for at, each in enumerate(picks.prepared) if set(each.metamagic) <= set(has.feats)]
        )
    body = _at_rest(data, has)
    for casting in casting_lines(body):
        if casting.character_class.key in data.build.spells:
            _drop_misfits(body, data, casting)
    return top_up_spells(book, data, rng)
