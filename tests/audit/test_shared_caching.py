"""A shared page is cheap to serve, and never stale."""

import gzip

import pytest

from combat.actions import combats, shares
from combat.queries import stamps
from combat.views import _public
from realm.shelf import Shelf
from tests.support.records import fought

pytestmark = pytest.mark.django_db


@pytest.fixture
def table(db):
    return fought()


@pytest.fixture
def url(table):
    return table.combat.shares.get(number=1).get_absolute_url()


@pytest.mark.postgres
def test_a_stamp_is_found_by_link_or_by_key(table):
    combat = table.combat
    combat.refresh_from_db()
    assert (
        stamps.of_combat(combat.key) == stamps.of_share(combat.shares.last().token) == combat.stamp
    )
    assert stamps.of_share("unknown") is stamps.of_combat("unknown") is None


@pytest.mark.parametrize("path", ["", "record.json", "round-1-1.png"])
def test_a_repeat_costs_one_query_even_for_a_member(table, url, path, django_assert_num_queries):
    client = table.client("Amazon")
    first = client.get(url + path)
    assert (first["Cache-Control"], first["Vary"]) == ("no-cache", "Accept-Encoding")
    with django_assert_num_queries(1):
        assert client.get(f"{url}{path}?fbclid=1").content == first.content
    with django_assert_num_queries(1):
        assert client.get(url + path, headers={"If-None-Match": first["ETag"]}).status_code == 304


def test_the_compressed_page_is_the_same_page(client, url):
    zipped = client.get(url, headers={"Accept-Encoding": "gzip, br"})
    assert zipped["Content-Encoding"] == "gzip"
    assert gzip.decompress(zipped.content) == client.get(url).content


def test_a_change_shows_at_once(client, table, url):
    tag = client.get(url)["ETag"]
    combats.rename(table.moderator, table.combat, "The Second Ford")
    assert "The Second Ford" in client.get(url, headers={"If-None-Match": tag}).text


def test_an_upgrade_outdates_a_readers_copy(client, url, monkeypatch):
    tag = client.get(url)["ETag"]
    monkeypatch.setattr(_public, "_RELEASE", "another")
    assert client.get(url, headers={"If-None-Match": tag}).status_code == 200


def test_one_hosts_links_are_never_served_to_another(client, url, settings):
    settings.ALLOWED_HOSTS = ["*"]
    assert f"http://one.example{url}" in client.get(url, headers={"Host": "one.example"}).text
    assert "one.example" not in client.get(url, headers={"Host": "two.example"}).text


@pytest.mark.parametrize("path", ["", "record.json", "round-1-1.png"])
def test_a_revoked_link_is_gone_at_once(client, table, url, path):
    tag = client.get(url + path)["ETag"]
    shares.revoke(table.moderator, table.combat, 1)
    renewed = shares.link(table.moderator, table.combat, 1).get_absolute_url()
    for headers in ({}, {"If-None-Match": tag}):
        gone = client.get(url + path, headers=headers)
        assert gone.status_code == 404 and "may have revoked it" in gone.text
    assert client.get(renewed + path).status_code == 200


def test_the_cache_drops_what_was_used_longest_ago_to_keep_its_size():
    shelf = Shelf(most_bytes=10)
    for key in "aab":
        shelf.put(key, "stamp", b"1234")
    shelf.get("a", "stamp")
    shelf.put("c", "stamp", b"1234")
    assert [key for key in "abc" if shelf.get(key, "stamp")] == ["a", "c"]
    shelf.put("huge", "stamp", b"x" * 11)
    assert [key for key in ("a", "c", "huge") if shelf.get(key, "stamp")] == ["a", "c"]
