"""An empty game to set up."""

import pytest

from combat.actions import games
from realm.accounts.models import User


@pytest.fixture
def new_game(db):
    """Makes an empty game, and returns its moderator."""

    def create(preset="none"):
        user = User.objects.create_user(f"host{User.objects.count()}", name="Host")
        return games.create(user, "The Long Road", preset)

    return create
