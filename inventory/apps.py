from django.apps import AppConfig


class InventoryConfig(AppConfig):
    name = "inventory"

    def ready(self) -> None:
        from inventory.rule_cache import watch_rule_edits

        watch_rule_edits()
