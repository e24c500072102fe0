"""A game's deadlines, and its webhook."""

from datetime import datetime
from typing import Annotated

from django.shortcuts import get_object_or_404
from pydantic import Field
from rest_framework.request import Request

from combat.actions import pace, webhooks
from combat.api._routes import Routes
from combat.api._shapes import Body, Name, Reply, one_of
from combat.api.games import GameReply, game_reply
from combat.api.refereeing import AtWait
from combat.api.rounds import RoundReply, round_reply
from combat.queries import access
from realm.accounts.people import signed_in
from realm.games.models import Game, Member
from realm.outbox.models import Webhook

routes = Routes("Pace")

_Hours = Annotated[int, Field(ge=1, le=pace.MOST_HOURS)]


class PaceChange(Body):
    pace: Annotated[str, Field(json_schema_extra=one_of(Game.Pace.values))] | None = None
    pace_hours: _Hours | None = None
    pace_hour: Annotated[int, Field(ge=0, le=23)] | None = None
    time_zone: Name | None = None


class Extension(AtWait):
    hours: _Hours


class NudgeReply(Reply):
    unreached: list[str] = Field(description="The characters whom no email or ping reaches.")


class WebhookAddress(Body):
    url: str


class WebhookReply(Reply):
    host: str = Field(description="The rest of the URL is never shown.")
    switched_off: bool
    delivered_at: datetime | None
    failed_at: datetime | None
    failure: str


def _moderator(request: Request, game_id: int) -> Member:
    return access.game(signed_in(request), game_id, moderator=True)


@routes("PATCH", "games/<int:game_id>/pace/")
def change_pace(request: Request, game_id: int, body: PaceChange) -> GameReply:
    """Moderators: change a game's pace. Waits that are under way begin afresh."""
    member = _moderator(request, game_id)
    pace.change(member, **body.given())
    return game_reply(request, member)


@routes("POST", "games/<int:game_id>/pause/")
def pause_game(request: Request, game_id: int) -> GameReply:
    """Moderators: stop the clock in every combat."""
    member = _moderator(request, game_id)
    pace.pause(member)
    return game_reply(request, member)


@routes("POST", "games/<int:game_id>/resume/")
def resume_game(request: Request, game_id: int) -> GameReply:
    """Moderators: start the clock again."""
    member = _moderator(request, game_id)
    pace.resume(member)
    return game_reply(request, member)


@routes("POST", "rounds/<int:round_id>/extend/")
def extend_deadline(request: Request, round_id: int, body: Extension) -> RoundReply:
    """Moderators: move a deadline later."""
    member, round = access.round(signed_in(request), round_id, moderator=True)
    pace.extend(member, round, body.wait, body.hours)
    return round_reply(request, member, round)


@routes("POST", "rounds/<int:round_id>/nudge/")
def nudge_players(request: Request, round_id: int, body: AtWait) -> NudgeReply:
    """Moderators: remind those who are awaited, at most once an hour."""
    member, round = access.round(signed_in(request), round_id, moderator=True)
    return NudgeReply(unreached=pace.nudge(member, round, body.wait))


@routes("GET", "games/<int:game_id>/webhook/")
def read_webhook(request: Request, game_id: int) -> WebhookReply:
    """Moderators: how a game's Discord webhook is faring."""
    webhook = get_object_or_404(Webhook, game=_moderator(request, game_id).game)
    return WebhookReply(
        host=str(webhook),
        switched_off=webhook.switched_off,
        delivered_at=webhook.delivered_at,
        failed_at=webhook.failed_at,
        failure=webhook.failure,
    )


@routes("PUT", "games/<int:game_id>/webhook/")
def connect_webhook(request: Request, game_id: int, body: WebhookAddress) -> WebhookReply:
    """Moderators: post a game's notices to a Discord webhook."""
    webhooks.connect(_moderator(request, game_id), body.url)
    return read_webhook(request, game_id)


@routes("DELETE", "games/<int:game_id>/webhook/")
def disconnect_webhook(request: Request, game_id: int) -> None:
    """Moderators: remove a game's webhook."""
    webhooks.disconnect(_moderator(request, game_id))


@routes("POST", "games/<int:game_id>/webhook/test/")
def try_webhook(request: Request, game_id: int) -> None:
    """Moderators: queue a test message."""
    webhooks.send_test(_moderator(request, game_id))
