"""Email: account messages to any address, and notices to those who asked for them."""

from email.utils import make_msgid, parseaddr
from smtplib import SMTPRecipientsRefused, SMTPResponseException
from textwrap import shorten

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.signing import Signer
from django.urls import reverse

from realm.accounts.models import User
from realm.links import absolute
from realm.outbox.failure import DeliveryError, RefusedError
from realm.outbox.models import Message
from realm.outbox.queue import enqueue

UNSUBSCRIBE_SALT = "realm.outbox.unsubscribe"

_LONGEST_SUBJECT = 200
_PERMANENT = 500


def mail_is_set_up() -> bool:
    """Whether the operator has named a mail server."""
    return bool(settings.EMAIL_HOST)


def gets_email(user: User) -> bool:
    """Whether notices reach this person: only at a confirmed address, and only if wanted."""
    return mail_is_set_up() and bool(user.email) and user.email_confirmed and user.wants_email


def queue_email(to: str, subject: str, body: str, *, key: str | None = None) -> bool:
    """Queue an email that its reader has just asked for, such as a confirmation link."""
    return mail_is_set_up() and enqueue({"to": to, **_content(subject, body)}, key=key)


def queue_notice(user: User, subject: str, body: str, *, key: str, topic: str = "") -> bool:
    """Queue a notice, if this person takes them."""
    if not gets_email(user):
        return False
    return enqueue(_content(subject, body), key=key, topic=topic, user=user)


def send_email(message: Message) -> None:
    """Hand one message to the mail server, or raise a DeliveryError."""
    try:
        _email(message).send()
    except SMTPRecipientsRefused as refusal:
        code = max(code for code, _ in refusal.recipients.values())
        failure = RefusedError if code >= _PERMANENT else DeliveryError
        raise failure(f"The mail server refused the address ({code}).") from None
    except SMTPResponseException as refusal:
        raise DeliveryError(f"The mail server refused ({refusal.smtp_code}).") from None
    except OSError as fault:
        raise DeliveryError(f"The mail server did not answer ({type(fault).__name__}).") from None


def _content(subject: str, body: str) -> dict[str, str]:
    # The id is fixed now, so that a mailbox can drop a copy sent again after a crash.
    domain = parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition("@")[2]
    return {"subject": _header_text(subject), "body": body, "id": make_msgid(domain=domain)}


def _header_text(text: str) -> str:
    """One line, in which nothing reads as an RFC 2047 encoded word."""
    printable = "".join(letter if letter.isprintable() else " " for letter in text)
    return shorten(printable.replace("=?", "= ?"), _LONGEST_SUBJECT, placeholder="…")


def _email(message: Message) -> EmailMessage:
    content = message.content
    headers = {"Message-ID": content["id"], "Auto-Submitted": "auto-generated"}
    email = EmailMessage(content["subject"], content["body"], headers=headers)
    if message.user:
        _address_notice(email, message.user)
    else:
        email.to = [content["to"]]
    return email


def _address_notice(email: EmailMessage, user: User) -> None:
    if not gets_email(user):
        raise RefusedError("Its reader no longer takes notices.")
    token = Signer(salt=UNSUBSCRIBE_SALT, sep=".").sign(str(user.pk))
    link = absolute(reverse("unsubscribe", args=[token]))
    email.to = [user.email]
    email.body = f"{email.body}\n\n-- \nTo stop these notices:\n{link}\n"
    email.extra_headers["List-Unsubscribe"] = f"<{link}>"
    email.extra_headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
