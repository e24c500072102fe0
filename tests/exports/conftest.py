"""An export's journey, through the pages."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from realm.accounts.models import User
from tests.support.games import client_for


@pytest.fixture
def download():
    def export(member):
        address = reverse("game_export", args=[member.game_id])
        return client_for(member).get(address, {"download": ""}).json()

    return export


@pytest.fixture
def importer(db):
    return User.objects.create_user("newcomer", name="Newcomer")


@pytest.fixture
def upload(client, importer):
    def send(export):
        raw = export if isinstance(export, bytes) else json.dumps(export).encode()
        client.force_login(importer)
        return client.post(reverse("game_import"), {"file": SimpleUploadedFile("game.json", raw)})

    return send


@pytest.fixture
def imported(upload, importer):
    """Imports an export, and gives the importer's membership of the new game."""

    def arrive(export):
        response = upload(export)
        assert response.status_code == 302, response.context["form"].errors
        return importer.memberships.last()

    return arrive
