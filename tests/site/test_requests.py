"""What happens around every request: headers, compression, proxies and logs."""

import gzip
import logging
from ipaddress import ip_network

import brotli
import pytest
from django.http import HttpResponse
from django.urls import path

from realm import links
from realm.accounts.models import User, new_token
from realm.logs import DiscreetFormatter


def _fail(request, token):
    raise RuntimeError(f"Nothing at {request.get_full_path()}")


def _packed(request):
    headers = {"Content-Encoding": "br", "Cache-Control": "no-cache"}
    return HttpResponse(b"x" * 999, headers=headers)


urlpatterns = [
    path("bare/", lambda request: HttpResponse(request.META["REMOTE_ADDR"])),
    path("long/", lambda request: HttpResponse("Rogue " * 200)),
    path("packed/", _packed),
    path("fail/<token>/", _fail),
]
pytestmark = pytest.mark.urls(__name__)


def test_pages_are_private_and_strict_unless_the_view_says_otherwise(client):
    headers = client.get("/bare/").headers
    assert headers["Cache-Control"] == "private, no-store"
    assert headers["Referrer-Policy"] == "same-origin"
    assert headers["X-Content-Type-Options"] == "nosniff"
    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert client.get("/packed/")["Cache-Control"] == "no-cache"


def test_a_view_that_asks_for_nobody_costs_no_query(client, db, django_assert_num_queries):
    client.force_login(User.objects.create_guest("Elf"))
    with django_assert_num_queries(0):
        assert "Vary" not in client.get("/bare/").headers


def test_pages_are_compressed_once(client):
    accept = {"Accept-Encoding": "gzip, br"}
    assert gzip.decompress(client.get("/long/", headers=accept).content) == b"Rogue " * 200
    assert client.get("/packed/", headers=accept).content == b"x" * 999


@pytest.mark.parametrize(("name", "unpack"), [("gzip", gzip.decompress), ("br", brotli.decompress)])
def test_static_files_are_compressed_and_revalidated(client, db, name, unpack):
    url = "/static/css/base.css"
    packed = client.get(url, headers={"Accept-Encoding": name})
    assert unpack(packed.content) == b"".join(client.get(url).streaming_content)
    again = client.get(url, headers={"Accept-Encoding": name, "If-None-Match": packed["ETag"]})
    assert again.status_code == 304


def test_a_huge_upload_is_refused_unread(client):
    assert client.post("/bare/", CONTENT_LENGTH=str(2**30)).status_code == 413


@pytest.mark.parametrize(
    ("peer", "forwarded", "visitor"),
    [
        ("10.0.0.1", "192.0.2.7", "192.0.2.7"),
        ("10.0.0.1", "forged, 192.0.2.7, 10.0.0.2", "192.0.2.7"),
        ("::ffff:10.0.0.1", "192.0.2.7", "192.0.2.7"),
        ("10.0.0.1", "", "10.0.0.1"),
        ("192.0.2.7", "10.0.0.9", "192.0.2.7"),
    ],
)
def test_only_a_trusted_proxy_names_the_visitor(client, settings, peer, forwarded, visitor):
    settings.REALM_TRUSTED_PROXIES = [ip_network("10.0.0.0/24")]
    assert client.get("/bare/", REMOTE_ADDR=peer, HTTP_X_FORWARDED_FOR=forwarded).text == visitor


@pytest.mark.parametrize(
    "token", [new_token(), "alltoolikeanordinaryname"], ids=["random", "plain"]
)
def test_a_traceback_keeps_its_use_but_not_the_token(client, caplog, token):
    caplog.handler.setFormatter(DiscreetFormatter())
    client.raise_request_exception = False
    client.get(f"/fail/{token}/?next=%2Fme%2F{token}%2F")
    assert token not in caplog.text
    assert "RuntimeError: Nothing at /fail/[hidden]/" in caplog.text
    assert "tests/site/test_requests.py" in caplog.text


def test_a_token_is_hidden_outside_a_request_too():
    line = "ImproperlyConfigured in 0001_initial_tables: %s"
    record = logging.makeLogRecord({"msg": line, "args": ("k3Jx-9Qw_Zr7Lm2Vb8Nc4Td6Yh1Gf5Sa",)})
    assert DiscreetFormatter().format(record).endswith(line % "[hidden]")


def test_a_real_server_logs_its_refusals_without_their_tokens(new_site):
    server, token = new_site(REALM_BASE_URL="http://127.0.0.1").start("--no-worker"), new_token()
    paths = ("me", "unsubscribe", "account/confirm", "account/reset/1", "no/such/page")
    for each in paths:
        server.get(f"/{each}/{token}/")
    server.get(f"/me/{token}/", headers={"Host": "elsewhere.example"})
    server.post(f"/me/{token}/", headers={"Authorization": f"Bearer {token}"})
    server.stop()
    for logged in ("Not Found: /me/[hidden]/", "django.security.csrf", "DisallowedHost"):
        assert logged in server.log
    assert token not in server.log


def test_links_prefer_the_base_url_to_the_request(settings, rf):
    assert links.absolute("/a/", rf.get("/")) == "http://testserver/a/"
    settings.REALM_BASE_URL = "https://referee.example"
    assert links.absolute("/a/", rf.get("/")) == "https://referee.example/a/"


def test_loopback_links_are_told_from_those_that_friends_can_open():
    local = ["localhost:8000", "a.localhost", "127.0.0.2", "[::1]:80", "0.0.0.0"]
    hosts = [*local, "192.168.1.4:8000", "localhost.example.org", "[2001:db8::1]"]
    assert [host for host in hosts if links.is_loopback(f"http://{host}/x")] == local
