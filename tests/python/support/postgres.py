"""A real Postgres server on loopback."""

import itertools
import os
import shutil
import subprocess
import tempfile
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from strata.connections import open_postgres
from strata.settings import Postgres
from support.programs import free_port, install

# Awkward on purpose: every test then shows that a password stays text.
PASSWORD = "s3cr'et \"pa$$ {{w}} \\%s"
OLDEST_VERSION = 15


def programs():
    """The machine's own Postgres if it has a recent one, or else conda-forge's."""
    for initdb in sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True):
        if float(initdb.parts[-3]) >= OLDEST_VERSION:
            return initdb.parent
    return install("postgresql")


def execute(database, sql, parameters=None):
    """Run and commit SQL, and return its rows if it has any."""
    with closing(open_postgres(database)) as connection:
        connection.autocommit = True
        cursor = connection.cursor()
        cursor.execute(sql, parameters)
        return cursor.fetchall() if cursor.description else None


class PostgresServer:
    def __init__(self, bin=None, **settings):
        self.bin = bin or programs()
        self.settings = {"fsync": "off", "autovacuum": "off", "max_connections": 200} | settings
        self.numbers = itertools.count(1)

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="strata-postgres-"))
        self.data, self.log = self.folder / "data", self.folder / "log"
        self.admin = Postgres("127.0.0.1", free_port(), "postgres", "postgres", PASSWORD)
        # Postgres will not run as root.
        self.owner = "nobody" if os.geteuid() == 0 else None
        if self.owner:
            shutil.chown(self.folder, self.owner)
        (self.folder / "password").write_text(PASSWORD)
        self.run("initdb", "-D", self.data, "-U", "postgres", "-A", "md5", "--pwfile=password", "--no-sync",
                 "--encoding=UTF8", "--locale=C")  # fmt: skip
        settings = self.settings | {
            "listen_addresses": "127.0.0.1",
            "port": self.admin.port,
            "unix_socket_directories": "",
        }
        with (self.data / "postgresql.conf").open("a") as file:
            file.writelines(f"{name} = '{value}'\n" for name, value in settings.items())
        self.run("pg_ctl", "-D", self.data, "-l", self.log, "--wait", "start")
        return self

    def __exit__(self, *exception):
        self.run("pg_ctl", "-D", self.data, "--mode=immediate", "stop")
        shutil.rmtree(self.folder)

    def run(self, program, *arguments):
        subprocess.run(
            [self.bin / program, *arguments], cwd=self.folder, user=self.owner, check=True, stdout=subprocess.DEVNULL
        )

    def create_database(self, template=None):
        name = f"db{next(self.numbers)}"
        execute(self.admin, f"create database {name} template {template.dbname if template else 'template0'}")
        return replace(self.admin, dbname=name)
