"""The account pages in a browser."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from realm.accounts.letters import reset_link
from realm.accounts.models import User
from tests.support.browsers import assert_accessible


def test_someone_signs_up_and_moves_to_their_phone(page, new_page):
    page.goto("/sign-up/?next=/account/")
    page.get_by_label("Your name").fill("The Warden")
    page.get_by_label("Sign-in name").fill("warden")
    page.get_by_label("Password").fill("short")
    page.get_by_role("button", name="Sign up").click()
    expect(page.get_by_text("This password is too short")).to_be_visible()
    assert_accessible(page)
    page.get_by_label("Password").fill("seven league boots")
    page.get_by_role("button", name="Sign up").click()
    link = page.get_by_label("Private link").input_value()
    assert_accessible(page)

    phone = new_page(phone=True, javascript=False)
    phone.goto(f"{link}?next=/account/")
    expect(phone.get_by_label("Your name")).to_have_value("The Warden")


def test_the_other_pages_are_accessible_on_a_phone_in_the_dark(new_page, guest, mailed_links):
    page = new_page(guest, phone=True, dark=True)
    page.goto("/account/")
    page.get_by_label("Email address").fill("elf@example.org")
    page.get_by_role("button", name="Save address").click()
    expect(page.get_by_text("Not confirmed")).to_be_visible()
    assert_accessible(page)
    other = User.objects.create_guest("Dwarf")
    links = [*mailed_links(), reset_link(other), other.private_path(), "/me/gone/"]
    for link in [*links, "/sign-in/", "/sign-out/", "/account/lost/"]:
        page.goto(urlsplit(link).path)
        assert_accessible(page)
