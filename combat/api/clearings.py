"""The places in which a game's combats are fought."""

from pydantic import Field
from rest_framework.request import Request

from combat.actions import clearings
from combat.api._routes import Routes
from combat.api._shapes import Body, Name, Number, Page, Paging, Reply, one_of, page
from combat.queries import access
from combat.rules.round_file import Approach
from realm.accounts.people import signed_in
from realm.games.models import Clearing

routes = Routes("Clearings")


class ClearingReply(Reply):
    id: int
    name: str
    tile: str
    terrain: str
    approaches: list[str] = Field(description="Empty for all four.")


class ClearingValues(Body):
    name: Name
    terrain: str = Field("woods", json_schema_extra=one_of(Clearing.Terrain.values))
    approaches: list[Approach] = Field([], description="Empty for all four.")


class PlaceOnMap(Body):
    tile: Name
    number: Number


@routes("GET", "games/<int:game_id>/clearings/")
def list_clearings(request: Request, game_id: int, query: Paging) -> Page[ClearingReply]:
    """Moderators: a game's clearings."""
    game = access.game(signed_in(request), game_id, moderator=True).game
    return page(request, query, game.clearings.all(), ClearingReply.model_validate)


@routes("POST", "games/<int:game_id>/clearings/", creates=True)
def add_clearing(request: Request, game_id: int, body: ClearingValues) -> ClearingReply:
    """Moderators: add a clearing."""
    member = access.game(signed_in(request), game_id, moderator=True)
    return ClearingReply.model_validate(clearings.add(member, **body.given()))


@routes("POST", "games/<int:game_id>/clearings/from-map/")
def add_clearing_from_map(request: Request, game_id: int, body: PlaceOnMap) -> ClearingReply:
    """Moderators: one of the catalogue's clearings, added to the game if it is new."""
    member = access.game(signed_in(request), game_id, moderator=True)
    return ClearingReply.model_validate(clearings.on_tile(member, body.tile, body.number))


@routes("PUT", "clearings/<int:clearing_id>/")
def edit_clearing(request: Request, clearing_id: int, body: ClearingValues) -> ClearingReply:
    """Moderators: change a clearing, for the combats still to be opened in it."""
    member, clearing = access.clearing(signed_in(request), clearing_id, moderator=True)
    clearings.edit(member, clearing, **body.given())
    return ClearingReply.model_validate(clearing)


@routes("DELETE", "clearings/<int:clearing_id>/")
def remove_clearing(request: Request, clearing_id: int) -> None:
    """Moderators: remove a clearing that has seen no combat."""
    clearings.remove(*access.clearing(signed_in(request), clearing_id, moderator=True))
