"""Addresses of the account pages."""

from django.http import HttpResponse
from django.urls import path

urlpatterns = [
    path("sign-in/", HttpResponse, name="sign_in"),
    path("sign-up/", HttpResponse, name="sign_up"),
    path("sign-out/", HttpResponse, name="sign_out"),
    path("account/", HttpResponse, name="account"),
    path("me/<slug:token>/", HttpResponse, name="private_link"),
]
