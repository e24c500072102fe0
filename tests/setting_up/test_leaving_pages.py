"""Leaving a game, deleting one, and deleting an account."""

import pytest
from django.urls import reverse

from realm.accounts.models import User
from realm.games.models import Game
from tests.support.games import client_for, lay_table
from tests.support.pages import Visit

pytestmark = pytest.mark.django_db


def test_a_player_leaves_and_their_character_stays():
    table = lay_table()
    table.seal("Amazon")
    page = Visit(table.client("Amazon"), reverse("game_leave", args=[table.game.pk]))
    assert "You have left" in page.press("Leave the game").text
    assert table.player("Amazon") is None
    assert not table.round.orders.exists()


def test_the_only_moderator_cannot_leave():
    table = lay_table()
    url = reverse("game_leave", args=[table.game.pk])
    assert "You are its only moderator" in Visit(table.client(), url).text
    assert table.client().post(url).status_code == 400


def test_deleting_a_game_needs_the_tick():
    table = lay_table()
    table.play()
    page = Visit(table.client(), reverse("game_delete", args=[table.game.pk]))
    assert page.press("Delete the game").status == 400
    assert Game.objects.exists()
    assert "is deleted" in page.fill(sure="on").press("Delete the game").text
    assert not Game.objects.exists()


def test_a_player_deletes_their_account_and_the_game_goes_on():
    table = lay_table()
    client = table.client("Amazon")
    page = Visit(client, reverse("delete_account"))
    assert "Your place in The Long Road" in page.text
    assert "Your account is deleted" in page.fill(sure="on").press("Delete my account").text
    assert not User.objects.filter(name="Player of Amazon").exists()
    assert table.player("Amazon") is None
    assert client.get(reverse("account")).status_code == 302


def test_a_game_with_nobody_else_goes_with_the_account(new_game):
    page = Visit(client_for(new_game()), reverse("delete_account"))
    assert "All of The Long Road" in page.text
    page.fill(sure="on").press("Delete my account")
    assert not Game.objects.exists()


def test_the_only_moderator_is_told_to_appoint_another_first():
    table = lay_table()
    assert (
        "only moderator of The Long Road" in Visit(table.client(), reverse("delete_account")).text
    )
    assert table.client().post(reverse("delete_account"), {"sure": "on"}).status_code == 400
    assert User.objects.filter(name="Mod").exists()
