"""The page on which a moderator imports a roster."""

from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from combat.actions import games, rounds, seats
from realm.accounts.models import User
from tests.support.browsers import assert_accessible
from tests.support.games import character, client_for, lay_table, monster

PARTY = "Name;Kind;Owner;HP;Player\nCleric;character;;8;Ann\nMule;hireling;cleric;3\n"


@pytest.fixture
def moderator(db):
    return games.create(User.objects.create_user("mod", name="Mod"), "The Caves", "d20")


def address(member, round=None):
    return reverse("game_roster", args=[member.game_id]) + (f"?round={round.pk}" if round else "")


def preview(member, cells, round=None):
    return client_for(member).post(address(member, round), {"roster-cells": cells})


def confirm(member, previewed, round=None):
    fields = {field.name: field.value() for field in previewed.context["previewed"]}
    sent = {name: value for name, value in fields.items() if value is not None}
    return client_for(member).post(address(member, round), sent)


def test_an_upload_is_previewed_and_then_becomes_seats(moderator):
    file = SimpleUploadedFile("party.csv", PARTY.encode("utf-16"))
    previewed = client_for(moderator).post(address(moderator), {"roster-file": file})
    assert "Ignored columns: &quot;Player&quot;" in previewed.text
    assert not moderator.game.seats.exists()
    assert moderator.game.entries.count() == 1

    assert confirm(moderator, previewed).url == moderator.game.get_absolute_url()
    seat = moderator.game.seats.get()
    assert seat.figure == character("Cleric", hp=8)
    assert seat.hirelings == [{"name": "Mule", "kind": "hireling", "owner": "Cleric", "hp": 3}]
    assert seat.invitation.used_by is None


def test_a_hireling_can_join_a_character_who_is_already_there(moderator):
    seats.add(moderator, [character("Thief")])
    confirm(moderator, preview(moderator, PARTY + "Dog;hireling;THIEF"))
    hired = {seat.name: [h["name"] for h in seat.hirelings] for seat in moderator.game.seats.all()}
    assert hired == {"Thief": ["Dog"], "Cleric": ["Mule"]}


@pytest.mark.parametrize(
    ("row", "cause"),
    [("Orc;monster", "Orc is a denizen"), ("<b>;hero", "Row 4, column &quot;kind&quot;")],
)
def test_a_refusal_keeps_what_was_pasted(moderator, row, cause):
    refused = preview(moderator, PARTY + row)
    assert refused.status_code == 400
    assert cause in refused.text
    assert "Mule;hireling;cleric;3" in refused.text and "<b>" not in refused.text


def test_nothing_is_added_if_the_game_changed_after_the_preview(moderator):
    previewed = preview(moderator, PARTY + "Thief;character")
    seats.add(moderator, [character("thief")])
    refused = confirm(moderator, previewed)
    assert refused.status_code == 400
    assert "Mule;hireling;cleric;3" in refused.text
    assert [seat.name for seat in moderator.game.seats.all()] == ["thief"]


@pytest.mark.parametrize("figures", ["", "[", "{}", "[]", "[1]", '[{"name": "A"}]'])
def test_figures_sent_back_are_checked_again(moderator, figures):
    assert client_for(moderator).post(address(moderator), {"figures": figures}).status_code == 400
    assert not moderator.game.seats.exists()


def test_reinforcements_join_an_open_round(db):
    table = lay_table([character("Amazon"), character("Dwarf"), monster("Orc 1", group="Orc")])
    table.seal("Amazon")
    cells = "name\tkind\tcount\ton\nOrc\tmonster\t2\tdwarf\nElf\tcharacter"
    previewed = preview(table.moderator, cells, table.round)
    assert table.round.orders.sealed().count() == 1

    assert confirm(table.moderator, previewed, table.round).url == table.round.get_absolute_url()
    orcs = [monster(f"Orc {n}", group="Orc", on="Dwarf") for n in (2, 3)]
    assert table.round.scene["figures"][3:] == [*orcs, character("Elf")]
    assert table.seat("Elf").invitation
    assert not table.round.orders.sealed().exists()


def test_a_round_that_moved_on_takes_nothing(db):
    table, cells = lay_table(), "name,kind\nOrc,monster"
    round = table.round
    previewed = preview(table.moderator, cells, round)
    rounds.edit_scene(table.moderator, round, {"figures": round.scene["figures"][:2]})
    assert confirm(table.moderator, previewed, round).status_code == 409
    table.play()
    assert preview(table.moderator, cells, round).status_code == 409


def test_only_a_moderator_imports_and_only_into_their_own_game(moderator):
    table = lay_table()
    assert preview(table.player("Amazon"), PARTY).status_code == 403
    assert preview(moderator, PARTY, table.round).status_code == 404


def test_a_roster_is_imported_in_a_browser(new_page):
    table = lay_table(preset="d20")
    page = new_page(table.moderator.user, phone=True)
    page.goto(address(table.moderator))
    page.get_by_role("navigation", name="Where the figures go").get_by_text("The Ford").click()
    page.get_by_role("button", name="Preview").wait_for()
    assert_accessible(page)
    page.get_by_label("A file").set_input_files(Path(__file__).parents[2] / "docs/rosters/d20.csv")
    page.get_by_role("button", name="Preview").click()
    page.get_by_text("Goblin 3").wait_for()
    assert_accessible(page)
    page.get_by_role("button", name="Add 7 figures").click()
    page.get_by_text("Added 7 figures.").wait_for()
    assert len(table.round.scene["figures"]) == 10
