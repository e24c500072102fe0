"""The three busiest addresses, at a table of 6 players and 30 denizens."""

import gzip
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from statistics import median

import brotli
from django.urls import reverse

from combat._benchmark import playing
from combat._benchmark.client import BenchmarkError, Reply, get, post
from combat._benchmark.plan import Figure, Plan
from combat._benchmark.scenes import from_the_box
from combat._benchmark.sites import Server, scratch_site
from combat._benchmark.timing import BARE, rates, seconds_for

_LINKED = re.compile(r"""(?:href=|src=|url\()["']?(/static/[^"')]+)""")


@dataclass(frozen=True)
class _Table:
    """A second round, for which two players have sealed."""

    page: str
    pulse: str
    #: The first round's link, and where to revoke it.
    link: str
    revoke: str
    moderator: str
    #: The sessions of those who have yet to seal.
    players: list[str]


def _lay_table(blows: str, groups: int = 5, shift: int = 0) -> _Table:
    """Tables whose figures are shifted differently have different scenes."""
    figures = from_the_box(6, groups)
    figures = figures[:6] + figures[6 + shift :] + figures[6 : 6 + shift]
    round = playing.play_again(playing.begin(blows, figures, look_first=True))
    playing.seal(round, round.characters[-2:])
    combat, awaited = round.combat, round.game.seats.filter(name__in=round.characters[:-2])
    return _Table(
        page=round.get_absolute_url(),
        pulse=reverse("pulse", args=[combat.key, combat.stamp]),
        link=combat.shares.get(number=1).get_absolute_url(),
        revoke=reverse("combat_revoke", args=[combat.pk]),
        moderator=playing.session_of(playing.moderator_of(round)),
        players=[playing.session_of(seat.holder) for seat in awaited],
    )


def shared_result(plan: Plan) -> Iterator[Figure]:
    with scratch_site(plan.postgres) as site:
        with site.inside() as process:
            table = process.submit(_lay_table, "realm").result()
        with site.serving() as server:
            tag = server.ask(get(table.link)).header("ETag")
            loads = {
                "A shared result, sent whole": [get(table.link)],
                "A shared result, 304 by ETag": [get(table.link, status=304, If_None_Match=tag)],
            }
            for what, rate in rates(server, loads, plan).items():
                yield rate.figure(what, least=0.4)
            yield _revoking(server, table, tag)


def _revoking(server: Server, table: _Table, tag: str) -> Figure:
    what, target = "The next requests after revoking it", "404"
    server.ask(post(table.revoke, table.moderator, {"number": 1}))
    try:
        server.ask(get(table.link, status=404))
        server.ask(get(table.link, status=404, If_None_Match=tag))
    except BenchmarkError as error:
        return Figure(what, str(error), target, is_met=False)
    return Figure(what, "404, with the ETag and without", target)


def poll(plan: Plan) -> Iterator[Figure]:
    with scratch_site(plan.postgres) as site:
        with site.inside() as process:
            table = process.submit(_lay_table, "realm").result()
            queries = process.submit(playing.queries_for, table.pulse, table.players[0]).result()
        with site.serving() as server:
            polls = [get(table.pulse, each, 204, HX_Request="true") for each in table.players]
            if server.ask(polls[0]).header("HX-Trigger"):
                raise BenchmarkError("The poll found something new.")
            for what, rate in rates(server, {"A poll that finds nothing new": polls}, plan).items():
                yield rate.figure(what, least=0.5)
    yield Figure("Its queries, signed in", str(queries), "1", queries == 1)


def round_page(plan: Plan) -> Iterator[Figure]:
    with scratch_site(plan.postgres) as site, site.inside() as process, site.serving() as server:
        for blows in ("none", "realm"):
            table, *unseen = process.map(partial(_lay_table, blows, 5), range(1 + plan.turns))
            visits = [get(table.page, session) for session in table.players]
            what = f"The round page, blows `{blows}`"
            yield rates(server, {what: visits}, plan)[what].figure(what, least=0.03)
            yield _first_views(server, unseen)
            few, many = process.map(partial(_queries, blows), (5, 50))
            measured = f"{few} with 30 denizens, {many} with 300"
            yield Figure(
                "Its queries at a first view", measured, "at most 10", max(few, many) <= 10
            )
            yield _weight(server, server.ask(visits[0]))


def _queries(blows: str, groups: int) -> int:
    table = _lay_table(blows, groups)
    return playing.queries_for(table.page, table.players[0])


def _first_views(server: Server, tables: list[_Table]) -> Figure:
    """Before the server has kept anything of a player's form."""
    visits = [get(table.page, session) for table in tables for session in table.players]
    with server.connect() as connection:
        turns = [[seconds_for(connection, each) for each in (v, v, BARE)] for v in visits]
    first, repeat, bare = (1000 * median(times) for times in zip(*turns, strict=True))
    measured = f"{first:.1f} ms; a repeat {repeat:.1f} ms, bare {bare:.2f} ms"
    return Figure("A player's first view, alone", measured)


def _weight(server: Server, page: Reply) -> Figure:
    """The page with all that it links to under /static/, headers included."""
    if 'value="seal"' not in _text(page):
        raise BenchmarkError("The round page has no order form.")
    replies, fetched = [page], set[str]()
    for reply in replies:
        for path in set(_LINKED.findall(_text(reply))) - fetched:
            fetched.add(path)
            replies.append(server.ask(get(path)))
    size = sum(len(reply.head) + len(reply.body) for reply in replies) / 1000
    measured = f"{size:.1f} kB in {len(replies)} files"
    return Figure("Its weight on a first visit", measured, "under 100 kB", size < 100)


def _text(reply: Reply) -> str:
    unpack = {"br": brotli.decompress, "gzip": gzip.decompress}.get(
        reply.header("Content-Encoding")
    )
    return str((unpack(reply.body) if unpack else reply.body).decode(errors="replace"))
