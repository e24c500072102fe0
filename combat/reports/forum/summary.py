"""The post for a finished combat: who fell, to whom, and who is left."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from combat.reports.forum import sections
from combat.reports.forum.flavours import FLAVOURS, Flavour
from combat.reports.forum.layout import Section, compose, ending, few, listed
from combat.reports.report import Report
from combat.reports.story import words


def summary_post(
    reports: Sequence[Report],
    flavour: str,
    *,
    title: str = "",
    link: str = "",
    fingerprint: str = "",
) -> str:
    """A whole combat in one of FLAVOURS, from the attempt that stands at each round."""
    markup = FLAVOURS[flavour]
    body = [
        *sections.opening(markup, title or "The combat", ()),
        Section([f"The combat is over after {words.count(len(reports), 'round')}."]),
        listed(markup, "For the record", map(markup.escape, _remarks(reports))),
        listed(markup, "At the end", map(markup.escape, _survivors(markup, reports))),
        listed(markup, "Tally", map(markup.escape, _tally(reports))),
        listed(markup, "Kills, in order", map(markup.escape, _kills(reports))),
    ]
    return compose(markup, body, ending(markup, fingerprint, link))


def _in_round(report: Report, sentence: str) -> str:
    return f"Round {report.round.get('round', 1)}: {sentence}"


def _remarks(reports: Sequence[Report]) -> Iterator[str]:
    for report in reports:
        yield from (_in_round(report, remark) for remark in report.remarks)


def _kills(reports: Sequence[Report]) -> Iterator[str]:
    for report in reports:
        for kill in report.result.get("kills", ()):
            yield _in_round(report, sections.kill(kill))


def _tally(reports: Sequence[Report]) -> Iterator[str]:
    credited = defaultdict(list)
    for report in reports:
        for kill in report.result.get("kills", ()):
            if kill.get("credit"):
                credited[kill["credit"]].append(kill)
    for name, kills in credited.items():
        gains = filter(None, [words.count(len(kills), "kill"), sections.rewards(kills)])
        yield f"{name}: {', '.join(gains)}."


def _survivors(markup: Flavour, reports: Sequence[Report]) -> Iterator[str]:
    # Without blows the moderator keeps track of deaths, and the last result doesn't know of them.
    if not reports or "dead" not in reports[-1].result:
        return
    left = reports[-1].result["next"]["figures"]
    if standing := [figure["name"] for figure in left if not figure.get("absent")]:
        yield f"Still standing: {words.listed(few(markup, standing))}."
    if fled := [name for report in reports for name in report.result.get("fled", ())]:
        yield f"Fled: {words.listed(few(markup, fled))}."
