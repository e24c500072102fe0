"""Email, through a mail server on loopback."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django.db import connection, transaction
from django.test import Client
from django.utils import timezone

from realm.accounts.models import User
from realm.outbox import queue
from realm.outbox.delivery import deliver_due
from realm.outbox.mail import queue_email, queue_notice
from realm.outbox.models import Message

pytestmark = pytest.mark.django_db


@pytest.fixture
def reader():
    return User.objects.create_user("elf", email="elf@example.org", email_confirmed=True)


@pytest.fixture
def clock(time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    return time_machine


def test_a_key_is_sent_once_and_its_text_is_then_forgotten(smtp):
    assert queue_email("elf@example.org", "Confirm", "a private link", key="once")
    assert deliver_due() == 1
    assert not queue_email("elf@example.org", "Confirm", "a private link", key="once")
    assert deliver_due() == 0
    assert [mail["To"] for mail in smtp.mail] == ["elf@example.org"]
    assert Message.objects.get().content == {}


def test_nothing_is_queued_without_a_mail_server(settings, reader):
    settings.EMAIL_HOST = ""
    assert not queue_email(reader.email, "Confirm", "link")
    assert not queue_notice(reader, "Your move", "link", key="move")
    assert not Message.objects.exists()


def test_a_change_that_is_rolled_back_sends_nothing(smtp, reader):
    with transaction.atomic():
        queue_notice(reader, "Your move", "link", key="move")
        transaction.set_rollback(True)
    assert deliver_due() == 0


@pytest.mark.parametrize("change", [{"email_confirmed": False}, {"wants_email": False}])
def test_notices_need_a_confirmed_address_that_still_wants_them(smtp, reader, change):
    queue_notice(reader, "Your move", "link", key="before")
    User.objects.update(**change)
    assert not queue_notice(User.objects.get(), "Your move", "link", key="after")
    deliver_due()
    assert smtp.mail == []


def test_unsubscribing_takes_one_post_and_a_get_changes_nothing(smtp, reader):
    queue_notice(reader, "Your move", "link", key="move")
    deliver_due()
    [mail] = smtp.mail
    link = mail["List-Unsubscribe"].strip(" <>")
    assert mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    assert link in mail.get_content()
    assert f"<{link}>".encode() in smtp.raw[0]

    client, path = Client(enforce_csrf_checks=True), urlsplit(link).path
    assert "Stop the notices" in client.get(path).text
    assert client.post(path[:-2] + "é/").status_code == 404
    assert User.objects.get().wants_email
    assert "Notices are off" in client.post(path, {"List-Unsubscribe": "One-Click"}).text
    assert not User.objects.get().wants_email


@pytest.mark.parametrize(
    ("subject", "read"),
    [
        ("Łukasz\r\nBcc: x@example.org", "Łukasz Bcc: x@example.org"),
        ("Elf\u2028To: x", "Elf To: x"),
        ("=?utf-8?q?Elf?=", "= ?utf-8?q?Elf?="),
    ],
)
def test_a_subject_stays_text(smtp, reader, subject, read):
    queue_notice(reader, subject, "link", key="move")
    deliver_due()
    [mail] = smtp.mail
    assert (mail["Subject"], mail["To"], mail["Bcc"]) == (read, reader.email, None)


def test_a_passing_refusal_is_retried_with_backoff(smtp, clock):
    smtp.refusals += ["451 Later"] * 2
    queue_email("elf@example.org", "Confirm", "link")
    tries = []
    for seconds in (0, 29, 1, 59, 1):
        clock.shift(seconds)
        tries.append(deliver_due())
    assert tries == [1, 0, 1, 0, 1]
    assert len(smtp.mail) == 1


@pytest.mark.parametrize(("refusal", "tries"), [("550 Nobody", 1), ("451 Later", 14)])
def test_a_lasting_refusal_is_given_up_and_logs_no_address(smtp, clock, caplog, refusal, tries):
    smtp.refusals += [refusal] * 20
    queue_email("elf@example.org", "Confirm", "link")
    for _ in range(20):
        deliver_due()
        clock.shift(timedelta(hours=6))
    assert Message.objects.values_list("state", "attempts").get() == ("failed", tries)
    assert refusal[:3] in caplog.text
    assert "elf@" not in caplog.text


def test_a_crashed_workers_message_goes_out_when_its_lease_ends(smtp, clock):
    queue_email("elf@example.org", "Confirm", "link")
    abandoned = queue.lease()
    assert deliver_due() == 0
    clock.shift(timedelta(minutes=5))
    assert deliver_due() == 1
    queue.finish(abandoned, Message.State.FAILED)
    assert (Message.objects.get().state, len(smtp.mail)) == ("sent", 1)


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_two_workers_send_each_message_once(smtp):
    def work(_):
        try:
            return deliver_due()
        finally:
            connection.close()

    for number in range(30):
        queue_email("elf@example.org", f"{number}", "link")
    with ThreadPoolExecutor(2) as workers:
        assert sum(workers.map(work, range(2))) == 30
    assert sorted(int(mail["Subject"]) for mail in smtp.mail) == list(range(30))


def test_old_news_is_withdrawn(smtp, reader):
    queue_notice(reader, "Old", "link", key="old", topic="round 1")
    queue_notice(reader, "New", "link", key="new", topic="round 2")
    queue.withdraw("round 1")
    deliver_due()
    assert [mail["Subject"] for mail in smtp.mail] == ["New"]


def test_only_long_finished_messages_are_pruned(smtp, clock):
    queue_email("elf@example.org", "Old", "link", key="old")
    deliver_due()
    clock.shift(timedelta(days=2))
    queue_email("elf@example.org", "Recent", "link", key="recent")
    deliver_due()
    queue_email("elf@example.org", "Waiting", "link", key="waiting")
    clock.shift(timedelta(days=29))
    queue.prune()
    assert set(Message.objects.values_list("key", flat=True)) == {"recent", "waiting"}
