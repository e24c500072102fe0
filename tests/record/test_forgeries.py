"""A forger who hashes the whole chain again is still caught, by the check meant for the lie."""

import json
from functools import cache

import pytest

from combat.actions import combats, corrections
from combat.record import scheme
from combat.record.mismatch import Mismatch
from combat.record.verify import verify
from combat.rules import read_round, resolve
from realm.log.chain import as_text
from tests.support.records import entries_of, fought, rehashed, rolled_in_the_forum

pytestmark = pytest.mark.django_db


class Log(list):
    def find(self, kind, **facts):
        """The last entry of a kind that has these facts."""
        return [e for e in self if e["kind"] == kind and facts.items() <= e.items()][-1]

    def put_before(self, kind, entry):
        self.insert(self.index(self.find(kind)), entry)

    def about_the_round(self, kind, **facts):
        return {"kind": kind, "by": None, "round": 1, "attempt": 1, **facts}

    def opened(self, seat):
        return next(o for o in self.find("round_resolved")["orders"] if o["seat"] == seat)

    def reseal(self, seat, **changes):
        """Change an opened order, and its receipt to match."""
        order = self.opened(seat)
        order.update(changes)
        committed = self.find("round_opened")["commitment"]
        receipt = scheme.receipt(committed, order["step"], seat, order["nonce"], order["text"])
        self.find("order_sealed", seat=seat).update(receipt=receipt, source=order["source"])

    def replay(self, kind="round_resolved", **changes):
        """Change an input, and its result to match."""
        entry = self.find(kind)
        entry["input"].update(changes)
        entry["result"] = resolve(read_round(entry["input"])).to_json()


_FORGERIES = []


def forgery(caught_as, played=fought):
    def note(forge):
        _FORGERIES.append(pytest.param(played, forge, caught_as, id=forge.__name__))

    return note


def corrected(table=None):
    table = table or fought()
    order = {"Dwarf": {"lure": ["Troll"]}}
    corrections.correct(table.moderator, table.round, "A slip", orders=order)
    return table


def corrected_on_given_dice():
    return corrected(rolled_in_the_forum())


def voided():
    table = fought()
    corrections.void(table.moderator, table.round, "Again")
    table.play()
    return table


def ended():
    table = fought()
    table.open_next()
    combats.end(table.moderator, table.play())
    return table


@forgery("the dice are not those committed to")
def other_dice(log):
    log.replay(dice={"seed": "luckier"})


@forgery("the dice are not those committed to")
def one_die_given_on_the_quiet(log):
    log.replay(dice={**log.find("round_resolved")["input"]["dice"], "rolls": {"hide:Dwarf": [1]}})


@forgery("the secret is not the one committed to")
def another_secret(log):
    log.find("round_resolved")["secret"] = "f" * 64


@forgery("the order of 'Dwarf' doesn't match its receipt")
def swapped_order(log):
    log.opened("Dwarf")["text"] = as_text({"orders": {}, "salt": "salt of the Dwarf"})


@forgery("the order of 'Dwarf' doesn't match its receipt")
def one_seats_order_shown_as_anothers(log):
    amazon = log.opened("Amazon")
    log.opened("Dwarf").update(text=amazon["text"], nonce=amazon["nonce"])
    log.find("order_sealed", seat="Dwarf")["receipt"] = log.find("order_sealed", seat="Amazon")[
        "receipt"
    ]


@forgery("the input is not the logged scene and the sealed orders")
def an_order_ignored(log):
    log.replay(orders={"Amazon": {"targets": ["Troll"]}})


@forgery("the input is not the logged scene and the sealed orders")
def another_scene(log):
    log.replay(rules={"ambush": True, "targeting": "standard"})


@forgery("the orders opened are not those that stood sealed")
def a_seal_left_unopened(log):
    log.find("round_resolved")["orders"].remove(log.opened("Dwarf"))


@forgery("orders closed with none for 'Dwarf'")
def a_seal_dropped_altogether(log):
    log.find("round_resolved")["orders"].remove(log.opened("Dwarf"))
    log.remove(log.find("order_sealed", seat="Dwarf"))


@forgery("'Ghost' is not a character in the scene")
def a_seat_invented_for_its_salt(log):
    log.put_before("step_closed", {**log.find("order_sealed"), "seat": "Ghost"})


@forgery("who was absent, has a salt")
def a_salt_for_an_absent_player(log):
    log.reseal("Dwarf", source="absent")


@forgery("has no 256-bit nonce")
def a_nonce_of_two_lines(log):
    log.reseal("Dwarf", nonce="a" * 64 + "\n")


@forgery("misstates who sealed it")
def a_moderators_order_shown_as_the_players(log):
    log.find("order_sealed", seat="Dwarf")["source"] = "moderator"


@forgery("'Dwarf' gave an order outside their party")
def an_order_for_someone_else(log):
    log.reseal("Dwarf", text=as_text({"orders": {"Amazon": {}}}))


@forgery("that seat already had a sealed order")
def two_seals_to_choose_from(log):
    log.remove(log.find("order_withdrawn"))


@forgery("no such order was sealed")
def withdrawing_another_order(log):
    log.find("order_withdrawn")["receipt"] = "0" * 64


@forgery("that step was not open")
def an_order_withdrawn_once_the_dice_were_known(log):
    log.put_before("round_resolved", {**log.find("order_sealed"), "kind": "order_withdrawn"})


@forgery("the round had no live draw")
def a_second_choice_of_target(log):
    log.put_before("round_resolved", {**log.find("order_sealed"), "step": "target"})


@forgery("those plays had already been played")
def plays_taken_back(log):
    seal = {**log.find("order_sealed"), "step": "plays"}
    closing = log.about_the_round("step_closed", step="plays")
    for entry in (seal, closing, {**seal, "kind": "order_withdrawn"}):
        log.put_before("round_resolved", entry)


@forgery("the plays of 'Dwarf' rewrote an earlier decision")
def a_target_changed_under_cover_of_plays(log):
    text, committed = as_text({"orders": {"Dwarf": {}}}), log.find("round_opened")["commitment"]
    order = {**log.opened("Dwarf"), "step": "plays", "text": text}
    receipt = scheme.receipt(committed, "plays", "Dwarf", order["nonce"], text)
    seal = {**log.find("order_sealed", seat="Dwarf"), "step": "plays", "receipt": receipt}
    log.put_before("round_resolved", seal)
    log.find("round_resolved")["orders"].append(order)
    log.replay(orders={"Amazon": {"targets": ["Troll"]}, "Dwarf": {}})


@forgery("a replay gives other 'assignments'")
def an_edited_result(log):
    log.find("round_resolved")["result"]["assignments"]["Troll"] = None


@forgery("a replay gives other 'events'")
def an_event_left_out(log):
    log.find("round_resolved")["result"]["events"].pop()


@forgery("the scene changed after orders had closed")
def a_late_scene_edit(log):
    scene = log.find("round_opened")["scene"]
    log.put_before("round_resolved", log.about_the_round("scene_edited", scene=scene))


@forgery("the scene changed under sealed orders")
def a_scene_edit_that_unseals_nothing(log):
    scene = log.find("round_opened")["scene"]
    log.put_before("step_closed", log.about_the_round("scene_edited", scene=scene))


@forgery("the scene holds decisions or dice")
def a_ruling_hidden_in_the_scene(log):
    log.find("round_opened")["scene"]["rulings"] = {}


@forgery("the round didn't open with forum dice")
def dice_given_in_a_committed_round(log):
    log.put_before("round_resolved", log.about_the_round("dice_given", dice={"draw": ["Dwarf"]}))


@forgery("dice were given before orders had closed", rolled_in_the_forum)
def dice_given_early(log):
    log.insert(2, log.find("dice_given"))


@forgery("the dice are not those committed to or given", rolled_in_the_forum)
def other_dice_than_the_forum_rolled(log):
    log.find("dice_given")["dice"]["rolls"]["assign:Troll"] = [1, 1, 6, 6]


@forgery("orders never closed")
def no_closing(log):
    log.remove(log.find("step_closed"))


@forgery("that round had been resolved")
def a_second_result(log):
    log.append(log.find("round_resolved"))


@forgery("the rules version is not a whole number")
def dodging_the_replay(log):
    log.find("round_resolved")["rules_version"] = None


@forgery("the record ends in the middle of a round")
def a_result_cut_off(log):
    log.pop()


@forgery("entry 1 doesn't open a combat")
def a_beginning_cut_off(log):
    log.pop(0)


@forgery('the key "kind" is given twice')
def an_entry_that_two_parsers_read_differently(log):
    log.append('{"kind":"round_voided","kind":"players_nudged"}')


@forgery("the correction doesn't use the same dice", corrected)
def a_correction_with_another_seed(log):
    log.replay("round_corrected", dice={"seed": "luckier"})


@forgery("the correction doesn't use the same dice", corrected_on_given_dice)
def a_correction_with_another_draw(log):
    dice = log.find("round_corrected")["input"]["dice"]
    log.replay("round_corrected", dice={**dice, "draw": dice["draw"][::-1]})


@forgery("the correction doesn't use the same dice", corrected_on_given_dice)
def a_correction_that_loses_given_faces(log):
    log.replay(
        "round_corrected", dice={**log.find("round_corrected")["input"]["dice"], "rolls": {}}
    )


@forgery("a replay gives other 'targets'", corrected)
def a_correction_with_an_edited_result(log):
    log.find("round_corrected")["result"]["targets"] = {}


@forgery("the input is of another round", corrected)
def a_correction_into_another_round(log):
    log.replay("round_corrected", round=2)


@forgery("it is not the next attempt", corrected)
def a_correction_hidden(log):
    log.find("round_corrected")["attempt"] = 3


@forgery("it misstates whether the dice were known", voided)
def a_void_passed_off_as_blind(log):
    log.find("round_voided")["dice_known"] = False


@forgery("it is not the next round", voided)
def a_void_hidden(log):
    log.remove(log.find("round_voided"))


@forgery("its secret was used before", voided)
def a_known_secret_used_again(log):
    log.find("round_opened")["commitment"] = log.find("round_opened", attempt=1)["commitment"]


@forgery("it is not the latest round", ended)
def an_early_round_corrected_under_a_later_one(log):
    first = log.find("round_resolved", round=1)
    log.put_before("combat_ended", {**first, "kind": "round_corrected", "attempt": 2})


@forgery("the combat had ended", ended)
def a_correction_after_the_end(log):
    log.append({**log.find("round_resolved"), "kind": "round_corrected", "attempt": 2})


@cache
def true_entries(played):
    entries = entries_of(played())
    assert verify(rehashed(entries)).replayed
    return json.dumps(entries)


@pytest.mark.parametrize(("played", "forge", "caught_as"), _FORGERIES)
def test_a_forgery_is_caught(played, forge, caught_as):
    log = Log(json.loads(true_entries(played)))
    forge(log)
    with pytest.raises(Mismatch, match=caught_as):
        verify(rehashed(log))


@pytest.mark.parametrize("junk", [None, 7, "text", [[]], {"a": {}}])
def test_junk_in_any_field_is_a_mismatch_or_harmless_but_never_a_crash(junk):
    entries, caught = json.loads(true_entries(corrected_on_given_dice)), set()
    for at, entry in enumerate(entries):
        for key in entry:
            try:
                verify(rehashed([*entries[:at], {**entry, key: junk}, *entries[at + 1 :]]))
            except Mismatch:
                caught.add(key)
    assert {"commitment", "scene", "receipt", "secret", "orders", "input", "result"} <= caught


def test_a_rewrite_that_is_sound_in_itself_is_caught_by_the_posted_fingerprint():
    table = fought()
    log = Log(entries_of(table))
    content = json.loads(log.opened("Dwarf")["text"])
    log.reseal("Dwarf", text=as_text({**content, "note": "Words never spoken"}))
    with pytest.raises(Mismatch, match="is of no entry in this record"):
        verify(rehashed(log)).pinned_by(table.round.outcome.fingerprint)
