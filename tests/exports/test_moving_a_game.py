"""A game leaves one server and carries on at another."""

import json
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from combat.actions import combats, corrections, members, seats
from combat.models import Share
from combat.queries.records import record
from combat.queries.summary import summary
from combat.record.verify import verify
from realm.accounts.models import User
from realm.games.models import Invitation
from realm.outbox.models import Webhook
from tests.support import every_game
from tests.support.browsers import assert_accessible
from tests.support.games import Table, client_for, lay_table

KINDS = ["mended", "magic_realm", "old_school", "live_draw", "forum_dice"]


def state(game):
    """All that an import must bring across."""
    settled = ("number", "attempt", "state", "scene", "secret", "forum_dice", "live_draw")
    hashes = ("resolution__hash", "correction__hash", "voiding__hash")
    rounds = game.rounds.order_by("combat", "number", "attempt")
    return {
        "game": (game.name, game.rules, game.flavour, game.pace, game.time_zone, game.live_draw),
        "seats": list(game.seats.values("name", "figure", "hirelings", "is_dead")),
        "clearings": list(game.clearings.values("name", "terrain", "approaches")),
        "combats": [
            (c.title, bool(c.ended_at), set(c.seats.values_list("name")), record(c), summary(c))
            for c in game.combats.all()
        ],
        "settled": list(rounds.exclude(state="open").values(*settled, *hashes)),
        "open": list(rounds.open().values("number", "attempt", "scene")),
    }


@pytest.mark.parametrize("kind", KINDS)
def test_a_game_arrives_whole_and_plays_on(db, download, imported, kind):
    table = getattr(every_game, kind)()
    member = imported(download(table.moderator))
    game = member.game
    assert state(game) == state(table.game)
    every_game.open_pages(member)

    reopened = game.rounds.open().get()
    assert (reopened.step, reopened.orders.count()) == ("orders", 0)
    assert reopened.secret != table.round.secret
    every_game.finish(member, reopened)
    assert not verify(record(reopened.combat)).unreplayed
    assert state(imported(download(member)).game) == state(game)


@pytest.mark.postgres
def test_an_imported_game_can_be_corrected_and_voided(db, download, imported):
    member = imported(download(every_game.mended().moderator))
    table = Table(member, member.game.combats.get())
    second = table.combat.rounds.standing().get(number=2)
    corrections.correct(member, second, "Wrong order.", orders={"Elf": {"targets": ["CHQ"]}})
    corrections.void(member, table.combat.rounds.standing().first(), "Again from the start.")
    combats.end(member, table.round)
    assert state(imported(download(member)).game) == state(member.game)


def test_an_export_holds_no_secret(db, download):
    table = every_game.mended()
    User.objects.update(email="someone@example.org", discord_id="123456789012345678")
    Webhook.objects.create(game=table.game, url="https://example.org/hook")
    members.invite_moderator(table.moderator)
    sealed = table.round.orders.sealed().get()
    secrets = [
        "example.org",
        "123456789012345678",
        '"strike"',
        *every_game.UNPLAYED_NOTES,
        *(table.round.secret, table.round.commitment, sealed.nonce, sealed.receipt),
        *(link.token for model in (Share, Invitation) for link in model.objects.all()),
        *(user.private_path().split("/")[-2] for user in User.objects.all()),
        table.moderator.user.username + '"',
        table.combat.key,
    ]
    text = json.dumps(download(table.moderator))
    assert [secret for secret in secrets if secret in text] == []


def test_the_importer_moderates_and_every_seat_is_offered_afresh(db, download, imported):
    table = every_game.mended()
    member = imported(download(table.moderator))
    game = member.game
    assert list(game.members.filter(is_active=True)) == [member] and member.is_moderator
    assert game.paused_at and not game.rounds.open().get().deadline
    assert [seat.holder for seat in game.seats.all()] == [None, None]
    seats.claim(game.seats.get(name="Elf").invitation, None, "Substitute")
    Table(member, game.combats.get()).seal("Elf")


def test_an_import_is_plain_to_see(db, download, imported):
    member = imported(download(every_game.mended().moderator))
    game, pages = member.game, every_game.open_pages(member)
    chains = game.entries.filter(kind="game_imported").values_list("chain", flat=True)
    assert set(chains) == {"", game.combats.get().key}
    history = pages[reverse("game_history", args=[game.pk])].text
    assert "Newcomer imported the game" in history and "Player of Elf sealed" in history
    assert [round.is_imported for round in game.rounds.all()] == [True] * 4 + [False]
    showing = [share.get_absolute_url() for share in game.combats.get().shares.all()]
    for round in game.rounds.filter(is_imported=True):
        showing += [round.get_absolute_url(), reverse("round_audit", args=[round.pk])]
    assert [each for each in showing if "Imported" not in pages[each].text] == []


def test_only_a_moderator_exports(db):
    table = lay_table()
    address = reverse("game_export", args=[table.game.pk]) + "?download"
    assert table.client("Amazon").get(address).status_code == 403
    assert client_for(lay_table().moderator).get(address).status_code == 404
    disposition = table.client().get(address)["Content-Disposition"]
    assert disposition == 'attachment; filename="the-long-road.realm.json"'


def test_the_command_refuses_a_bad_file(importer, tmp_path):
    (tmp_path / "game.json").write_text("{}")
    with pytest.raises(CommandError, match="not a game exported") as refused:
        call_command("import_game", tmp_path / "game.json", moderator="newcomer")
    assert refused.value.returncode == 2


def test_an_operator_moves_a_game_by_command(db, download, site, tmp_path):
    export = download(every_game.old_school().moderator)
    missing = site.run("export_game", 1, "-", check=False)
    assert "There is no game 1." in missing.stderr
    site.python("User.objects.create_user('keeper', name='Keeper')")
    command = ("import_game", "-", "--moderator", "Keeper")
    assert "/games/1/" in site.run(*command, input=json.dumps(export)).stdout

    site.run("export_game", 1, tmp_path / "again.json")
    again = json.loads((tmp_path / "again.json").read_bytes())
    for before, after in zip(export["combats"], again["combats"], strict=True):
        assert verify(after["record"]).pinned_by(before["record"]["fingerprint"])


def test_a_game_is_exported_and_imported_in_a_browser(new_page):
    table = lay_table()
    page = new_page(table.moderator.user, phone=True)
    page.goto(reverse("game_export", args=[table.game.pk]))
    assert_accessible(page)
    with page.expect_download() as saving:
        page.get_by_role("link", name="Download the game").click()
    page.goto(reverse("game_import"))
    assert_accessible(page)
    page.get_by_label("The exported game").set_input_files(Path(saving.value.path()))
    page.get_by_role("button", name="Import").click()
    page.get_by_text("The game is imported.").wait_for()
    assert table.moderator.user.memberships.count() == 2
