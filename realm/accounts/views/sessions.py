"""Signing up, in and out, by password or by private link."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, logout
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse

from realm.accounts.forms import SignInForm, SignUpForm
from realm.accounts.models import User
from realm.accounts.views.pages import dead_link, form_page, onward, page, posted


@form_page
def sign_up(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return onward(request)
    if not settings.REALM_ALLOW_SIGN_UP:
        raise PermissionDenied("This site is closed to sign-ups. Ask a moderator to invite you.")
    form = SignUpForm(request, posted(request))
    if not form.save():
        return page(request, "sign_up", form)
    login(request, form.user)
    return onward(request)


@form_page
def sign_in(request: HttpRequest) -> HttpResponse:
    form = SignInForm(request, posted(request))
    if not form.is_valid():
        return page(request, "sign_in", form)
    login(request, form.user)
    return onward(request)


@form_page
def sign_out(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return onward(request)
    if request.method != "POST":
        return page(request, "sign_out")
    logout(request)
    messages.success(request, "You are signed out.")
    return onward(request)


@form_page
def private_link(request: HttpRequest, token: str) -> HttpResponse:
    owner = User.objects.filter(private_token=token).first()
    if owner is None:
        return dead_link(request, "private")
    if request.user != owner:
        if request.user.is_authenticated and request.method != "POST":
            return page(request, "switch", owner=owner)
        login(request, owner)
    return onward(request)
