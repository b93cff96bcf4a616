"""The warehouse connection for Trino, which commits each statement by itself."""

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import trino

from strata.connections import literal
from strata.errors import Refused, TrinoFailed
from strata.settings import Trino
from strata.warehouse import Row, Warehouse, sql_value


class TrinoWarehouse(Warehouse):
    is_duckdb = False

    def __init__(self, address: Trino) -> None:
        self.connection: Any = trino.dbapi.connect(
            host=address.host,
            port=address.port,
            user=address.user,
            catalog=address.catalog,
            http_scheme="http" if address.password is None else "https",
            auth=None if address.password is None else trino.auth.BasicAuthentication(address.user, address.password),
            timezone="UTC",
            max_attempts=1,
        )
        try:
            self.execute("show schemas")
        except TrinoFailed as error:
            raise Refused(
                f"Cannot connect to {address} as {address.user}: {error}\n"
                "Check that Trino is up, and STRATA_TRINO_HOST, _PORT, _USER, _CATALOG and _AUTH."
            ) from None

    def execute(self, sql: str) -> None:
        self.query(sql)

    def query(self, sql: str, *parameters: object) -> list[Row]:
        if parameters:
            sql = re.sub(r"\$(\d+)", lambda match: sql_value(parameters[int(match[1]) - 1]), sql)
        cursor = self.connection.cursor()
        try:
            rows = cursor.execute(sql).fetchall()
        except (trino.exceptions.Error, trino.exceptions.HttpError) as error:
            raise TrinoFailed(getattr(error, "message", error)) from None
        return [dict(zip([column[0] for column in cursor.description or ()], row, strict=False)) for row in rows]

    def columns(self, relation: str) -> dict[str, str]:
        schema, table = next(csv.reader([relation], delimiter="."))
        described = self.query(f"""
            select column_name, data_type from information_schema.columns
            where table_schema = lower({literal(schema)}) and table_name = lower({literal(table)})
            order by ordinal_position
        """)
        return {row["column_name"]: row["data_type"] for row in described}

    @contextmanager
    def transaction(self) -> Iterator[None]:
        yield

    def lock(self, relations: Iterable[str]) -> None:
        raise Refused("Removing history needs a transaction, which Trino lacks. It needs another DBT_TARGET.")
