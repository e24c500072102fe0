"""A time as its reader should see it."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from django import template
from django.utils import dateformat, timezone
from django.utils.html import format_html
from django.utils.timesince import timesince

register = template.Library()


@register.simple_tag
def moment(when: datetime | None, zone: str | None = None, relative: object = False) -> str:
    """Name the time in `zone`. With none it is in UTC, and site.js moves it to the browser's."""
    if not when:
        return ""
    local = when.astimezone(ZoneInfo(str(zone)) if zone else UTC)
    return format_html(
        '<time datetime="{}" data-zone="{}"><span>{} {}</span>{}</time>',
        when.astimezone(UTC).isoformat(timespec="seconds"),
        zone or "",
        dateformat.format(local, "D j M Y, H:i"),
        _zone_name(local),
        format_html(' <span class="relative">({})</span>', _distance(when)) if relative else "",
    )


def _zone_name(local: datetime) -> str:
    name = local.tzname() or ""
    return name if name.isalpha() else f"UTC{name}"


def _distance(when: datetime) -> str:
    now = timezone.now()
    if when > now:
        return f"in {timesince(now, when, depth=1)}"
    return f"{timesince(when, now, depth=1)} ago"
