"""`strata docs`."""

from contextlib import suppress
from pathlib import Path

import click


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8080, show_default=True, help="0 takes any free port.")
@click.option("--output", type=click.Path(dir_okay=False, path_type=Path), help="Write one static file, and stop.")
def docs(port: int, output: Path | None) -> None:
    """Build the docs site, and serve it on this machine."""
    from strata.site import PageServer, build_page, write_page

    if output:
        write_page(output)
        click.echo(f"Wrote {output}")
        return
    with PageServer(port) as server:
        server.page = build_page()
        click.echo(f"Serving the docs at http://127.0.0.1:{server.server_port} until you press Ctrl+C.")
        with suppress(KeyboardInterrupt):
            server.serve_forever()
