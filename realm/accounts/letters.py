"""The links that prove who someone is, and the emails that carry them."""

from datetime import timedelta

from django.contrib.auth.tokens import default_token_generator
from django.core import signing
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse

from realm.accounts.models import User
from realm.links import absolute
from realm.outbox.mail import queue_email

_CONFIRMATION = "realm.accounts.confirmation"


def send_confirmation(user: User, request: HttpRequest) -> bool:
    """False when there is no mail server to send it."""
    token = signing.dumps([user.pk, user.email], salt=_CONFIRMATION)
    link = absolute(reverse("confirm_email", args=[token]), request)
    body = render_to_string("accounts/mail/confirm.txt", {"link": link})
    return queue_email(user.email, "Confirm your address for Realm Referee", body)


def confirming(token: str) -> User | None:
    """Whose address the token confirms, if it is fresh and the address is still theirs."""
    try:
        pk, email = signing.loads(token, salt=_CONFIRMATION, max_age=timedelta(days=7))
    except signing.BadSignature:
        return None
    return User.objects.filter(pk=pk, email=email).first()


def reset_link(user: User) -> str:
    """Never on the request's host, which whoever asks for the email could forge."""
    token = default_token_generator.make_token(user)
    return absolute(reverse("reset_password", args=[user.pk, token]))


def send_reset(user: User) -> None:
    body = render_to_string("accounts/mail/reset.txt", {"person": user, "link": reset_link(user)})
    queue_email(user.email, "Your way back into Realm Referee", body)


def resetting(pk: int, token: str) -> User | None:
    """Whose password the link may set, if it is fresh and unused."""
    user = User.objects.filter(pk=pk).first()
    return user if default_token_generator.check_token(user, token) else None
