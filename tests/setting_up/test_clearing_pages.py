"""A game's clearings."""

from django.urls import reverse

from tests.support.games import client_for, lay_table
from tests.support.pages import Visit


def clearings(member):
    return Visit(client_for(member), reverse("game_clearings", args=[member.game_id]))


def test_a_clearing_is_one_pick_from_the_map(new_game):
    member = new_game()
    for _ in range(2):
        clearings(member).fill(place="Ledges:2").press("Add this clearing")
    found = member.game.clearings.get()
    assert (found.name, found.tile, found.terrain) == ("Ledges 2", "Ledges", "mountain")


def test_a_place_is_made_edited_and_removed(new_game):
    member = new_game()
    page = clearings(member).fill(name="Corridor", terrain="cave", approaches=[])
    assert "Allow at least one approach" in page.press("Add this place").text
    page.fill(approaches=["front", "rear"]).press("Add this place")
    found = member.game.clearings.get()
    assert (found.name, found.terrain, found.approaches) == ("Corridor", "cave", ["front", "rear"])
    url = reverse("clearing_edit", args=[found.pk])
    assert (
        "Hall cave; only from the front, rear"
        in Visit(client_for(member), url).fill(name="Hall").press("Save").text
    )
    Visit(client_for(member), url).press("Remove this clearing")
    assert not member.game.clearings.exists()


def test_a_second_place_of_one_name_is_refused(db):
    page = clearings(lay_table().moderator).fill(name="The Ford", terrain="cave")
    page.press("Add this place")
    assert (page.status, page["terrain"]) == (400, ["cave"])
    assert "already has a clearing called The Ford" in page.text
