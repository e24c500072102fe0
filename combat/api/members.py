"""The people in a game, and which of them moderate."""

from rest_framework.request import Request

from combat.actions import members
from combat.api._routes import Routes
from combat.api._shapes import Page, Paging, Reply, page
from combat.queries import access
from realm.accounts.people import signed_in

routes = Routes("Members")


class MemberReply(Reply):
    id: int
    key: str
    name: str
    is_moderator: bool
    is_active: bool


@routes("GET", "games/<int:game_id>/members/")
def list_members(request: Request, game_id: int, query: Paging) -> Page[MemberReply]:
    """Everyone who is or was in a game. The log names them by `key`."""
    people = access.game(signed_in(request), game_id).game.members.select_related("user")
    return page(request, query, people, MemberReply.model_validate)


@routes("POST", "members/<int:member_id>/appoint/")
def appoint_moderator(request: Request, member_id: int) -> MemberReply:
    """Moderators: make a member a moderator."""
    member, other = access.member(signed_in(request), member_id, moderator=True)
    members.appoint(member, other)
    return MemberReply.model_validate(other)


@routes("POST", "members/<int:member_id>/dismiss/")
def dismiss_moderator(request: Request, member_id: int) -> MemberReply:
    """Moderators: make a moderator an ordinary player. Unused invitations get new codes."""
    member, other = access.member(signed_in(request), member_id, moderator=True)
    members.dismiss(member, other)
    return MemberReply.model_validate(other)
