"""The benchmark runs, and keeps to its own data. No timing is asserted."""

import psycopg

from tests.support.servers import Site


def tables(url):
    with psycopg.connect(url) as database:
        query = "SELECT tablename FROM pg_tables WHERE schemaname !~ '^(pg_|information_)'"
        return [name for (name,) in database.execute(query)]


def test_it_reports_rows_and_leaves_nothing_behind(tmp_path):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    site = Site(tmp_path / "site", TMPDIR=str(scratch))
    report = site.run("benchmark", "--quick", "--rows", "scale").stdout

    assert "5 games and 50 rounds, against 2 games and 20 rounds" in report
    assert list(scratch.iterdir()) == []
    assert not (site.folder / "realm.sqlite3").exists()


def test_it_borrows_only_an_empty_postgres_and_never_the_sites_own(postgres, site):
    scratch = postgres.new_database()
    report = site.run("benchmark", "--quick", "--rows", "crowd", "--postgres", scratch).stdout
    assert report.startswith("PostgreSQL")
    assert "pass  Errors" in report
    assert tables(scratch) == tables(site.env["DATABASE_URL"]) == []

    with psycopg.connect(scratch) as database:
        database.execute("CREATE TABLE treasure (gold integer)")
    refused = site.run("benchmark", "--postgres", scratch, check=False)
    assert "That database has tables" in refused.stderr
    assert tables(scratch) == ["treasure"]
