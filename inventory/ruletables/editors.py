"""The group whose members can change every rule table, and nothing else."""

from typing import Any

from django.apps import AppConfig
from django.apps import apps as installed
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission

from inventory.ruletables.cache import rule_models

RULE_EDITORS = "Rule editors"


def equip_rule_editors(app_config: AppConfig, apps: Any = installed, **kwargs: Any) -> None:
    """Runs after each app's migrations, so a new rule table joins by itself. It takes nothing away."""
    names = [model._meta.model_name for model in rule_models() if model._meta.app_config is app_config]
    if not names or "auth" not in apps.app_configs:
        return
    # Django makes the permissions on this same signal, but later.
    create_permissions(app_config, apps=apps, verbosity=0)
    editors, _ = Group.objects.get_or_create(name=RULE_EDITORS)
    editors.permissions.add(
        *Permission.objects.filter(content_type__app_label=app_config.label, content_type__model__in=names)
    )
