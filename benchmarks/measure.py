"""Times a process, and gives each peer an environment of its own."""

import hashlib
import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

BIN = Path(sys.executable).parent
PEERS = Path(tempfile.gettempdir()) / f"strata-peers-{os.getuid()}"
# A server set up for work, where the tests' is set up to start and stop quickly.
SERVER_SETTINGS = {"fsync": "on", "autovacuum": "on", "shared_buffers": "2GB", "max_wal_size": "8GB"}
# A process inherits its parent's peak memory, so a small one stands between the benchmark and the tool.
STOPWATCH = """
import resource, subprocess, sys, time
started = time.perf_counter()
code = subprocess.run(sys.argv[1:], stdout=sys.stderr).returncode
print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
sys.exit(code)
"""


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak_mb: int


def measure(command: Sequence[str | Path], env: Mapping[str, str] = {}, cwd: Path | None = None) -> Cost:
    run = subprocess.run(
        [sys.executable, "-c", STOPWATCH, *command], env={**os.environ, **env}, cwd=cwd, capture_output=True, text=True
    )
    if run.returncode:
        raise subprocess.SubprocessError(f"{command} ended with {run.returncode}:\n{run.stderr[-4000:]}")
    seconds, peak = run.stdout.split()
    return Cost(float(seconds), int(peak) // (1024 * 1024 if sys.platform == "darwin" else 1024))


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
