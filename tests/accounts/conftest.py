"""People and their mail."""

import re

import pytest

from realm.accounts.models import User
from realm.outbox.delivery import deliver_due


@pytest.fixture
def moderator(db):
    return User.objects.create_user("warden", "seven league boots", name="The Warden")


@pytest.fixture
def guest(db):
    return User.objects.create_guest("Elf")


@pytest.fixture
def mailed_links(settings, mailoutbox):
    """Gives the site a mail server. Calling it gives the link in each email sent so far."""
    settings.EMAIL_HOST = "127.0.0.1"

    def links():
        deliver_due()
        return [re.search(r"http\S+", email.body)[0] for email in mailoutbox]

    return links
