"""The greenplum target on Postgres 12, which Greenplum 7 is built from.

The clauses that only Greenplum knows are noted and taken out. A foreign table stands for each PXF table, and a view at
the source for each of PXF's query files.
"""

import itertools
import re
from contextlib import contextmanager
from unittest.mock import patch

from support.postgres import execute
from support.workspace import REPO, Workspace, variables_for

NAME = r'"(?:[^"]|"")+"'
DISTRIBUTION = rf"distributed (?:replicated|randomly|by \({NAME}(?:, {NAME})*\))"
STORAGE = r"with \(appendoptimized = true, orientation = column, compresstype = zstd, compresslevel = \d\)"
EXTERNAL_TABLE = re.compile(
    r"create external (?P<temporary>temporary )?table (?P<table>.*?\n\s*\)) "
    r"location \('pxf://query:(?P<query>\w+)\?PROFILE=jdbc&SERVER=strata&QUOTE_COLUMNS=true'\) "
    r"format 'custom' \(formatter = 'pxfwritable_import'\)",
    re.S,
)
SERVERS = [f"pxf_{n}" for n in range(8)]


class GreenplumWorkspace(Workspace):
    def __init__(self, postgres, postgres_12, root, name="reference", project=REPO):
        super().__init__(postgres, root, "greenplum", name, project)
        self.warehouse = postgres_12.create_database()
        self.env |= variables_for(self.warehouse, "STRATA_PG", "DBT_ENV_SECRET_PG_PASSWORD")
        self.statements, self.before_read = [], lambda: None
        self.reads = {}
        source = self.source
        execute(self.warehouse, "create extension postgres_fdw")
        for server in SERVERS:
            execute(
                self.warehouse,
                f"create server {server} foreign data wrapper postgres_fdw options (host %s, port %s, dbname %s);"
                f"create user mapping for public server {server} options (user %s, password %s)",
                [source.host, str(source.port), source.dbname, source.user, source.password],
            )

    def place_pxf_files(self):
        self.edit_source("drop schema if exists pxf cascade; create schema pxf")
        for file in (self.folder / "target" / "pxf" / "queries").iterdir():
            self.edit_source(f'create view pxf."{file.stem}" as select * from ({file.read_text()}) pxfsubquery')

    def set_up(self, *arguments):
        """As the manual says: the first files let PXF read the source's catalog, and the second its tables."""
        refusal = self.strata("ddl", *arguments, ok=False)
        self.place_pxf_files()
        self.strata("ddl", *arguments)
        self.place_pxf_files()
        return refusal

    def strata(self, *arguments, **options):
        with self.translating():
            return super().strata(*arguments, **options)

    def query(self, sql):
        return execute(self.warehouse, sql)

    @contextmanager
    def translating(self):
        from dbt.adapters.sql import SQLConnectionManager

        send = SQLConnectionManager.add_query

        def add_query(manager, sql, *arguments, **options):
            self.statements.append(sql)
            return send(manager, self.for_postgres(sql, manager.get_thread_identifier()), *arguments, **options)

        with patch.object(SQLConnectionManager, "add_query", add_query):
            yield

    def for_postgres(self, sql, thread):
        if found := EXTERNAL_TABLE.search(sql):
            create = f"create foreign table {'pg_temp.' if found['temporary'] else ''}{found['table']}"
            options = f"options (schema_name 'pxf', table_name '{found['query']}')"
            # Each PXF read sees the source anew. Those of one foreign server would share a snapshot.
            self.reads[thread] = (f"{create} server {server} {options}" for server in itertools.cycle(SERVERS))
            return sql.replace(found[0], next(self.reads[thread]))
        if "from _pxf where" in sql:
            self.before_read()
            sql = f"drop foreign table _pxf; {next(self.reads[thread])}; {sql}"
        sql = sql.replace("set local optimizer = off;", "")
        sql = re.sub(rf"set {DISTRIBUTION}", "set without cluster", sql)
        return re.sub(rf"(?:{STORAGE} )?{DISTRIBUTION}(?=\s*(;|$))", "", sql)
