from django.contrib import admin
from django.contrib.auth import admin as auth_admin

from rpgsite.accounts.models import User


@admin.register(User)
class UserAdmin(auth_admin.UserAdmin):  # type: ignore[type-arg]
    list_display = ["username", "email", "is_guest", "is_staff", "date_joined"]
    list_filter = ["is_guest", "is_staff", "is_active", "groups"]
    ordering = ["is_guest", "username"]
