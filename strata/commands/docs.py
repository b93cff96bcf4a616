"""`strata docs`."""

import shutil
from pathlib import Path

import click


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), default=8080, show_default=True)
@click.option("--output", type=click.Path(dir_okay=False, path_type=Path), help="Write one static file, and stop.")
def docs(port: int, output: Path | None) -> None:
    """Build the docs site, and serve it on this machine."""
    from strata.invoke_dbt import invoke_dbt
    from strata.project import find_project

    invoke_dbt(["docs", "generate", "--static"]).raise_failures()
    if output:
        shutil.copyfile(find_project().target / "static_index.html", output)
        click.echo(f"Wrote {output}")
        return
    click.echo(f"Serving the docs at http://127.0.0.1:{port}. Press Ctrl+C to stop.")
    invoke_dbt(["docs", "serve", "--host", "127.0.0.1", "--port", str(port), "--no-browser"]).raise_failures()
