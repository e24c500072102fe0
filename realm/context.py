"""What every template may know about this server."""

from django.conf import settings
from django.http import HttpRequest


def site(request: HttpRequest) -> dict[str, bool]:
    return {"sign_up_open": settings.REALM_ALLOW_SIGN_UP, "mail_is_set": bool(settings.EMAIL_HOST)}
