from characters.models import people, preferences
from characters.models.actions import ActionNumber, CombatAction, SkillTask
from characters.models.character import Character, ClassTaken, Portrait, SavedSeat
from characters.models.classes import CharacterClass, ClassFeature, ClassLevel
from characters.models.creatures import CompanionLevel, Creature, CreatureType, NaturalAttack
from characters.models.drafts import SavedDraft
from characters.models.effects import Effect, Prerequisite
from characters.models.encounters import Encounter, FoeGroup
from characters.models.fights import Blow, Combatant, Fight, FightLine
from characters.models.parties import Hoard, Member, Party, PartyNote
from characters.models.play_log import PlayLine
from characters.models.powers import ChoiceGroup, Condition, Feat, Feature
from characters.models.races import Language, Race, Skill
from characters.models.sent_effects import SentEffect
from characters.models.shapes_and_summons import Shaping, SummonList
from characters.models.specials import SpecialAbility
from characters.models.spells import Spell, SpellCondition, SpellLevel, SpellRoll
from characters.models.templates import Template, TemplateAttack
from characters.models.treasure import TreasureResult, TreasureTable
from characters.models.uploads import PendingImport

__all__ = [
    "ActionNumber",
    "Blow",
    "Character",
    "CharacterClass",
    "ChoiceGroup",
    "ClassFeature",
    "ClassLevel",
    "ClassTaken",
    "CombatAction",
    "Combatant",
    "CompanionLevel",
    "Condition",
    "Creature",
    "CreatureType",
    "Effect",
    "Encounter",
    "Feat",
    "Feature",
    "Fight",
    "FightLine",
    "FoeGroup",
    "Hoard",
    "Language",
    "Member",
    "NaturalAttack",
    "Party",
    "PartyNote",
    "PendingImport",
    "PlayLine",
    "Portrait",
    "Prerequisite",
    "Race",
    "SavedDraft",
    "SavedSeat",
    "SentEffect",
    "Shaping",
    "Skill",
    "SkillTask",
    "SpecialAbility",
    "Spell",
    "SpellCondition",
    "SpellLevel",
    "SpellRoll",
    "SummonList",
    "Template",
    "TemplateAttack",
    "TreasureResult",
    "TreasureTable",
    "people",
    "preferences",
]
