"""Rate limits, kept in the database so that they hold across workers and machines."""

import math
from datetime import timedelta
from ipaddress import IPv6Address, IPv6Network, ip_address

from django.db import connection
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from realm.accounts.models import Allowance

# One statement, so that simultaneous tries are all counted. The ORM's upsert cannot add.
_COUNT_A_TRY = """
    INSERT INTO accounts_allowance AS allowance (key, used, ends) VALUES (%s, %s, %s)
    ON CONFLICT (key) DO UPDATE SET
        used = excluded.used + CASE WHEN allowance.ends > %s THEN allowance.used ELSE 0 END,
        ends = CASE WHEN allowance.ends > %s THEN allowance.ends ELSE excluded.ends END
    RETURNING used
"""


def spend(key: str, most: int, per: timedelta, tries: int = 1) -> int:
    """Counts tries. Gives 0 if they are within `most` `per` window, else seconds to wait."""
    now, digest = timezone.now(), _digest(key)
    stamp = connection.ops.adapt_datetimefield_value
    with connection.cursor() as cursor:
        cursor.execute(_COUNT_A_TRY, [digest, tries, stamp(now + per), stamp(now), stamp(now)])
        [(used,)] = cursor.fetchall()
    if used == tries:
        Allowance.objects.filter(ends__lte=now).delete()
    if used <= most:
        return 0
    ends = Allowance.objects.filter(key=digest).values_list("ends", flat=True).first() or now
    return max(1, math.ceil((ends - now).total_seconds()))


def forgive(key: str) -> None:
    Allowance.objects.filter(key=_digest(key)).delete()


def client(request: HttpRequest) -> str:
    """The visitor's address; for IPv6 their network, since one household has many addresses."""
    text: str = request.META.get("REMOTE_ADDR", "")
    try:
        address = ip_address(text)
    except ValueError:
        return text
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return text


def _digest(key: str) -> str:
    """Keys hold addresses, and whatever was typed as a sign-in name."""
    return salted_hmac("realm.accounts.limits", key, algorithm="sha256").hexdigest()
