"""Fixtures that run a test on SQLite and, if it is marked `postgres`, again on PostgreSQL."""

from contextlib import contextmanager

import pytest
from django.core.management import call_command
from django.db import connection, connections

from realm import database as realm_database
from realm import environment
from realm.games.models import Game
from tests.support.postgres import Postgres, find_programs
from tests.support.programs import require
from tests.support.servers import Site


def pytest_generate_tests(metafunc):
    marked = metafunc.definition.get_closest_marker("postgres")
    if marked and "postgres" not in metafunc.fixturenames:
        metafunc.parametrize("database", ["sqlite", "postgres"], indirect=True)


@pytest.fixture(autouse=True)
def database(request):
    """Which database this run of the test is on: "sqlite" or "postgres"."""
    return getattr(request, "param", "postgres" if "postgres" in request.fixturenames else "sqlite")


@pytest.fixture(scope="session")
def _cluster():
    require(find_programs(), "PostgreSQL")
    cluster = Postgres()
    yield cluster
    cluster.remove()


@pytest.fixture
def postgres(_cluster):
    """The running cluster. A test that asks for it runs on PostgreSQL only, and may stop it."""
    if not _cluster.is_running:
        _cluster.start()
    return _cluster


@pytest.fixture
def new_site(request, database, tmp_path_factory):
    """Makes empty sites for real processes, on this run's database unless `on` names another."""
    sites = []

    def make(on=database, **variables):
        if on == "postgres" and "DATABASE_URL" not in variables:
            variables["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
        sites.append(Site(tmp_path_factory.mktemp("site"), **variables))
        return sites[-1]

    yield make
    for each in sites:
        each.close()


@pytest.fixture
def site(new_site):
    return new_site()


@pytest.fixture(scope="session")
def _migrated_postgres(_cluster, django_db_blocker):
    if not _cluster.is_running:
        _cluster.start()
    config = environment.postgres(_cluster.new_database())
    config["OPTIONS"]["pool"]["max_size"] = 64  # Tests use threads where a server has processes.
    with django_db_blocker.unblock(), _connected_to(config):
        call_command("migrate", verbosity=0)
    return config


@contextmanager
def _connected_to(config):
    usual, usual_connection = connections.settings["default"], connections["default"]
    connections.settings.update(connections.configure_settings({"default": config}))
    connections["default"] = connections.create_connection("default")
    try:
        yield
    finally:
        realm_database.disconnect()
        connections.settings["default"], connections["default"] = usual, usual_connection


@pytest.fixture
def _chosen_database(request, database, django_db_setup):
    if database == "sqlite":
        yield
        return
    request.getfixturevalue("postgres")
    with _connected_to(request.getfixturevalue("_migrated_postgres")):
        yield


@pytest.fixture
def _django_db_helper(_chosen_database, _django_db_helper):
    """Wraps the fixture behind all of pytest-django's database access."""
    yield
    if not connection.in_atomic_block:
        # The flush that follows could not delete the log, which goes only with its game.
        Game.objects.all().delete()
