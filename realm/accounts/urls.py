"""Addresses of the account pages."""

from django.urls import path

from realm.accounts.views import account, recovery, sessions, tokens

urlpatterns = [
    path("sign-up/", sessions.sign_up, name="sign_up"),
    path("sign-in/", sessions.sign_in, name="sign_in"),
    path("sign-out/", sessions.sign_out, name="sign_out"),
    path("me/<slug:token>/", sessions.private_link, name="private_link"),
    path("account/", account.account, name="account"),
    path("account/tokens/", tokens.api_tokens, name="api_tokens"),
    path("account/confirm/<str:token>/", recovery.confirm_email, name="confirm_email"),
    path("account/lost/", recovery.lost_access, name="lost_access"),
    path("account/reset/<int:pk>/<slug:token>/", recovery.reset_password, name="reset_password"),
]
