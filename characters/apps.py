from django.apps import AppConfig


class CharactersConfig(AppConfig):
    name = "characters"
    verbose_name = "Character rules"

    def ready(self) -> None:
        # These import models, which cannot be done any earlier.
        from characters.keeper import CharacterKeeper, packs_of
        from characters.spell_source import RulebookSpells
        from inventory.keepers import register_keeper, register_shoppers, register_spell_source

        register_keeper("character", CharacterKeeper)
        register_shoppers(packs_of)
        register_spell_source(RulebookSpells)
