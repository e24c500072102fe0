"""The worker, as real processes."""

import pytest

from tests.support.servers import wait_until

OVERDUE_GAMES = """
from django.utils import timezone
from combat.actions import pace, webhooks
from tests.support.games import lay_table
from realm import database
database.upgrade()
for _ in range(5):
    table = lay_table()
    pace.change(table.moderator, pace="hours")
    table.seal("Dwarf")
    webhooks.connect(table.moderator, {url!r})
Round.objects.update(deadline=timezone.now())
"""


@pytest.mark.postgres
def test_two_workers_resolve_and_announce_each_round_once_and_stop_cleanly(new_site, discord):
    site = new_site(REALM_ALLOW_PRIVATE_WEBHOOKS="1")
    site.python(OVERDUE_GAMES.format(url=discord.url))
    workers = [site.spawn("worker") for _ in range(2)]
    wait_until(lambda: len(discord.posts) >= 5 and all("running" in each.log for each in workers))
    assert [each.stop() for each in workers] == [0, 0]
    assert len({post["content"] for post in discord.posts}) == len(discord.posts) == 5
    assert [len(each.log.splitlines()) for each in workers] == [1, 1]
