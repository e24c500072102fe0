"""Setting up a game as a moderator would, on a phone."""

from django.urls import reverse
from playwright.sync_api import expect

from combat.actions import seats
from combat.catalogue import picks
from combat.models import Round
from realm.accounts.models import User
from tests.support.browsers import assert_accessible
from tests.support.games import character, lay_table


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def test_from_an_empty_home_to_a_player_at_the_table(new_page):
    page = new_page(User.objects.create_user("host"), phone=True)
    page.goto("/")
    follow(page, "New game")
    page.get_by_label("Name of the game").fill("Tuesdays")
    press(page, "Start the game")
    follow(page, "Add characters")
    for name in ("Elf", "Berserker"):
        page.locator(f"input[value={name}]").check()
    press(page, "Add to the game")
    invitation = page.get_by_label("Invitation for Elf").input_value()
    follow(page, "New combat")
    page.get_by_label("Clearing").select_option("Ledges:2")
    page.get_by_role("group", name="Elf", exact=True).get_by_label("Hidden").check()
    press(page, "Company (7)")
    expect(page.get_by_role("button", name="Company (7)")).to_be_in_viewport()
    press(page, "Edit C1")
    expect(page.get_by_role("heading", name="C1")).to_be_in_viewport()
    page.get_by_label("Side up").select_option("dark")
    press(page, "Open the combat")
    page.wait_for_url("**/rounds/*/")
    figures = {figure["name"]: figure for figure in Round.objects.get().scene["figures"]}
    assert (len(figures), figures["Elf"]["hidden"], figures["C1"]["side"]) == (9, True, "dark")

    guest = new_page(phone=True, javascript=False)
    guest.goto(invitation)
    guest.get_by_label("Your name").fill("Ann")
    press(guest, "Take this seat")
    expect(guest).to_have_url(page.url)


def test_enter_applies_what_was_typed_and_a_tick_brings_a_character_in(new_page):
    table = lay_table([character("Ann")], "d20")
    seats.add(table.moderator, [character("Bob")])
    page = new_page(table.moderator.user)
    page.goto(reverse("round_scene", args=[table.round.pk]))
    page.get_by_label("Bob", exact=True).check()
    expect(page.get_by_role("button", name="Edit Bob")).to_be_visible()
    press(page, "Make monsters")
    page.get_by_label("Name", exact=True).fill("Orc")
    page.get_by_label("How many").fill("9")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Edit Orc 9")).to_be_visible()
    assert table.round.revision == 0
    assert_accessible(page)


def test_every_page_is_accessible_on_a_phone(new_page):
    cast = [picks.character("Amazon", "W" * 60), *picks.figures("Patrol")]
    table = lay_table(cast, "realm", look_first=True)
    (seat,) = seats.add(table.moderator, [picks.character("Elf")])
    seats.hand_over(table.moderator, table.seat("W" * 60), table.moderator)
    resolved = table.play()
    page = new_page(table.moderator.user, phone=True, dark=True)
    routes = {
        (): ["home", "game_new", "delete_account"],
        (table.game.pk,): ["game", "game_settings", "game_leave", "game_delete", "seat_new"],
        (seat.invitation.token,): ["invitation"],
        ("withdrawn",): ["invitation"],
    }
    urls = [reverse(name, args=args) for args, names in routes.items() for name in names]
    urls += [reverse(name, args=[table.game.pk]) for name in ("game_clearings", "combat_new")]
    urls += [reverse(name, args=[resolved.pk]) for name in ("round_next", "round_correct_scene")]
    urls += [reverse("clearing_edit", args=[table.combat.clearing_id])]
    urls += [reverse("seat", args=[table.seat("W" * 60).pk]), reverse("seat_edit", args=[seat.pk])]
    for url in urls:
        page.goto(url)
        page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        assert_accessible(page)
