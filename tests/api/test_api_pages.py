"""The page of tokens, and the page for browsing the API."""

import re

from playwright.sync_api import expect

from realm.accounts.models import ApiToken, User
from tests.support.api import Api, operations
from tests.support.browsers import assert_accessible
from tests.support.pages import Visit

TOKENS = "/account/tokens/"


def test_a_token_is_shown_once_kept_hashed_and_revoked(db, client):
    client.force_login(User.objects.create_guest("Ann"))
    made = Visit(client, TOKENS).fill(name="<b>Bot</b>").press("Make a token")
    [secret] = re.findall(r"realm_[\w-]{32}", made.html)
    bearer = {"Authorization": f"Bearer {secret}"}
    assert client.get("/api/v1/me/", headers=bearer).json()["name"] == "Ann"
    assert secret[6:] not in str(list(ApiToken.objects.values()))
    listed = Visit(client, TOKENS)
    assert "<b>Bot</b>" in listed.text and "Last used" in listed.text and secret not in listed.html
    assert "no longer works" in listed.press("Revoke <b>Bot</b>").text
    assert client.get("/api/v1/me/", headers=bearer).status_code == 401


def test_nobody_revokes_anothers_token(db, client):
    owner = Api(User.objects.create_guest("Ann"))
    client.force_login(User.objects.create_guest("Bob"))
    client.post(TOKENS, {"revoke": ApiToken.objects.get().pk})
    assert owner("read_me")["name"] == "Ann"


def test_a_token_from_the_page_works_in_the_browsable_api(new_page):
    page = new_page(User.objects.create_guest("Ann"), phone=True)
    page.goto(TOKENS)
    page.get_by_label("What will use it?").fill("Bot")
    page.get_by_role("button", name="Make a token").click()
    secret = page.get_by_label("Your new token").input_value()
    assert_accessible(page)
    page.get_by_role("link", name="the API").click()
    expect(page.locator(".opblock")).to_have_count(len(operations()))
    page.get_by_role("button", name="Authorize", exact=True).click()
    page.locator(".modal-ux input").fill(secret)
    page.locator(".modal-ux button.authorize").click()
    page.locator(".modal-ux button.btn-done").click()
    page.get_by_text("Who I am").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text('"name": "Ann"')
