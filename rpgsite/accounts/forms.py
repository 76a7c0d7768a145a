from typing import Any, cast

from django import forms
from django.contrib.auth import authenticate
from django.contrib.auth.forms import AuthenticationForm, PasswordChangeForm, UserCreationForm
from django.http import HttpRequest

from rpgsite.accounts.models import User, username_key

EMAIL_HELP = "Optional. Used only to reset a forgotten password."


class SignUpForm(UserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ["username", "email"]
        help_texts = {"username": "Letters, digits and @ . + - _, with no spaces.", "email": EMAIL_HELP}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # A guest's made-up name is no suggestion.
        self.initial.pop("username", None)
        self.fields["password1"].help_text = "At least 8 characters, and not a common one."


class SignInForm(AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": "That username and password do not match an account.",
    }

    def clean_username(self) -> str:
        """Signing up refuses a name that differs from another only in case, so the case need not be typed."""
        typed: str = self.cleaned_data["username"]
        alike = list(User.objects.filter(username_key=username_key(typed)).values_list("username", flat=True))
        return alike[0] if len(alike) == 1 else typed


def _check_password(request: HttpRequest | None, user: User, password: str) -> None:
    """With a request it goes the way of a sign-in, so wrong guesses count toward the same lockout."""
    if request:
        is_right = authenticate(request, username=user.username, password=password) == user
    else:
        is_right = user.check_password(password)
    if not is_right:
        raise forms.ValidationError("That is not your password.")


class NewPasswordForm(PasswordChangeForm):
    def __init__(self, *args: Any, request: HttpRequest, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.request = request

    def clean_old_password(self) -> str:
        _check_password(self.request, cast(User, self.user), self.cleaned_data["old_password"])
        return ""


class PasswordCheckForm(forms.Form):
    """Someone at an unattended browser should not be able to take or destroy the account."""

    password = forms.CharField(
        label="Your password",
        strip=False,
        widget=forms.PasswordInput(attrs={"autocomplete": "current-password"}),
    )

    def __init__(self, user: User, *args: Any, request: HttpRequest | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user, self.request = user, request
        if user.is_guest:
            del self.fields["password"]

    def clean_password(self) -> None:
        _check_password(self.request, self.user, self.cleaned_data["password"])


class EmailForm(PasswordCheckForm):
    email = forms.EmailField(label="Email address", required=False, max_length=254, help_text=EMAIL_HELP)
    field_order = ["email"]


class DeleteForm(PasswordCheckForm):
    def clean(self) -> None:
        others = User.objects.filter(is_superuser=True, is_active=True).exclude(pk=self.user.pk)
        if self.user.is_superuser and not others.exists():
            raise forms.ValidationError("You are this site's only admin. Make someone else an admin first.")
