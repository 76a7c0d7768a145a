from django.urls import path

from rpgsite.accounts import views

app_name = "accounts"
urlpatterns = [
    path("", views.account, name="account"),
    path("sign-up/", views.sign_up, name="sign-up"),
    path("sign-in/", views.SignIn.as_view(), name="sign-in"),
    path("sign-out/", views.sign_out, name="sign-out"),
    path("email/", views.change_email, name="email"),
    path("password/", views.account_required(views.ChangePassword.as_view()), name="password"),
    path("reset/", views.AskForReset.as_view(), name="reset"),
    path("reset/<uidb64>/<token>/", views.ResetPassword.as_view(), name="reset-confirm"),
    path("download/", views.download, name="download"),
    path("delete/", views.delete_account, name="delete"),
    path("first-admin/<token>/", views.create_first_admin, name="first-admin"),
]
