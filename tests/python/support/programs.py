"""Installs servers from conda-forge, with no root and no conda."""

import asyncio
import fcntl
import os
import socket
import tempfile
from pathlib import Path

# Outside the home folder, because Postgres runs as another user when the tests run as root.
CACHE = Path(tempfile.gettempdir()) / f"strata-programs-{os.getuid()}"


def install(package, *also):
    """Return the folder that holds the package's programs."""
    import rattler

    prefix = CACHE / package.replace("=", "-")
    CACHE.mkdir(exist_ok=True)
    with (CACHE / f"{package}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (prefix / ".installed").exists():

            async def solve_and_install():
                records = await rattler.solve(
                    ["conda-forge"], [package, *also], virtual_packages=rattler.VirtualPackage.detect()
                )
                await rattler.install(records, prefix, show_progress=False)

            asyncio.run(solve_and_install())
            (prefix / ".installed").touch()
    return prefix / "bin"


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]
