from django.urls import path

from characters.workshop import actions, pages

urlpatterns = [
    path("", pages.upgrades, name="workshop"),
    path("upgrade/", pages.upgrade, name="workshop_upgrade"),
    path("magic/", pages.magic, name="workshop_magic"),
    path("magic/item/", pages.magic_item, name="workshop_magic_item"),
    path("craft/", pages.craft, name="workshop_craft"),
    path("craft/item/", pages.craft_item, name="workshop_craft_item"),
    path("spellbook/", pages.spellbook, name="workshop_spellbook"),
    path("services/", pages.services, name="workshop_services"),
    path("upgrade/pay/", actions.buy_upgrade, name="buy_upgrade"),
    path("upgrade/enchant/", actions.work, {"step": "enchant", "tab": ""}, name="enchant"),
    path("magic/make/", actions.work, {"step": "make", "tab": "magic/"}, name="make_magic"),
    path("magic/ask/", actions.work, {"step": "ask-for-xp", "tab": "magic/"}, name="ask_for_xp"),
    path("craft/make/", actions.work, {"step": "craft", "tab": "craft/"}, name="craft"),
    path("spellbook/copy/", actions.work, {"step": "copy-spell", "tab": "spellbook/"}, name="copy_spell"),
    path("services/pay/", actions.pay, name="pay_service"),
    path("undo/", actions.undo, name="workshop_undo"),
]
