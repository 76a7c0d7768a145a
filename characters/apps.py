from django.apps import AppConfig


class CharactersConfig(AppConfig):
    name = "characters"

    def ready(self) -> None:
        # These import models, which cannot be done any earlier.
        from characters.keeper import CharacterKeeper
        from inventory.keepers import register_keeper

        register_keeper("character", CharacterKeeper)
