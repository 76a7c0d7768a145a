from django.apps import AppConfig
from django.db.models.signals import post_migrate, pre_delete


class InventoryConfig(AppConfig):
    name = "inventory"
    verbose_name = "Equipment and trade"

    def ready(self) -> None:
        from inventory.models.ledger import forget_deeds
        from inventory.ruletables.cache import watch_rule_edits
        from inventory.ruletables.editors import equip_rule_editors
        from inventory.services.keepers import register_keeper
        from inventory.services.merchants import MERCHANT, MerchantKeeper

        register_keeper(MERCHANT, MerchantKeeper)
        watch_rule_edits()
        post_migrate.connect(equip_rule_editors)
        pre_delete.connect(forget_deeds, self.get_model("Inventory"))
