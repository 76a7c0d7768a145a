"""Accounts are optional: they let a visitor's things follow them to another browser."""

import logging
from typing import Any, cast

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, logout
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_required, user_passes_test
from django.contrib.messages.views import SuccessMessageMixin
from django.db import IntegrityError, transaction
from django.http import (
    HttpRequest,
    HttpResponse,
    HttpResponseBase,
    HttpResponseRedirect,
    StreamingHttpResponse,
)
from django.shortcuts import redirect, render
from django.urls import reverse, reverse_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from inventory.web.limits import count_new
from inventory.web.visitors import sign_in_keeping_forms
from rpgsite.accounts import first_admin, forms
from rpgsite.accounts.belongings import delete_everything
from rpgsite.accounts.download import everything_of, is_large, zip_in_pieces
from rpgsite.accounts.models import User
from rpgsite.accounts.returning import page_to_return_to
from rpgsite.hosting.errors import error_page
from rpgsite.hosting.mail import mail_problem

logger = logging.getLogger(__name__)

ACCOUNT_PAGE = reverse_lazy("accounts:account")


def _has_account(user: Any) -> bool:
    return bool(user.is_authenticated and not user.is_guest)


account_required = user_passes_test(_has_account)


def _posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


@never_cache
def account(request: HttpRequest) -> HttpResponse:
    context = {"has_account": _has_account(request.user), "next": page_to_return_to(request)}
    return render(request, "accounts/account.html", context)


def _register(request: HttpRequest, template: str, next_page: str, *, admin: bool) -> HttpResponse:
    """A guest becomes the account, so everything that they own stays where it is."""
    guest = User.objects.filter(pk=request.user.pk, is_guest=True).first() if request.user.pk else None
    form = forms.SignUpForm(_posted(request), instance=guest)
    if form.is_valid():
        count_new(request, "new guests and accounts", settings.MOST_GUESTS_AN_HOUR)
        user = form.save(commit=False)
        user.is_guest, user.claim = False, None
        user.is_staff = user.is_superuser = admin
        try:
            with transaction.atomic():
                user.save()
                if guest:
                    sign_in_keeping_forms(request, user)
                else:
                    login(request, user, backend="django.contrib.auth.backends.ModelBackend")
        except IntegrityError:
            form.add_error("username", "Someone has just taken that username.")
        else:
            messages.success(request, f"Welcome, {user.username}. Your account is ready.")
            return HttpResponseRedirect(next_page)
    return render(request, template, {"form": form, "next": page_to_return_to(request)})


@never_cache
def sign_up(request: HttpRequest) -> HttpResponse:
    back = page_to_return_to(request)
    if _has_account(request.user):
        return HttpResponseRedirect(back or ACCOUNT_PAGE)
    return _register(request, "accounts/sign_up.html", back or settings.LOGIN_REDIRECT_URL, admin=False)


@never_cache
def create_first_admin(request: HttpRequest, token: str) -> HttpResponse:
    if not first_admin.is_open(token):
        text = "It works for a week, and only until the site has an admin. Each start prints a new one."
        return error_page(request, 404, "That link no longer works", text)
    return _register(request, "accounts/first_admin.html", reverse("admin:index"), admin=True)


class SignIn(auth_views.LoginView):
    template_name = "accounts/sign_in.html"
    form_class = forms.SignInForm

    def get_redirect_url(self) -> str:
        return page_to_return_to(self.request)

    @transaction.atomic
    def form_valid(self, form: Any) -> HttpResponse:
        """One transaction, so a guest cannot lose their session without their things moving over."""
        return super().form_valid(form)


def locked_out(request: HttpRequest, *args: Any) -> HttpResponse:
    text = (
        f"This site allows {settings.AXES_FAILURE_LIMIT} wrong passwords for one username from one address. "
        f"Try again in {settings.AXES_COOLOFF_TIME.seconds // 60} minutes."
    )
    return error_page(request, 429, "Too many sign-in attempts", text)


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    # A guest could never get back in.
    if _has_account(request.user):
        logout(request)
        messages.success(request, "You are signed out.")
    return redirect(ACCOUNT_PAGE)


@account_required
def change_email(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = forms.EmailForm(user, _posted(request), request=request, initial={"email": user.email})
    if form.is_valid():
        user.email = form.cleaned_data["email"]
        user.save(update_fields=["email"])
        messages.success(request, "Your email address is saved.")
        return redirect(ACCOUNT_PAGE)
    return render(request, "accounts/email.html", {"form": form})


class ChangePassword(SuccessMessageMixin, auth_views.PasswordChangeView):  # type: ignore[type-arg]
    template_name = "accounts/new_password.html"
    form_class = forms.NewPasswordForm
    success_url = ACCOUNT_PAGE
    success_message = "Your password is changed."

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"request": self.request}


class AskForReset(SuccessMessageMixin, auth_views.PasswordResetView):  # type: ignore[type-arg]
    template_name = "accounts/reset.html"
    email_template_name = "accounts/reset_email.txt"
    subject_template_name = "accounts/reset_subject.txt"
    success_url = reverse_lazy("accounts:sign-in")
    success_message = "If an account has that address, a link to reset its password is on its way."

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not settings.EMAIL_HOST:
            return render(request, "accounts/reset_by_admin.html")
        return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        count_new(self.request, "password reset emails", settings.MOST_EMAILS_AN_HOUR)
        # Asked whether or not an account has the address, so the answer gives that away to nobody.
        if problem := mail_problem(form.cleaned_data["email"]):
            logger.error("A password reset failed. %s", problem)
            form.add_error(None, "The site could not send email to that address. Ask the site's admin.")
            return self.form_invalid(form)
        return super().form_valid(form)


class ResetPassword(SuccessMessageMixin, auth_views.PasswordResetConfirmView):  # type: ignore[type-arg]
    template_name = "accounts/new_password.html"
    success_url = reverse_lazy("accounts:sign-in")
    success_message = "Your password is changed. Sign in with it."


@never_cache
@login_required
def download(request: HttpRequest) -> HttpResponseBase:
    user = cast(User, request.user)
    # A large one starts to arrive at once. A small one is made first, so that a failure gets its error page.
    response = (
        StreamingHttpResponse(zip_in_pieces(user)) if is_large(user) else HttpResponse(everything_of(user))
    )
    response["Content-Type"] = "application/zip"
    response["Content-Disposition"] = 'attachment; filename="rpgsite.zip"'
    return response


@login_required
def delete_account(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = forms.DeleteForm(user, _posted(request), request=request)
    if form.is_valid():
        delete_everything(user)
        logout(request)
        messages.success(request, "Everything of yours has been deleted.")
        return redirect(ACCOUNT_PAGE)
    return render(request, "accounts/delete.html", {"form": form})
