"""Rounds and combats as text to paste into a forum."""

from combat.reports.forum.flavours import FLAVOURS
from combat.reports.forum.resolved import post
from combat.reports.forum.summary import summary_post
from combat.reports.forum.waiting import Wait, waiting_post

__all__ = ["FLAVOURS", "Wait", "post", "summary_post", "waiting_post"]
