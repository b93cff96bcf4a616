"""Runs the commands on a page of the manual, as a reader would."""

import os
import re
import subprocess

from support.workspace import BIN, REPO

STEP = re.compile(r"```sh\n(.*?)```\n(?:\n```text\n(.*?)```)?", re.S)
END_OF_STEP = "-- end of step --"


def run_page(page, folder):
    """Run every `sh` block in one shell. Return each with the `text` block that follows it, and its real output."""
    steps = STEP.findall(page.read_text())
    script = "".join(f"{commands}echo '{END_OF_STEP}'\n" for commands, _ in steps)
    env = os.environ | {
        "PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}",
        "DBT_PROJECT_DIR": str(REPO),
        "DBT_TARGET_PATH": str(folder / "target"),
        "DBT_LOG_PATH": str(folder / "logs"),
    }
    shell = subprocess.run(
        ["bash", "-e", "-o", "pipefail", "-c", script], cwd=folder, env=env, capture_output=True, text=True
    )
    assert shell.returncode == 0, shell.stdout[-2000:] + shell.stderr
    return [(*step, output) for step, output in zip(steps, shell.stdout.split(END_OF_STEP)[:-1], strict=True)]


def lines(text):
    """The lines that hold anything, whatever the widths of their columns."""
    return [" ".join(line.split()) for line in text.splitlines() if line.strip()]
