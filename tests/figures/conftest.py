import csv
import json
import os
import shutil
import socket
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path

import duckdb
import psycopg
import pytest
from typer.testing import CliRunner

from numguard_spacy import FactSet
from numguard_spacy.cli.app import app

PASSWORD = "s3cret-Zebra"
COLUMNS = "month TEXT, day DATE, region TEXT, is_repeat INTEGER, amount DOUBLE PRECISION"
ORDERS = [
    *(("2026-09", "2026-09-30", "North", int(n < 15), 10.25) for n in range(36)),
    *(("2026-09", "2026-09-01", "South", int(n < 3), 0.1) for n in range(12)),
    *(("2026-08", "2026-08-31", "North", int(n < 6), 20.0) for n in range(30)),
]
REPEAT_RATE = {
    "name": "repeat_rate",
    "label": "repeat purchase rate",
    "unit": "%",
    "sentence": "The repeat purchase rate in {region} was {value}%.",
    "source_ids": ["orders"],
    "query": "SELECT region, 100.0 * avg(is_repeat) AS value, count(*) AS sample_size\n"
    "FROM orders WHERE month = $period GROUP BY region\n",
}


@pytest.fixture(scope="session")
def postgres():
    """The URL of a throw-away server on loopback, for its superuser."""
    found = [shutil.which("initdb"), *sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))]
    if not (initdb := next(filter(None, found), None)):
        pytest.skip("no PostgreSQL server: initdb is neither on PATH nor under /usr/lib/postgresql")
    pg_ctl = Path(initdb).with_name("pg_ctl")
    user = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None  # it refuses to run as root
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:

        def run(*command):
            subprocess.run(command, cwd=folder, user=user, check=True, stdout=subprocess.DEVNULL)

        Path(folder, "password").write_text(PASSWORD)
        if user:
            shutil.chown(folder, user)
        run(
            initdb,
            "data",
            "-U",
            "owner",
            "--pwfile=password",
            "-A",
            "scram-sha-256",
            "-E",
            "UTF8",
            "--no-locale",
            "-N",
        )
        options = f"-p {port} -h 127.0.0.1 -k '' -c fsync=off"
        run(pg_ctl, "start", "-w", "-D", "data", "-l", "log", "-o", options)
        try:
            yield f"postgresql://owner:{PASSWORD}@127.0.0.1:{port}/postgres"
        finally:
            run(pg_ctl, "stop", "-D", "data", "-m", "immediate")


class Shop:
    """A table of orders in one kind of database, and the commands that use it."""

    ORDERS, REPEAT_RATE, PASSWORD = ORDERS, REPEAT_RATE, PASSWORD

    def __init__(self, kind, db):
        self.kind, self.db = kind, db
        self.fill(ORDERS)

    def fill(self, rows):
        values = ", ".join(str(row).replace("None", "NULL") for row in rows)
        script = f"DROP TABLE IF EXISTS orders; CREATE TABLE orders ({COLUMNS});"
        script += f"INSERT INTO orders VALUES {values};"
        Path("data").mkdir(exist_ok=True)
        if self.kind == "csv":
            with Path("data/orders.csv").open("w", newline="", encoding="utf-8") as stream:
                csv.writer(stream).writerows([("month", "day", "region", "is_repeat", "amount"), *rows])
        elif self.kind == "sqlite":
            with closing(sqlite3.connect(self.db)) as connection:
                connection.executescript(script)
        elif self.kind == "parquet":
            with duckdb.connect() as connection:
                connection.execute(f"{script} COPY orders TO 'data/orders.parquet'")
        else:
            with (duckdb if self.kind == "duckdb" else psycopg).connect(self.db) as connection:
                connection.execute(script)

    @staticmethod
    def run(*arguments):
        return CliRunner().invoke(app, list(arguments), catch_exceptions=False)

    def build(self, *figures, period="2026-09", sectors=None, db=None):
        """A figure may be given as its query alone."""
        figures = [{"name": "probe", "query": each} if isinstance(each, str) else each for each in figures]
        Path("spec.json").write_text(json.dumps({"sectors": sectors or {"retail": figures or [REPEAT_RATE]}}))
        return self.run(
            "figures", "build", "spec.json", "--db", db or self.db, "--period", period, "--out", "facts"
        )

    def facts(self, *figures, **options):
        done = self.build(*figures, **options)
        assert done.exit_code == 0, done.output
        return FactSet.load("facts/retail.json")

    def refusal(self, *figures, **options):
        """The one line of a build that fails, and changes no file."""
        before = self.files()
        done = self.build(*figures, **options)
        assert (done.exit_code, self.files()) == (2, before), done.output
        [line] = done.output.splitlines()
        return line

    def verify(self, *options):
        return self.run("figures", "verify", "facts", "--db", self.db, *options)

    @staticmethod
    def files():
        paths = (path for path in Path().rglob("*") if path.is_file() and path.name != "spec.json")
        return {path: path.read_bytes() for path in paths}


@pytest.fixture
def shop(request, tmp_path, monkeypatch):
    """CSV, unless a test names the kinds with `indirect=True`."""
    monkeypatch.chdir(tmp_path)
    kind = getattr(request, "param", "csv")
    if kind == "postgres":
        return Shop(kind, request.getfixturevalue("postgres"))
    return Shop(kind, "data" if kind in ("csv", "parquet") else "data/shop.db")
