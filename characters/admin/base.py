"""What the admins of rules with effects share."""

from typing import Any

from characters.admin.effects import EffectInline
from characters.rules.book.rule_links import RuleLink, in_tag, in_target, renamed
from inventory.ruletables.admin.base import RuleAdmin


class WithEffects(RuleAdmin):
    inlines = [EffectInline]

    def copy(self, rule: Any, key: str, name: str) -> Any:
        """An effect that names its own rule, as a feature's uses do, names the copy in the copy."""
        twin = super().copy(rule, key, name)
        own = RuleLink(rule._meta.model_name, rule.key)
        for effect in twin.effects.all():
            if own in in_target(effect.target):
                effect.target = renamed(effect.target, rule.key, key)
            effect.when = [renamed(tag, rule.key, key) if own in in_tag(tag) else tag for tag in effect.when]
            effect.save()
        return twin
