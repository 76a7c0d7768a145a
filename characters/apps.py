from django.apps import AppConfig


class CharactersConfig(AppConfig):
    name = "characters"
    verbose_name = "Character rules"

    def ready(self) -> None:
        # These import models, which cannot be done any earlier.
        from characters.models.effects import check_against
        from characters.models.parties import STASH_KIND
        from characters.parties.keepers import PartyMerchantKeeper, StashKeeper
        from characters.sheet.keeper import CharacterKeeper, packs_of
        from characters.storage.changes import watch_writes
        from characters.storage.rulebook import current_rulebook
        from characters.storage.spell_source import RulebookSpells
        from inventory.models import ItemType
        from inventory.services.keepers import register_keeper, register_shoppers, register_spell_source
        from inventory.services.merchants import MERCHANT

        check_against(current_rulebook)
        # The inventory app cannot name the table that a staff's spells are in.
        ItemType._meta.get_field("spells").keys_of = "characters.Spell"
        register_keeper("character", CharacterKeeper)
        register_keeper(STASH_KIND, StashKeeper)
        # Replaces the inventory app's own, which is registered first.
        register_keeper(MERCHANT, PartyMerchantKeeper)
        register_shoppers(packs_of)
        register_spell_source(RulebookSpells)
        watch_writes()
