"""A source and a warehouse for one test, and the commands that users run on them."""

import os
import shutil
import subprocess
import sys
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from click.testing import CliRunner

from strata.cli import main
from strata.connections import open_duckdb
from strata.invoke_dbt import environment
from support.postgres import execute

REPO = Path(__file__).parents[3]
SHARED = REPO.parent / "shared"
BIN = Path(sys.executable).parent
ENGINES = ["duckdb", "postgres"]


@dataclass
class Run:
    code: int
    output: str


def variables_for(database, prefix, password_variable):
    return {
        f"{prefix}_HOST": database.host,
        f"{prefix}_PORT": str(database.port),
        f"{prefix}_USER": database.user,
        f"{prefix}_DB": database.dbname,
        password_variable: database.password,
    }


class Workspace:
    """Starts with an empty Postgres source and an empty warehouse.

    Workspaces of one name and engine have the same paths and databases, so dbt parses the project once for them all.
    Making one therefore empties the one before it.
    """

    def __init__(self, postgres, root, engine, name="reference", project=REPO):
        self.postgres, self.engine, self.project = postgres, engine, project
        self.folder = root / f"{name}-{engine}"
        self.home = self.folder / "data"
        self.source = replace(postgres.admin, dbname=f"{name}_{engine}_source")
        self.warehouse = replace(postgres.admin, dbname=f"{name}_{engine}_warehouse")
        self.env = {
            "DBT_TARGET": engine,
            "DBT_PROJECT_DIR": str(project),
            "DBT_PROFILES_DIR": str(project),
            "DBT_TARGET_PATH": str(self.folder / "target"),
            "DBT_LOG_PATH": str(self.folder / "logs"),
            "STRATA_HOME": str(self.home),
            **variables_for(self.source, "STRATA_SOURCE", "DBT_ENV_SECRET_SOURCE_PASSWORD"),
            **variables_for(self.warehouse, "STRATA_PG", "DBT_ENV_SECRET_PG_PASSWORD"),
        }
        self.restore(None)

    def use_demo_source(self):
        del self.env["STRATA_SOURCE_HOST"]

    def save(self, label):
        """Keep the source and the warehouse as they are, for restore()."""
        for database in self.source, self.warehouse:
            self.copy_database(database.dbname, f"{database.dbname}_{label}")
        shutil.copytree(self.home, self.folder / label, dirs_exist_ok=True)

    def restore(self, label):
        for database in self.source, self.warehouse:
            self.copy_database(f"{database.dbname}_{label}" if label else "template0", database.dbname)
        shutil.rmtree(self.home, ignore_errors=True)
        self.home.mkdir(parents=True)
        if label:
            shutil.copytree(self.folder / label, self.home, dirs_exist_ok=True)

    def copy_database(self, original, copy):
        execute(self.postgres.admin, f"drop database if exists {copy} with (force)")
        execute(self.postgres.admin, f"create database {copy} template {original} strategy file_copy")

    def strata(self, *arguments, ok=True, input=None, **env):
        """Run a command in this process, which saves dbt's start-up. A traceback fails the test."""
        with environment(self.env | env):
            result = CliRunner().invoke(main, list(map(str, arguments)), input=input, catch_exceptions=False)
        return self.checked(Run(result.exit_code, result.output), ok)

    def build(self, *arguments, **options):
        return self.strata("build", *arguments, **options)

    def dbt(self, *arguments, ok=True, **env):
        """Run plain dbt in this process. Of the runner it has only the caches; start() has not even those."""
        from dbt.adapters.duckdb.connections import DuckDBConnectionManager
        from dbt.cli.main import dbtRunner

        from strata.quicken_dbt import quickened

        with (
            environment(self.env | env),
            quickened(self.folder / "target", is_build=False),
            CliRunner().isolation() as (_, _, output),
        ):
            result = dbtRunner().invoke([*map(str, arguments), "--no-use-colors"])
            DuckDBConnectionManager.close_all_connections()
            sys.stdout.flush()
            return self.checked(Run(0 if result.success else 1, output.getvalue().decode()), ok)

    def start(self, program, *arguments, **env):
        """Start `strata` or `dbt` as a process of its own."""
        return subprocess.Popen(
            [BIN / program, *map(str, arguments)],
            env=os.environ | self.env | env,
            cwd=self.project,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def checked(self, run, ok):
        assert (run.code == 0) == ok, run.output
        assert "Traceback" not in run.output, run.output
        return run

    def edit_source(self, sql, parameters=None):
        return execute(self.source, sql, parameters)

    def query(self, sql):
        """Run and commit SQL on the warehouse."""
        if self.engine == "postgres":
            return execute(self.warehouse, sql)
        with closing(open_duckdb(self.home / "warehouse.duckdb")) as connection:
            return connection.execute(sql).fetchall()

    def column(self, sql):
        return [row[0] for row in self.query(sql)]

    def value(self, sql):
        [[value]] = self.query(sql)
        return value
