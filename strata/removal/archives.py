"""The archive files, and audit.archives, which says which of them count.

A file is entered there before it is written, and becomes live in the transaction that deletes its rows. So after a
kill each row is in the warehouse or in a live file, and every other file is known and can be deleted.
"""

import re
from contextlib import AbstractContextManager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from uuid import uuid4

from strata import settings
from strata.connections import literal, quoted
from strata.errors import Refused
from strata.models import Model
from strata.removal.parquet import Parquet
from strata.warehouse import Row, Warehouse


@dataclass(frozen=True)
class File:
    name: str
    row_count: int
    horizon: datetime | None

    @property
    def path(self) -> Path:
        return folder() / self.name


def folder() -> Path:
    return settings.home() / "archive"


class Archives:
    def __init__(self, warehouse: Warehouse) -> None:
        self.warehouse, self.parquet = warehouse, Parquet(warehouse)

    def files_of(self, model: Model) -> list[File]:
        rows = self.warehouse.query(f"""
            select file as name, row_count, horizon from audit.archives
            where table_name = {literal(str(model))} and is_live and file is not null
            order by written_at
        """)
        files = [File(**row) for row in rows]
        for file in files:
            if not file.path.exists():
                raise Refused(
                    f"{model}: the archive {file.path} is missing. Check STRATA_HOME, or put the file back.\n"
                    f"If it is gone for good, run: update audit.archives set file = null where file = '{file.name}'"
                )
            self.check_count(file)
        return files

    def check_count(self, file: File) -> None:
        if (found := self.parquet.count(file.path)) != file.row_count:
            raise Refused(
                f"{file.path} should hold {file.row_count} rows, but holds {found}. Restore it from a backup."
            )

    def opened(
        self, file: File, columns: dict[str, str], narrow_to: list[str] | None = None, like: Row | None = None
    ) -> AbstractContextManager[str]:
        """`narrow_to` and `like` skip rows that differ from a row of texts, in the columns where text can tell."""
        tests = [
            f"cast({quoted(name)} as text) = {literal(like[name])}"
            for name in narrow_to or []
            if like and columns[name] in ("smallint", "integer", "bigint", "uuid", "text", "varchar")
        ]
        return self.parquet.read(file.path, columns, " and ".join(tests) or "true")

    def announce(self, model: Model, row_count: int, horizon: datetime | None) -> File:
        """Enter a file that is about to be written. Call it outside of a transaction."""
        now = datetime.now(UTC)
        folders = [re.sub(r"[^\w-]", "_", name) for name in (model.node["database"], model.node["schema"], model.table)]
        file = File("/".join([*folders, f"{now:%Y%m%dT%H%M%S}-{uuid4().hex[:8]}.parquet"]), row_count, horizon)
        self.warehouse.record(
            "audit.archives",
            table_name=model,
            file=file.name,
            row_count=row_count,
            horizon=horizon,
            written_at=now,
            is_live=False,
        )
        return file

    def set_live(self, file: File, is_live: bool) -> None:
        self.warehouse.execute(f"update audit.archives set is_live = {is_live} where file = {literal(file.name)}")

    def delete_leftovers(self) -> None:
        for row in self.warehouse.query("select file from audit.archives where not is_live"):
            (folder() / row["file"]).unlink(missing_ok=True)
        self.warehouse.execute("delete from audit.archives where not is_live")
