"""A second verifier, written from docs/record.md with the standard library alone."""

import hashlib
import json
import re
from pathlib import Path

import pytest

from combat.actions import corrections
from combat.queries.records import record
from tests.support.games import character, lay_table, monster
from tests.support.records import entries_of, fought, rehashed


def h(*lines):
    return hashlib.sha256("\n".join(lines).encode("utf-8")).hexdigest()


def strangers_check(record):
    """The number of results whose chain, commitment, receipts and seed are as documented."""
    previous, results = "0" * 64, 0
    for link in record["entries"]:
        previous = h(previous, link["text"])
        assert link["hash"] == previous, "chain"
        entry = json.loads(link["text"])
        if entry["kind"] == "round_opened":
            commitment, standing = entry["commitment"], set()
        elif entry["kind"] == "order_sealed":
            standing.add(entry["receipt"])
        elif entry["kind"] == "order_withdrawn":
            standing.remove(entry["receipt"])
        elif entry["kind"] == "round_resolved":
            assert h(entry["secret"]) == commitment, "commitment"
            opened = sorted(entry["orders"], key=lambda order: order["seat"])
            receipts = {h(commitment, o["step"], o["seat"], o["nonce"], o["text"]) for o in opened}
            assert receipts == standing, "receipts"
            salts = [json.loads(o["text"]).get("salt", "") for o in opened if o["step"] == "orders"]
            assert entry["input"]["dice"]["seed"] == h(entry["secret"], *salts), "seed"
            results += 1
    assert record["fingerprint"].replace("-", "") == previous[:24], "fingerprint"
    return results


def test_a_stranger_can_check_a_record(db):
    table = lay_table([character("dwarf"), character("Élodie"), character("Zed"), monster("Troll")])
    table.seal("Élodie", salt="first try")
    table.seal("Élodie", salt="sel marin ✓")
    table.seal("dwarf", salt="rock")
    corrections.void(table.moderator, table.play(), "Again")
    table.play()
    assert strangers_check(record(table.combat)) == 2


def test_the_stranger_would_notice_other_dice(db):
    entries = entries_of(fought())
    entries[-1]["input"]["dice"]["seed"] = "luckier"
    with pytest.raises(AssertionError, match="seed"):
        strangers_check(rehashed(entries))


def test_the_worked_example_in_the_docs_is_right():
    page = (Path(__file__).parents[2] / "docs" / "record.md").read_text("utf-8")
    examples = re.findall(r"^printf '(.*)' \| sha256sum\n# ([0-9a-f]{64})", page, re.MULTILINE)
    assert len(examples) == 2
    assert [h(*lines.split(r"\n")) for lines, _ in examples] == [shown for _, shown in examples]
