"""A round as a 1200×630 PNG of who attacks whom, for link previews and forum posts."""

from combat.reports.report import Report


def picture(report: Report) -> bytes:
    """The PNG. Pillow is loaded on first use, since most web workers never draw."""
    from combat.reports.picture._table import draw_table  # noqa: PLC0415

    return draw_table(report)
