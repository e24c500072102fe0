"""Many requests at one instant, and two servers on one database."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle
from threading import Barrier

import pytest


def at_once(servers, acts):
    """The status of each act, with the acts dealt out among the servers."""
    barrier = Barrier(len(acts))

    def do(act, server):
        barrier.wait()
        return act(server).status_code

    with ThreadPoolExecutor(len(acts)) as threads:
        return list(threads.map(do, acts, cycle(servers)))


@pytest.mark.postgres
def test_fifty_seals_and_submissions_at_once_give_one_result(site, lay_games):
    servers = [site.start("--workers", 2, "--no-worker", wait=False) for _ in range(2)]
    [game] = lay_games(players=50)
    first, second = (server.wait() for server in servers)

    for number, seals in enumerate((50, 40, 0), start=1):
        round = game.open_round(first)
        acts = [partial(game.seal, round=round, player=player) for player in range(seals)]
        acts += [partial(game.submit, round=round)] * (50 - seals)
        statuses = at_once(servers, acts)

        assert set(statuses[:seals]) <= ({302} if seals == 50 else {302, 409})
        assert set(statuses[seals:]) <= {302}
        assert len(game.results(second)) == number
        assert game.played(first) == set(game.acknowledged)
    assert "Traceback" not in first.log + second.log


def test_two_servers_with_nothing_shared_but_postgres_play_one_game(
    postgres, site, new_site, lay_games
):
    site.env["REALM_SECRET_KEY"] = "one key for both machines " * 2
    elsewhere = new_site(**{key: site.env[key] for key in ("DATABASE_URL", "REALM_SECRET_KEY")})
    servers = [each.start("--no-worker", wait=False) for each in (site, elsewhere)]
    [game] = lay_games(players=2)
    here, there = (server.wait() for server in servers)

    for number in (1, 2, 3):
        round, before = game.open_round(here), here.get(game.link)
        assert game.seal(here, round, 0).status_code == 302
        assert game.seal(there, round, 1).status_code == 302
        after = here.get(game.link, headers={"If-None-Match": before.headers["ETag"]})

        assert after.status_code == 200
        assert after.headers["ETag"] == there.get(game.link).headers["ETag"]
        assert len(game.results(here)) == number
        assert game.results(here) == game.results(there)
        here, there = there, here
    assert game.played(here) == set(game.acknowledged)
