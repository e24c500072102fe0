"""Draws each round once before it is stored, since the log could never let go of a bad one."""

from django.template.loader import render_to_string

from combat.record.mismatch import Mismatch
from combat.record.scheme import Json
from combat.reports.board import stops
from combat.reports.changes import told
from combat.reports.forum import post, summary_post
from combat.reports.picture import picture
from combat.reports.report import Report
from combat.rules import RULES_VERSION


class Rehearsal:
    """Takes a chain's entries in order."""

    def __init__(self) -> None:
        self._previous: Json = {"figures": []}

    def take(self, entry: Json) -> None:
        try:
            if entry["kind"] in ("round_opened", "scene_edited"):
                self._show_scene(entry["scene"])
            elif entry["kind"] in ("round_resolved", "round_corrected"):
                self._show_scene(entry["input"])
                _show_result(entry)
        except Exception as error:
            # The renderers trust what is stored, so a malformed round can raise anything.
            raise Mismatch(
                f"its round is malformed, and can't be shown ({error!r:.200})"
            ) from error

    def _show_scene(self, scene: Json) -> None:
        render_to_string("exports/rehearsal.html", {"scene": scene})
        list(told(self._previous, scene))
        self._previous = scene


def _show_result(entry: Json) -> None:
    report = Report(entry["input"], entry["result"])
    render_to_string("exports/rehearsal.html", {"scene": report.result["next"], "report": report})
    stops(report.result["events"])
    post(report, "text")
    summary_post([report], "text")
    # The slowest by far, and safe for a result that this engine has just replayed.
    if entry["rules_version"] != RULES_VERSION:
        picture(report)
