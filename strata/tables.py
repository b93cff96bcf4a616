"""Prints rows as a table."""

from collections.abc import Mapping, Sequence
from numbers import Number

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text


def print_table(rows: Sequence[Mapping[str, object]]) -> None:
    """Numbers go to the right, text is never read as markup, and a column with no value is left out."""
    names = [name for name in (rows[0] if rows else {}) if any(row[name] is not None for row in rows)]
    if not names:
        return
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True, show_edge=False)
    for name in names:
        is_number = any(isinstance(row[name], Number) for row in rows)
        table.add_column(Text(name), justify="right" if is_number else "left", no_wrap=is_number, overflow="fold")
    for row in rows:
        table.add_row(*(cell(row[name]) for name in names))
    console = Console()
    # A log file has no width to keep to.
    Console(width=console.width if console.is_terminal else 1000).print(table, new_line_start=True)
    console.line()


def cell(value: object) -> Text:
    return Text("" if value is None else f"{value:,}" if isinstance(value, Number) else str(value))
