"""The repository's own GitHub workflow, and the example for users' projects."""

import subprocess

import pytest
from support.programs import install
from support.workspace import REPO


@pytest.mark.parametrize("workflow", [".github/workflows/ci.yml", "examples/github/warehouse.yml"])
def test_actionlint_finds_nothing(workflow):
    linted = subprocess.run([install("actionlint") / "actionlint", REPO / workflow], capture_output=True, text=True)
    assert linted.returncode == 0, linted.stdout + linted.stderr
