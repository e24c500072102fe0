"""Signing up, in and out."""

from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.test import Client
from django.utils import timezone

from realm.accounts.forms import SignUpForm
from realm.accounts.models import User

PASSWORD = "seven league boots"
NEWCOMER = {"name": "  The   Scribe ", "username": "Scribe", "password": PASSWORD}


def sign_in(client, username="warden", password=PASSWORD, **headers):
    return client.post("/sign-in/", {"username": username, "password": password}, **headers)


def test_signing_up_signs_in_and_goes_on(client, db):
    assert client.post("/sign-up/?next=/rules/", NEWCOMER).url == "/rules/"
    user = get_user(client)
    assert (user.name, user.username, user.is_guest) == ("The Scribe", "scribe", False)
    assert client.session.get_expiry_age() > 365 * 24 * 3600


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"username": " ＷARDEN"}, "Someone has that sign-in name"),
        ({"username": "ß" * 31}, "at most 60 characters"),
        ({"password": "password"}, "too common"),
        ({"password": "x7!"}, "too short"),
        ({"name": " "}, "required"),
        ({"name": "a\x1b[2Jb"}, "control characters"),
    ],
)
def test_a_refused_sign_up_says_why(client, moderator, change, cause):
    assert cause in client.post("/sign-up/", NEWCOMER | change).text
    assert User.objects.count() == 1


@pytest.mark.postgres
def test_a_name_taken_at_the_last_moment_is_a_form_error(rf, db):
    form = SignUpForm(rf.post("/"), NEWCOMER)
    assert form.is_valid()
    User.objects.create_user("scribe")
    assert not form.save()
    assert "Someone has" in form.errors["username"][0]


def test_sign_up_can_be_closed_without_shutting_guests_out(client, guest, settings):
    settings.REALM_ALLOW_SIGN_UP = False
    assert client.post("/sign-up/", NEWCOMER).status_code == 403
    assert "/sign-up/" not in client.get("/sign-in/").text
    client.get(guest.private_path())
    assert get_user(client) == guest


def test_signing_in_needs_the_password_but_not_the_letter_case(client, moderator):
    assert "do not match" in sign_in(client, password="wrong").text
    assert get_user(client).is_anonymous
    sign_in(client, "Warden ")
    assert get_user(client) == moderator


def test_guessing_is_stopped_for_a_while_but_only_for_the_guesser(client, moderator, time_machine):
    assert {sign_in(client, password="wrong").status_code for _ in range(10)} == {200}
    refused = sign_in(client)
    assert refused.status_code == 429
    assert "Try again in 15 minutes" in refused.text
    assert sign_in(client, HTTP_X_FORWARDED_FOR="192.0.2.9").status_code == 429
    assert sign_in(Client(), REMOTE_ADDR="192.0.2.9").status_code == 302
    time_machine.move_to(timezone.now() + timedelta(minutes=16))
    assert sign_in(client).status_code == 302


def test_a_guest_is_shown_their_link_before_signing_out(client, guest):
    client.force_login(guest)
    assert guest.private_path() in client.get("/sign-out/").text
    assert get_user(client) == guest
    client.post("/sign-out/")
    assert get_user(client).is_anonymous


@pytest.mark.parametrize(
    ("asked", "given"),
    [
        ("/games/1/?a=b", "/games/1/?a=b"),
        ("https://example.org/", "/"),
        ("//example.org/", "/"),
        ("/\\example.org/", "/"),
        ("/\t/example.org/", "/"),
        ("javascript:alert(1)", "/"),
        ("sign_out", "/"),
    ],
)
def test_a_private_link_signs_in_and_goes_on_within_the_site(client, guest, asked, given):
    assert client.get(guest.private_path(), {"next": asked}).url == given
    assert get_user(client) == guest


def test_a_private_link_asks_before_replacing_someone_else(client, guest, moderator):
    client.force_login(moderator)
    assert "Continue as Elf?" in client.get(guest.private_path()).text
    assert get_user(client) == moderator
    assert client.post(guest.private_path() + "?next=/rules/").url == "/rules/"
    assert get_user(client) == guest
