"""What a row costs on a Trino cluster, from the difference between two sizes of one table."""

import tempfile
from pathlib import Path

import click
from support.postgres import PostgresServer
from support.s3 import S3Server
from support.trino import TrinoCluster
from support.trino_workspace import TrinoWorkspace

from benchmarks.measure import SERVER_SETTINGS, measure
from benchmarks.shapes import USUAL, Items
from benchmarks.tables import CHECKSUM
from benchmarks.tools import strata
from strata.tables import print_table


@click.command()
@click.option("--rows", "sizes", multiple=True, default=[100_000, 3_000_000], show_default=True)
def trino(sizes: list[int]) -> None:
    """Time a first load and a day on a coordinator and two workers."""
    with (
        PostgresServer(**SERVER_SETTINGS) as postgres,
        S3Server() as s3,
        TrinoCluster(postgres, s3, is_for_short_queries=False) as cluster,
        tempfile.TemporaryDirectory() as root,
    ):
        # The first round only warms Java up.
        results = [time_size(cluster, Path(root, str(n)), rows) for n, rows in enumerate([sizes[0], *sizes])]
        print_table(results[1:])


def time_size(cluster: TrinoCluster, root: Path, rows: int) -> dict[str, object]:
    workspace, items = TrinoWorkspace(cluster, root, "shop", root / "shop"), Items(USUAL, rows, "usual")
    workspace.edit_source(items.create())
    tool = strata(workspace, {})

    def load() -> float:
        workspace.edit_source("vacuum analyze")
        seconds = measure(tool.command, workspace.env, workspace.project).seconds
        if workspace.query(CHECKSUM.format(tool.current_rows)) != workspace.edit_source(CHECKSUM.format("items")):
            raise click.ClickException("The warehouse differs from the source.")
        return round(seconds, 1)

    first = load()
    sizes = {
        f"{layer}, bytes a row": workspace.value(f'select sum(file_size_in_bytes) from {layer}."items$files"') // rows
        for layer in ("stg", "ods")
    }
    workspace.edit_source(items.next_day())
    day = load()
    landed = workspace.value("select landed_rows from audit.landings order by load_ts desc limit 1")
    return {"rows": rows, "first load, s": first, "a day, s": day, "rows landed in it": landed, **sizes}
