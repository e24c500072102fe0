"""One-click unsubscribing (RFC 8058)."""

from django.core.signing import BadSignature, Signer
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from realm.accounts.models import User
from realm.outbox.mail import UNSUBSCRIBE_SALT


# A mail provider posts here with no cookie or form: the signed link is the whole proof.
@csrf_exempt
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """Ask on a GET, which a mail scanner may send, and stop the notices on a POST."""
    reader = _reader(token)
    if request.method == "POST":
        reader.wants_email = False
        reader.save(update_fields=["wants_email"])
    return render(request, "outbox/unsubscribe.html", {"subscribed": reader.wants_email})


def _reader(token: str) -> User:
    try:
        return get_object_or_404(User, pk=Signer(salt=UNSUBSCRIBE_SALT, sep=".").unsign(token))
    except BadSignature:
        raise Http404 from None
