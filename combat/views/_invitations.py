"""The invitation links that a moderator may hand out."""

from typing import NamedTuple

from django.http import HttpRequest

from realm.games.models import Member
from realm.links import absolute, is_loopback


class Link(NamedTuple):
    url: str
    is_loopback: bool


def invitation_links(request: HttpRequest, member: Member) -> dict[int | None, Link]:
    """The unused links by seat id, with None for the one to moderate. A player gets none."""
    unused = member.game.invitations.filter(used_by=None) if member.is_moderator else ()
    urls = {each.seat_id: absolute(each.get_absolute_url(), request) for each in unused}
    return {seat_id: Link(url, is_loopback(url)) for seat_id, url in urls.items()}
