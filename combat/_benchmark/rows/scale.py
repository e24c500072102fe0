"""Each page on a site with many games, against the same page on a site with few."""

from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass

from django.urls import reverse

from combat._benchmark import playing
from combat._benchmark.client import Connection, Request, get
from combat._benchmark.copies import copy_game
from combat._benchmark.plan import Figure, Plan
from combat._benchmark.scenes import from_the_box
from combat._benchmark.sites import scratch_site
from combat._benchmark.timing import BARE, growth, seconds_for
from combat.actions import combats
from combat.models import Round
from realm.games.models import Game

_ROUNDS_A_COMBAT = 5
_MOST = 1.3


@dataclass(frozen=True)
class _Stock:
    size: str
    #: For each game to be visited, a request for each page.
    visits: list[dict[str, Request]]


def many_games(plan: Plan) -> Iterator[Figure]:
    with ExitStack() as stack:
        stocks, servers = [], []
        for games in (plan.few_games, plan.many_games):
            site = stack.enter_context(scratch_site(plan.postgres))
            with site.inside() as process:
                stocks.append(process.submit(_stock, games, plan.few_games).result())
            servers.append(stack.enter_context(site.serving()))
        yield Figure("Stored", f"{stocks[1].size}, against {stocks[0].size}")
        connections = [stack.enter_context(server.connect()) for server in servers]
        for page in stocks[0].visits[0]:
            yield _compared(page, connections, stocks)


def _compared(page: str, connections: list[Connection], stocks: list[_Stock]) -> Figure:
    """Each game is visited once, on the two sites by turns."""
    turns = [
        [seconds_for(to, visit[page]) for to, visit in zip(connections, visits, strict=True)]
        for visits in zip(*(stock.visits for stock in stocks), strict=True)
    ]
    return growth(page, turns, None if page == "bare view" else _MOST)


def _stock(games: int, visited: int) -> _Stock:
    _play_a_game()
    copy_game(games - 1)
    ids = list(Game.objects.order_by("pk").values_list("pk", flat=True))
    chosen = Game.objects.filter(pk__in=ids[:: games // visited][:visited])
    size = f"{len(ids):,} games and {Round.objects.count():,} rounds"
    return _Stock(size, [_pages(game) for game in chosen])


def _play_a_game() -> None:
    """Two combats of 3 players and 6 denizens: one over, and one with a round open."""
    figures = from_the_box(3, 1)
    round = _to_the_last(playing.begin("none", figures))
    moderator = playing.moderator_of(round)
    playing.play(round)
    combats.end(moderator, round)
    round = _to_the_last(combats.begin(moderator, round.combat.clearing, {"figures": figures}))
    playing.seal(round, round.characters[-1:])


def _to_the_last(round: Round) -> Round:
    while round.number < _ROUNDS_A_COMBAT:
        round = playing.play_again(round)
    return round


def _pages(game: Game) -> dict[str, Request]:
    ended, running = game.combats.all()
    *_, resolved, now = running.rounds.all()
    seat, token = game.seats.all()[0], ended.shares.get(number=None).token
    player, moderator = (
        playing.session_of(seat.holder),
        playing.session_of(playing.moderator_of(now)),
    )

    def page(session: str, name: str, *args: object, query: str = "") -> Request:
        return get(reverse(name, args=args) + query, session)

    return {
        "bare view": BARE,
        "home": page(player, "home"),
        "account": page(player, "account"),
        "game": page(player, "game", game.pk),
        "character": page(player, "seat", seat.pk),
        "open round": page(player, "round", now.pk),
        "open round's status": page(player, "round_status", now.pk),
        "poll": get(reverse("pulse", args=[running.key, running.stamp]), player, 204),
        "resolved round": page(player, "round", resolved.pk),
        "round's audit": page(player, "round_audit", resolved.pk),
        "ended combat": page(player, "combat", ended.pk),
        "history": page(player, "game_history", game.pk),
        "combat's history": page(player, "game_history", game.pk, query=f"?combat={ended.pk}"),
        "moderator's home": page(moderator, "home"),
        "moderator's game": page(moderator, "game", game.pk),
        "settings": page(moderator, "game_settings", game.pk),
        "pace": page(moderator, "game_pace", game.pk),
        "clearings": page(moderator, "game_clearings", game.pk),
        "new combat": page(moderator, "combat_new", game.pk),
        "scene editor": page(moderator, "round_scene", now.pk),
        "corrections": page(moderator, "round_correct", resolved.pk),
        "shared combat": page("", "shared", token),
        "shared round": page("", "shared_round", token, 1),
        "shared record": page("", "shared_record", token),
        "shared picture": page("", "shared_picture", token, 1, 1),
    }
