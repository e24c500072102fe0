"""What holds for every operation: tokens, errors, pages, limits and retries."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from itertools import count

import pytest
import time_machine
from django.db import connection
from django.test import Client
from django.utils import timezone

from combat.actions import games
from realm.accounts.models import ApiToken, KeptAnswer, User
from realm.games.models import Game
from tests.support.api import Api, api_of
from tests.support.games import lay_table

GAMES, JSON = "/api/v1/games/", "application/json"
LONE = {"figures": [{"name": "Elf", "kind": "character"}]}


@pytest.fixture
def user(db):
    return User.objects.create_guest("Mod")


@pytest.fixture
def api(user):
    return Api(user)


def refusal(response):
    assert response["Content-Type"] == JSON
    [(key, error)] = response.json().items()
    assert (key, list(error)) == ("error", ["code", "message", "faults"])
    return response.status_code, error["code"], error["message"]


@pytest.mark.parametrize(
    ("method", "path", "body", "kind", "status", "code", "words"),
    [
        ("GET", "/api/v1/gaems/", "", JSON, 404, "not_found", "/api/v1/docs/"),
        ("POST", "/api/v1/games", "{}", JSON, 404, "not_found", "slash"),
        ("GET", "/api/v2/games/", "", JSON, 404, "not_found", "no such address"),
        ("GET", f"{GAMES}{10**30}/", "", JSON, 404, "not_found", "no such thing"),
        ("PUT", GAMES, "{}", JSON, 405, "method_not_allowed", "PUT"),
        ("POST", "/api/v1/schema/", "{}", JSON, 405, "method_not_allowed", "POST"),
        ("POST", GAMES, "name=x", "text/plain", 415, "unsupported_media_type", JSON),
        ("POST", GAMES, '{"name": ', JSON, 400, "invalid", "line 1, column 10: not valid JSON"),
        ("POST", GAMES, "[]", JSON, 400, "invalid", "body: expected an object"),
        ("POST", GAMES, '{"nmae": "x"}', JSON, 400, "invalid", 'did you mean "name"?'),
        ("POST", GAMES, '{"name": "a\\u0000"}', JSON, 400, "invalid", "can't be shown"),
        ("POST", GAMES, '{"name": "\\ud800"}', JSON, 400, "invalid", "name: holds a lone"),
        ("GET", f"{GAMES}?limit=0", "", JSON, 400, "invalid", "limit: "),
        ("GET", f"{GAMES}?page=2", "", JSON, 400, "invalid", 'unknown key "page"'),
    ],
)
def test_every_refusal_has_one_shape(api, method, path, body, kind, status, code, words):
    response = api.client.generic(method, path, body, kind, headers={"Accept": "text/html"})
    assert refusal(response)[:2] == (status, code)
    assert words in refusal(response)[2]


def test_a_body_too_large_for_the_site_is_refused_in_that_shape(api):
    response = api.client.post(GAMES, "{}", JSON, CONTENT_LENGTH=str(2**30))
    assert refusal(response)[:2] == (413, "too_large")


def test_a_failure_has_that_shape_and_tells_only_the_log(api, monkeypatch, caplog):
    monkeypatch.setattr(games, "create", lambda *_, **__: 1 / 0)
    response = api.client.post(GAMES, {"name": "x"}, JSON)
    assert refusal(response)[:2] == (500, "server_error")
    assert "ZeroDivisionError" in caplog.text and "Zero" not in response.text


def test_an_engine_fault_keeps_its_place_and_cause(db):
    order = {"orders": {"Amazon": {"targets": ["Trol"]}}}
    error = api_of(lay_table(), "Amazon").send("seal_order", order).json()["error"]
    [fault] = error["faults"]
    assert fault["place"] == "orders.Amazon.targets[0]"
    assert fault["cause"].endswith('did you mean "Troll"?')
    assert error["message"] == "{place}: {cause}".format(**fault)


def test_a_session_cookie_is_not_a_token(user):
    client = Client()
    client.force_login(user)
    response = client.get(GAMES)
    assert refusal(response)[:2] == (401, "unauthenticated")
    assert response["WWW-Authenticate"] == "Bearer"


def test_a_token_ends_when_it_is_revoked_or_the_private_link_is_renewed(user):
    first, second = Api(user), Api(user)
    first("revoke_token")
    assert [each.send("read_me").status_code for each in (first, second)] == [401, 200]
    assert ApiToken.objects.get().used_on == timezone.now().date()
    user.renew_private_link()
    assert second.send("read_me").status_code == 401


def test_following_next_gives_each_row_once(api, user):
    made = [games.create(user, f"Game {n}").game_id for n in range(5)]
    pages = [api("list_games", query={"limit": 2})]
    while pages[-1]["next"]:
        pages.append(api.client.get(pages[-1]["next"]).json())
    assert [game["id"] for page in pages for game in page["results"]] == made[::-1]
    assert [page["count"] for page in pages] == [5, 5, 5]
    assert (pages[0]["previous"], pages[2]["previous"]) == (None, pages[0]["next"])


@pytest.fixture
def each_request_takes(monkeypatch):
    def set_time(seconds):
        monkeypatch.setattr("combat.api._callers.thread_time", count(0, seconds).__next__)

    return set_time


def test_a_users_tokens_share_one_allowance_which_comes_back(user, settings, each_request_takes):
    settings.REALM_API_RATE = 3
    each_request_takes(0)
    assert [Api(user).send("read_me").status_code for _ in range(3)] == [200] * 3
    response = Api(user).send("read_me")
    assert refusal(response)[:2] == (429, "rate_limited")
    assert Api(User.objects.create_guest("Other")).send("read_me").status_code == 200
    with time_machine.travel(timezone.now() + timedelta(seconds=int(response["Retry-After"]))):
        assert Api(user).send("read_me").status_code == 200


@pytest.mark.postgres
@pytest.mark.parametrize(("seconds", "allowed"), [(0.005, 30), (0.26, 3), (3.6, 1)])
def test_heavy_requests_use_it_up_sooner(db, settings, each_request_takes, seconds, allowed):
    settings.REALM_API_RATE = 30
    each_request_takes(seconds)
    statuses = [Api().send("resolve", LONE).status_code for _ in range(allowed + 1)]
    assert statuses == [200] * allowed + [429]


def test_an_operator_can_turn_the_limit_off(db, settings, each_request_takes):
    settings.REALM_API_RATE = 0
    each_request_takes(100)
    assert [Api().send("resolve", LONE).status_code for _ in range(2)] == [200, 200]


def test_a_repeat_gets_the_first_answer_and_does_nothing(api):
    first, again = (api.send("create_game", {"name": "Once"}, key="k") for _ in range(2))
    assert (again.status_code, again.text, Game.objects.count()) == (201, first.text, 1)
    assert [each.get("Idempotent-Replayed") for each in (first, again)] == [None, "true"]


def test_a_deletion_can_be_repeated(api):
    game_id = api("create_game", {"name": "Brief"})["id"]
    statuses = [api.send("delete_game", key=key, game_id=game_id).status_code for key in "aab"]
    assert statuses == [204, 204, 404]


def test_a_key_belongs_to_one_request_of_one_user(api):
    game_id = api("create_game", {"name": "Once"}, key="k")["id"]
    assert refusal(api.send("create_game", {"name": "Twice"}, key="k"))[:2] == (422, "key_reused")
    assert api.send("change_game", {"name": "Once"}, key="k", game_id=game_id).status_code == 422
    other = Api(User.objects.create_guest("Other"))
    assert other("create_game", {"name": "Once"}, key="k")["id"] != game_id


def test_a_refusal_leaves_its_key_free(api):
    assert api.send("create_game", {"name": " "}, key="k").status_code == 400
    assert api.send("create_game", {"name": "Mended"}, key="k").status_code == 201


def test_an_action_whose_answer_cannot_be_kept_is_undone(api, monkeypatch):
    monkeypatch.setattr("combat.api.games.game_reply", lambda *_: 1 / 0)
    response = api.client.post(GAMES, {"name": "x"}, JSON, headers={"Idempotency-Key": "k"})
    assert (response.status_code, Game.objects.count(), KeptAnswer.objects.count()) == (500, 0, 0)


def test_kept_answers_expire(api):
    for key in "ab":
        api("create_game", {"name": "Daily"}, key=key)
    with time_machine.travel(timezone.now() + timedelta(hours=25)):
        api("create_game", {"name": "Daily"}, key="a")
    assert (Game.objects.count(), KeptAnswer.objects.count()) == (3, 1)


@pytest.mark.postgres
def test_simultaneous_twins_act_once(transactional_db):
    user = User.objects.create_guest("Mod")

    def send(api):
        try:
            return api("create_game", {"name": "Once"}, key="k")["id"]
        finally:
            connection.close()

    with ThreadPoolExecutor(3) as pool:
        ids = set(pool.map(send, [Api(user) for _ in range(6)]))
    assert ids == {Game.objects.get().pk}
