"""All that is decided about one table before its files are written."""

from dataclasses import dataclass

from strata.scaffold.casts import Cast
from strata.scaffold.catalog import Table
from strata.scaffold.names import Names
from strata.scaffold.windows import Windows


@dataclass(frozen=True)
class Plan:
    source: str
    table: Table
    """Without the columns that are left out."""
    rows: int
    names: Names
    columns: dict[str, str]
    """Each column's name in the warehouse. Every other field goes by its name at the source."""
    key: list[str]
    casts: dict[str, Cast]
    windows: Windows
    leave_out: list[str]
    always_leave_out: list[str]
