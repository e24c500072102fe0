"""Getting back in, by email or through the operator."""

from datetime import timedelta

import pytest
from django.contrib.auth import authenticate, get_user
from django.core.management import CommandError, call_command
from django.utils import timezone

from realm.accounts.models import User

NEW = {"username": "warden", "password": "cloak of mist"}


@pytest.fixture
def operator_link(capsys):
    def run(*arguments):
        call_command("reset_password", *arguments)
        return capsys.readouterr().out.strip()

    return run


def test_an_emailed_link_works_once_and_ignores_a_forged_host(client, moderator, mailed_links):
    User.objects.update(email="warden@example.org", email_confirmed=True)
    client.post("/account/lost/", {"email": "Warden@example.org"}, HTTP_HOST="forged.example")
    [link] = mailed_links()
    assert link.startswith("http://127.0.0.1:")
    assert client.get(link).status_code == 200
    client.post(link, NEW)
    assert authenticate(**NEW) == get_user(client) == moderator
    assert client.get(link).status_code == 404


def test_an_unconfirmed_address_gets_nothing_and_the_same_answer(client, moderator, mailed_links):
    User.objects.update(email="warden@example.org")
    assert "is on its way" in client.post("/account/lost/", {"email": "warden@example.org"}).text
    assert mailed_links() == []


def test_the_operator_lets_a_guest_back_in(client, guest, operator_link):
    client.post(operator_link("elf"), NEW)
    assert authenticate(**NEW) == guest


def test_a_link_lasts_a_day(client, moderator, operator_link, time_machine):
    link = operator_link("Warden")
    time_machine.move_to(timezone.now() + timedelta(hours=25))
    assert client.post(link, NEW).status_code == 404


def test_the_operator_makes_an_account_on_a_closed_site(client, db, settings, operator_link):
    settings.REALM_ALLOW_SIGN_UP = False
    client.post(operator_link("--create", "Warden"), NEW)
    assert authenticate(**NEW).name == "Warden"
    with pytest.raises(CommandError, match="already"):
        operator_link("--create", "warden")


def test_the_operator_must_say_which_of_two_namesakes(guest, operator_link):
    other = User.objects.create_guest("Elf")
    with pytest.raises(CommandError, match=f"'#{other.pk}'"):
        operator_link("Elf")
    with pytest.raises(CommandError, match="Nobody"):
        operator_link("Dwarf")
    assert f"/reset/{other.pk}/" in operator_link(f"#{other.pk}")
