"""The table, the timeline and times, as templates draw them."""

import json
import re
from dataclasses import replace
from datetime import UTC, datetime

import pytest
import time_machine
from django.template import engines
from django.test import RequestFactory
from playwright.sync_api import expect

from combat.reports.report import Report
from combat.rules import read_round, resolve
from combat.views.reference_examples import example
from tests.support.browsers import assert_accessible

LONG = "Sir Reginald Featherstonehaugh-Cholmondeley the Unready III"


def draw(source, request=None, **context):
    template = engines["django"].from_string(source.replace("@", "{% load table %}"))
    return template.render(context, request)


def show(page, content, **context):
    """Opens `content` inside the site's frame, with its styles and scripts."""
    frame = '{% extends "base_public.html" %}@{% block content %}<h1>Round</h1>'
    html = draw(frame + content + "{% endblock %}", **context)
    page.route("**/drawn/", lambda route: route.fulfill(body=html, content_type="text/html"))
    page.goto("/drawn/")


def test_users_text_stays_text_everywhere_on_a_result_and_a_picker():
    stored = example("showcase")
    text = json.dumps([stored.round, stored.result])
    for name in ("Amazon", "Rogues", "Heavy Troll", "Elf"):
        text = text.replace(name, f"<x-{name[0]} a='&'>")
    report = Report(*json.loads(text), notes={"<x-A a='&'>": "<x-note>"}, remarks=["<x-remark>"])
    html = draw(
        "@{% result r %}{{ r|headline }}{% picker r.round name='t' legal=legal chit=legal.0 %}",
        r=report,
        legal=["<x-A a='&'>", "<x-R a='&'>"],
    )
    assert "<x-" not in html
    assert all(f"&lt;x-{mark}" in html for mark in ("A", "R", "H", "E", "note", "remark"))


def test_only_legal_choices_become_inputs():
    html = draw(
        "@{% picker scene name='target' legal=legal value='R1' chit='Amazon' none='Pass' %}",
        scene=example("showcase").round,
        legal=["R1", "Rogues", "Heavy Troll"],
    )
    inputs = re.findall(r'type="radio" name="target" value="(.*?)"( checked)?', html)
    assert inputs == [("R1", " checked"), ("Rogues", ""), ("Heavy Troll", ""), ("", "")]
    assert "Any of the Rogues" in html


def test_a_tray_holds_checkboxes_and_nothing_that_cannot_be_chosen():
    html = draw(
        "@{% picker scene name='lure' legal=legal value=legal multiple=True compact=True %}",
        scene=example("showcase").round,
        legal=["R1", "Rogues"],
    )
    assert re.findall(r'type="checkbox" name="lure" value="(.*?)" checked', html) == [
        "R1",
        "Rogues",
    ]
    assert "All of the Rogues" in html
    assert "Troll" not in html


def test_the_timeline_marks_given_dice_and_links_each_line_to_its_rule():
    html = draw("@{% result report %}", report=example("ambush"))
    assert re.findall(r'aria-label="(\d on a .*?)"', html) == [
        "3 on a d6, given",
        "2 on a d6, given",
    ]
    assert 'href="/rules/#ambush"' in html


def test_a_stored_event_of_an_unknown_kind_and_rule_is_still_told():
    report = example("ambush")
    events = [*report.result["events"], {"kind": "quake", "rule": "gone", "dice": [], "force": 3}]
    html = draw("@{% result r %}", r=replace(report, result={**report.result, "events": events}))
    assert "Quake: force 3." in html
    assert "#gone" not in html


@pytest.mark.parametrize("face", range(1, 7))
def test_a_d6_shows_as_many_pips_as_its_face(face):
    assert draw("@{% die face 6 %}", face=face).count("<circle") == face


def test_a_public_page_never_reads_who_is_asking():
    class Untouchable:
        def __getattr__(self, name):
            pytest.fail(f"The page read {name}")

        def __iter__(self):
            pytest.fail("The page read the messages")

    request = RequestFactory().get("/")
    request.user = request.session = request._messages = Untouchable()
    page = '{% extends "base_public.html" %}{% block content %}{% include "parts/time.html" %}'
    html = draw(page + "{% endblock %}", request, when=datetime(2027, 1, 1, tzinfo=UTC))
    assert "Fri 1 Jan 2027, 00:00 UTC" in html
    assert "CSRF_COOKIE" not in request.META


@pytest.mark.parametrize(
    ("zone", "shown"),
    [
        ("Europe/London", "Sun 28 Mar 2027, 21:00 BST"),
        ("Australia/Sydney", "Mon 29 Mar 2027, 07:00 AEDT"),
        ("America/Sao_Paulo", "Sun 28 Mar 2027, 17:00 UTC-03"),
    ],
)
@time_machine.travel(datetime(2027, 3, 28, 15, tzinfo=UTC), tick=False)
def test_a_time_is_shown_in_the_account_s_zone_and_names_it(zone, shown):
    when = datetime(2027, 3, 28, 20, tzinfo=UTC)
    part = '{% include "parts/time.html" with relative=True %}'
    html = draw(part, when=when, user={"time_zone": zone})
    assert shown in html
    assert "(in 5\xa0hours)" in html


def test_a_tap_lays_the_chit_on_the_counter_without_javascript(new_page):
    page = new_page(phone=True, javascript=False)
    picker = "{% picker scene name='target' legal=legal chit='Amazon' %}"
    show(page, picker, scene=example("showcase").round, legal=["R1", "R2"])
    for name in ("R1", "R2"):
        page.get_by_role("radio", name=name).click()
        laid = page.locator(".pick", has=page.locator(".chit:visible"))
        expect(laid.locator("input")).to_have_value(name)


@pytest.mark.parametrize("dark", [False, True])
def test_every_colour_state_and_long_name_is_legible_on_a_phone(new_page, dark):
    players = [LONG, "宮本武蔵と佐々木小次郎", "الفارس الأبيض", *(f"P{n}" for n in range(7))]
    monsters = ["W" * 60, "Tremendous Flying Dragon", *(f"M{n}" for n in range(8))]
    figures = [{"name": name, "kind": "character", "missile": name == "P1"} for name in players]
    figures += [{"name": name, "kind": "monster", "size": "large"} for name in monsters]
    orders = {name: {"targets": monsters[:1]} for name in players}
    round_ = read_round({"figures": figures, "orders": orders, "dice": {"seed": "s"}})
    page = new_page(phone=True, dark=dark)
    show(page, "{% outcome r %}", r=Report(round_.to_json(), resolve(round_).to_json()))
    assert_accessible(page)
    spilling = "names => names.filter(name => name.scrollWidth > name.parentNode.clientWidth)"
    assert page.locator(".counter bdi").evaluate_all(spilling) == []


def test_the_script_salts_copies_localises_and_stops_a_second_submit(new_page):
    permissions = ["clipboard-read", "clipboard-write"]
    page = new_page(timezone_id="Asia/Tokyo", permissions=permissions)
    posts = []
    page.route("**/sealed/", lambda r: (posts.append(r.request.post_data), r.fulfill(status=204)))
    show(
        page,
        '{% include "parts/time.html" %}{% include "parts/copy.html" with label="Link" %}'
        '<form method="post" action="/sealed/"><input type="hidden" name="salt" data-salt>'
        '<button name="do" value="seal">Seal</button></form>',
        when=datetime(2027, 3, 28, 20, tzinfo=UTC),
        text="a <link>",
    )
    expect(page.locator("time")).to_have_text(re.compile(r"Mon 29 Mar 2027.* 05:00 GMT\+9"))
    with page.expect_response("**/sealed/"):
        page.get_by_role("button", name="Seal").dblclick(delay=50)
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_role("status")).to_have_text("Copied.")
    assert page.evaluate("navigator.clipboard.readText()") == "a <link>"
    assert len(posts) == 1
    assert re.fullmatch(r"salt=[0-9a-f]{32}&do=seal", posts[0])
