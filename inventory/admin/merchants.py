"""The tables that merchants are rolled from."""

from django.contrib import admin

from inventory.models import MerchantKind, SettlementSize
from inventory.ruletables.admin.base import RuleAdmin, group


@admin.register(MerchantKind)
class MerchantKindAdmin(RuleAdmin):
    section = "Merchants and treasure"
    about = "What each kind of merchant stocks, and in what state."
    columns = ["sells_magic", "worn_percent", "purse_percent"]
    filters = ["sells_magic"]
    groups = [
        group("Stock", "sells", "sells_magic", ("worn_percent", "improved_percent", "small_percent")),
        group("The shop", "purse_percent", "signs"),
    ]


@admin.register(SettlementSize)
class SettlementSizeAdmin(RuleAdmin):
    section = "Merchants and treasure"
    about = "How rich and how well stocked a place's merchants are."
    columns = ["price_limit_cp", "purse_cp", "stock"]
