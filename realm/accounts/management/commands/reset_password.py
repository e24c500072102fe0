"""`realm reset_password`: the operator's way to let someone back in."""

from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db.models import Q

from realm.accounts.letters import reset_link
from realm.accounts.models import User


class Command(BaseCommand):
    help = "Print a link with which someone chooses a new password. It works once, within a day."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("who", help="a sign-in name, a confirmed email address, a shown name, or #id")
        add("--create", action="store_true", help="make the account, even if sign-up is closed")

    def handle(self, *, who: str, create: bool, **options: Any) -> None:
        user = _create(who) if create else _find(who)
        self.stderr.write(f"Give this link to {_describe(user)} and nobody else:", str)
        self.stdout.write(reset_link(user))


def _create(name: str) -> User:
    username = User.normalize_username(name)
    if not (name.isprintable() and 0 < len(username) <= 60 and len(name) <= 60):
        raise CommandError("A sign-in name is 1 to 60 printable characters.")
    if User.objects.filter(username=username).exists():
        raise CommandError(f"Someone has the sign-in name {username!r} already.")
    return User.objects.create_user(username, name=name.strip())


def _find(who: str) -> User:
    if who.startswith("#") and who[1:].isdecimal():
        found = User.objects.filter(pk=int(who[1:]))
    else:
        found = User.objects.filter(username=User.normalize_username(who)) or User.objects.filter(
            Q(name__iexact=who) | Q(email__iexact=who, email_confirmed=True)
        )
    if not found:
        raise CommandError(f"Nobody here is known as {who!r}.")
    if len(found) > 1:
        people = "\n".join(f"  '#{user.pk}'  {_describe(user)}" for user in found)
        raise CommandError(f"Several people are known as {who!r}. Name one by id:\n{people}")
    return found[0]


def _describe(user: User) -> str:
    return f"{user.name} ({user.username or 'a guest'}, joined {user.joined:%Y-%m-%d})"
