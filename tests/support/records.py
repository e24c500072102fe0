"""Combats with something to check in them, and a forger's tools."""

import json

from combat.actions import rounds
from combat.queries.records import record
from realm.log import chain
from tests.support.games import character, lay_table, monster


def fought(**settings):
    """Round 1 resolved: both characters attacked the Troll, and the Amazon changed her mind."""
    table = lay_table(**settings)
    table.seal("Amazon", note="second thoughts", salt="pepper")
    table.seal("Amazon", targets=["Troll"], note="For the river!", salt="salt of the Amazon")
    table.seal("Dwarf", targets=["Troll"], salt="salt of the Dwarf")
    return table


def rolled_in_the_forum():
    """Round 1 resolved on given dice, with a roll-off for each of two monsters."""
    figures = [character("Amazon"), character("Dwarf"), monster("Troll"), monster("Ogre")]
    table = lay_table(figures, forum_dice=True)
    table.seal("Amazon")
    table.seal("Dwarf")
    while (round := table.round).is_open:
        wanted = round.wanted_dice
        faces = {roll["label"]: [6, 6, 1, 1][: roll["count"]] for roll in wanted.get("rolls", [])}
        dice = {"draw": wanted["draw"][::-1]} if "draw" in wanted else {"rolls": faces}
        rounds.give_dice(table.moderator, round, round.wait, dice)
    return table


def entries_of(table):
    return [json.loads(link["text"]) for link in record(table.combat)["entries"]]


def rehashed(entries):
    """A record whose chain is sound, whatever its entries say."""
    links, previous = [], chain.START
    for entry in entries:
        text = entry if isinstance(entry, str) else chain.as_text(entry)
        previous = chain.link(previous, text)
        links.append({"text": text, "hash": previous})
    fingerprint = chain.fingerprint(previous)
    return {"format": "realm-referee-record/1", "fingerprint": fingerprint, "entries": links}
