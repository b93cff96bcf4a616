"""Breaks the macros on purpose, one way at a time, and checks that a test notices: `make mutants`."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from support.workspace import REPO, SHARED

# The macro file, a piece of it, what that becomes, and the tests that should fail on DuckDB.
MUTANTS = {
    "drop the outer hash": ("windows/fingerprints", "strata.summable_hash(", "(", "fingerprints"),
    "give every column one seed": ("dialect/source_expressions", "loop.index * 2 ** 34", "1", "fingerprints"),
    "compare counts alone": (
        "windows/fingerprints",
        "or at_source.fingerprint is distinct from landed.fingerprint",
        "",
        "fingerprints",
    ),
    "miss windows that are gone": ("windows/fingerprints", "full join (", "left join (", "refusals"),
    "flip the watermark's bound": ("windows/watermark", "microseconds=-1", "microseconds=0", "watermark"),
    "skip the delete step": ("versions/apply_load", "deleted and missing", "none", "watermark"),
    "forget moved rows": (
        "versions/apply_load",
        "{% if counts | sum(attribute='moved') %}",
        "{% if false %}",
        "model_changes",
    ),
    "hash columns in the model's order": (
        "versions/content_hash",
        "columns | dictsort(true)",
        "columns.items()",
        "model_changes",
    ),
    "keep the hash of a deleted row": (
        "versions/apply_load",
        "ods.stored_columns, '1')",
        "ods.stored_columns, '0')",
        "source_changes",
    ),
    "refuse at exactly half": ("versions/check_mass_delete", "deleted * 2 <= live", "deleted * 2 < live", "refusals"),
    "trust the clock": ("audit/landings", "| max if earlier", "| first if earlier", "loads"),
    "touch only what a row is now": (
        "recompute/recompute_touched",
        "and _version > 1)",
        "and false)",
        "source_changes",
    ),
    "log only the rows that were added": (
        "recompute/replace_rows",
        "sum(_sign) <> 0",
        "sum(_sign) > 0",
        "source_changes",
    ),
}


def is_caught(file, original, broken, tests):
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder) / "strata"
        shutil.copytree(REPO, copy, symlinks=True, ignore=shutil.ignore_patterns(".*", "*.duckdb", "target", "logs"))
        (copy.parent / "shared").symlink_to(SHARED)
        macro = copy / "macros" / f"{file}.sql"
        assert original in macro.read_text(), f"{file} no longer holds {original!r}"
        macro.write_text(macro.read_text().replace(original, broken))
        command = [
            sys.executable,
            "-m",
            "pytest",
            "-x",
            "-q",
            "--tb=no",
            "-k",
            "duckdb",
            f"tests/python/test_{tests}.py",
        ]
        run = subprocess.run(
            command, cwd=copy, env=os.environ | {"PYTHONPATH": str(copy)}, capture_output=True, text=True
        )
        print(next((line for line in run.stdout.splitlines() if line.startswith(("FAILED", "ERROR"))), "missed"))
        return run.returncode == 1


if __name__ == "__main__":
    missed = []
    for name in sys.argv[1:] or MUTANTS:
        print(f"{name}: ", end="", flush=True)
        if not is_caught(*MUTANTS[name]):
            missed.append(name)
    sys.exit(f"No test noticed: {', '.join(missed)}" if missed else 0)
