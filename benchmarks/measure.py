"""Times a process, and gives each peer an environment of its own."""

import hashlib
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

BIN = Path(sys.executable).parent
PEERS = Path(tempfile.gettempdir()) / f"strata-peers-{os.getuid()}"
# A server set up for work, where the tests' is set up to start and stop quickly.
SERVER_SETTINGS = {"fsync": "on", "autovacuum": "on", "shared_buffers": "2GB", "max_wal_size": "8GB"}


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak_mb: int


def measure(command: Sequence[str | Path], env: Mapping[str, str] = {}, cwd: Path | None = None) -> Cost:
    with tempfile.TemporaryFile("w+") as output:
        started = time.perf_counter()
        process = subprocess.Popen(command, env={**os.environ, **env}, cwd=cwd, stdout=output, stderr=output)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            output.seek(0)
            raise subprocess.SubprocessError(f"{command} ended with {process.returncode}:\n{output.read()[-4000:]}")
    return Cost(seconds, usage.ru_maxrss // (1024 * 1024 if sys.platform == "darwin" else 1024))


def median(costs: Sequence[Cost]) -> Cost:
    return Cost(round(statistics.median(cost.seconds for cost in costs), 1), max(cost.peak_mb for cost in costs))


def peer_python(*requirements: str) -> Path:
    """The Python of an environment that holds these packages."""
    folder = PEERS / hashlib.sha256(" ".join(requirements).encode()).hexdigest()[:12]
    if not (folder / ".installed").exists():
        subprocess.run([sys.executable, "-m", "venv", "--clear", folder], check=True)
        subprocess.run([folder / "bin" / "pip", "install", "--quiet", *requirements], check=True)
        (folder / ".installed").touch()
    return folder / "bin" / "python"
