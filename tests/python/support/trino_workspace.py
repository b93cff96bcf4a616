"""A workspace whose warehouse is on a Trino cluster. A cluster has one source and one warehouse."""

import re
from contextlib import closing
from datetime import UTC, datetime
from unittest.mock import patch

import trino
from trino.mapper import TimestampWithTimeZoneValueMapper

from support.postgres import execute
from support.workspace import REPO, Workspace, variables_for

SCHEMAS = "select nspname from pg_namespace where nspname !~ '^pg_|^information_schema$'"


class TrinoWorkspace(Workspace):
    def __init__(self, cluster, root, name="reference", project=REPO):
        self.cluster = cluster
        super().__init__(cluster.postgres, root, "trino", name, project)
        self.source = cluster.source
        self.env |= variables_for(self.source, "STRATA_SOURCE", "DBT_ENV_SECRET_SOURCE_PASSWORD") | cluster.env
        self.empty()

    def empty(self):
        for [schema] in execute(self.source, SCHEMAS):
            execute(self.source, f'drop schema "{schema}" cascade')
        execute(self.source, "create schema public")
        execute(self.cluster.catalog, "truncate iceberg_tables, iceberg_namespace_properties")
        for schema in set(self.column("show schemas from views")) - {"information_schema"}:
            self.query(f'drop schema views."{schema}" cascade')

    def query(self, sql):
        """A view is found by the name that it has on the other engines."""
        sql = re.sub(r"(?<![.\w])ods\.\w+_(current|history)\b", r"views.\g<0>", sql)
        port = self.cluster.ports["coordinator"]
        with (
            closing(trino.dbapi.connect("127.0.0.1", port, "tests", catalog="warehouse", timezone="UTC")) as client,
            patch.object(TimestampWithTimeZoneValueMapper, "map", to_datetime),
        ):
            return list(map(tuple, client.cursor().execute(sql).fetchall()))


def to_datetime(mapper, text, usual=TimestampWithTimeZoneValueMapper.map):
    """Reads the year that stands for infinity as psycopg2 reads infinity."""
    if text and re.match(r"[-+]?60000-", text):
        return (datetime.min if text.startswith("-") else datetime.max).replace(tzinfo=UTC)
    return usual(mapper, text)
