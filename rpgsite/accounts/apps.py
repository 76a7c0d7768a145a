from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class AccountsConfig(AppConfig):
    name = "rpgsite.accounts"

    def ready(self) -> None:
        from rpgsite.accounts.sessions import signed_in

        user_logged_in.connect(signed_in)
