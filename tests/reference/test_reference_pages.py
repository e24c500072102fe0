"""The rules page, the front page and the error pages."""

import re

import pytest
from django.template.loader import render_to_string
from django.test import Client

from combat.rules.blows import KINDS, kind_of_blows
from combat.rules.citations import CITATIONS
from combat.views.reference_examples import example
from tests.support.browsers import assert_accessible


def test_every_rule_that_an_event_can_cite_has_one_anchor(client):
    page = client.get("/rules/").text
    anchors = re.findall(r' id="(.*?)"', page)
    cited = {*CITATIONS, *(each.id for kind in KINDS for each in kind_of_blows(kind).citations)}
    assert cited | {f"R{n}" for n in range(1, 19)} <= set(anchors)
    assert set(re.findall(r'href="(?:/rules/)?#(.*?)"', page)) <= set(anchors)
    assert len(anchors) == len(set(anchors))


def test_rulings_are_marked_as_ours_and_the_authors_are_credited(client):
    page = client.get("/rules/").text
    headings = dict(re.findall(r'id="([\w-]+)">\s*<h3>(.*?)</h3>', page, re.DOTALL))
    assert all("our ruling" in headings[f"R{n}"] for n in range(1, 19))
    assert "our ruling" not in headings["last-chit"]
    assert all(words in page for words in ("Deric Page", "Phenster", "little playtesting"))


def test_the_examples_come_out_as_their_authors_tell_them():
    assert set(example("ambush").result["assignments"].values()) == {"Berserker"}
    assert example("rogues").result["assignments"]["RHQ"] == "Swordsman"
    assert set(example("lure").result["assignments"].values()) == {"Black Knight"}
    (shot,) = example("crossbow").result["shots"]
    assert (shot["number"], shot["victim"]) == (4, "Beowulf")


@pytest.mark.parametrize("is_open", [True, False])
def test_the_front_page_offers_sign_up_only_while_it_is_open(client, settings, is_open):
    settings.REALM_ALLOW_SIGN_UP = is_open
    assert ("Sign up to run a game" in client.get("/").text) == is_open


def test_error_pages_say_what_to_do(client):
    assert "may have been revoked" in client.get("/nowhere/").text
    assert "reload the page" in Client(enforce_csrf_checks=True).post("/friendly-fire/").text
    assert "try again" in render_to_string("500.html")


@pytest.mark.parametrize(
    ("path", "dark"),
    [("/", False), ("/rules/", True), ("/friendly-fire/?to_hit=x", True), ("/nowhere/", False)],
)
def test_pages_are_accessible_on_a_phone(new_page, path, dark):
    page = new_page(phone=True, dark=dark)
    page.goto(path)
    page.locator(".showcase details").evaluate_all("all => all.forEach(fold => fold.open = true)")
    assert_accessible(page)
