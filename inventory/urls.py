"""Templates add to an inventory's or an item's address, which is far quicker than reversing these."""

from django.urls import include, path

from inventory.views import actions, basket, items, loot, many, merchants, pages, shops, store, trading

app_name = "inventory"

item_patterns = [
    path("", pages.item, name="item"),
    path("equip/", items.equip, name="equip"),
    path("unequip/", items.unequip, name="unequip"),
    path("grip/", items.grip, name="grip"),
    path("use/", items.use, name="use"),
    path("damage/", items.damage, name="damage"),
    path("repair/", items.repair, name="repair"),
    path("rename/", items.rename, name="rename"),
    path("annotate/", items.annotate, name="annotate"),
    path("split/", items.split, name="split"),
    path("stow/", items.stow, name="stow"),
    path("take/", items.take, name="take"),
    path("want/", items.want, name="want"),
    path("reveal/", items.reveal, name="reveal"),
    path("cash/", items.cash, name="cash"),
    path("remove/", items.remove, name="remove"),
]

pack_patterns = [
    path("", pages.page, name="page"),
    path("list/", pages.item_list, name="item-list"),
    path("list.txt", pages.item_list, {"as_text": True}, name="item-list-text"),
    path("history/", pages.history, name="history"),
    path("undo/<int:deed_id>/", actions.undo, name="undo"),
    path("create/", actions.create, name="create"),
    path("loot/", loot.find_loot, name="find-loot"),
    path("loot/add/", loot.add_loot, name="add-loot"),
    path("remove/", actions.remove_by_name, name="remove-by-name"),
    path("many/", many.page, name="many"),
    path("sort/", actions.sort, name="sort"),
    path("repair/", actions.repair_all, name="repair-all"),
    path("coins/", actions.coins, name="coins"),
    path("coins/change/", actions.change_up, name="change-up"),
    path("coins/gems/", actions.buy_gems, name="buy-gems"),
    path("coins/weight/", actions.coin_weight, name="coin-weight"),
]

market_patterns = [
    path("store/", store.browse, name="store"),
    path("store/order/", store.order, name="order"),
    path("store/buy/", store.buy, name="buy"),
    path("store/good/", store.good_for_you, name="good-for-you"),
    path("store/basket/", basket.basket, name="basket"),
    path("store/basket/add/", basket.add, name="add-to-basket"),
    path("store/basket/remove/", basket.remove, name="remove-from-basket"),
    path("store/basket/buy/", basket.buy, name="buy-basket"),
    path("sell/", shops.selling, name="selling"),
    path("sell/item/", shops.sell, name="sell"),
    path("merchants/", merchants.nearby, name="nearby-merchants"),
    path("merchants/roll/", merchants.roll, name="roll-nearby"),
    path("shop/", shops.shop, name="shop"),
    path("shop/look/", shops.look, name="look"),
    path("shop/buy/", shops.buy, name="buy-from"),
    path("shop/restock/", merchants.restock_while_shopping, name="restock-shop"),
    path("trade/", trading.table, name="trade"),
    path("trade/propose/", trading.propose, name="propose"),
    path("trade/match/", trading.match, name="match"),
    path("offers/<int:offer_id>/accept/", trading.accept, name="accept"),
    path("offers/<int:offer_id>/decline/", trading.decline, name="decline"),
]

merchant_patterns = [
    path("", merchants.own, name="merchants"),
    path("roll/", merchants.roll, name="roll-merchant"),
    path("<uuid:pk>/", merchants.page, name="merchant"),
    path("<uuid:pk>/restock/", merchants.restock, name="restock"),
    path("<uuid:pk>/delete/", merchants.delete, name="delete-merchant"),
]

urlpatterns = [
    path("merchants/", include(merchant_patterns)),
    path("inventories/<uuid:pk>/", include(market_patterns)),
    path("inventories/<uuid:pk>/", include(pack_patterns)),
    path("inventories/<uuid:pk>/items/<int:item_id>/", include(item_patterns)),
]
