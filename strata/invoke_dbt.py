"""Runs dbt in this process, with a progress bar in place of its own output."""

import atexit
import gc
import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any
from unittest.mock import patch

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

from strata import settings
from strata.errors import Refused
from strata.failures import explain_error, explain_result, tidy
from strata.project import find_project

QUIET = ["--log-level", "none", "--log-level-file", "debug", "--no-use-colors", "--no-send-anonymous-usage-stats"]
SHOWN_WARNINGS = {"JinjaLogWarning", "NoNodesForSelectionCriteria", "NothingToDo"}
atexit.register(gc.freeze)


@dataclass
class Outcome:
    invocation_id: str = ""
    results: list[Any] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    logged: list[str] = field(default_factory=list)

    def raise_failures(self) -> None:
        if self.failures:
            raise Refused("\n\n".join(self.failures))


def invoke_dbt(command: Sequence[str], arguments: Sequence[str] = (), variables: Mapping[str, str] = {}) -> Outcome:
    """Run a dbt command. The user's `arguments` come last, so that they win."""
    # dbt makes millions of objects that live to the end, and collecting them in vain slows it by a fifth.
    gc.set_threshold(200_000, 20, 20)
    project, outcome = find_project(), Outcome()
    paths = {
        "DBT_PROJECT_DIR": str(project.root),
        "DBT_PROFILES_DIR": str(project.profiles),
        "DBT_TARGET_PATH": str(project.target),
        "DBT_LOG_PATH": str(project.logs),
    }
    # Only where the profile would get it wrong, since another value makes dbt parse the project again.
    if settings.home() != Path(os.environ.get("STRATA_HOME") or "data").absolute():
        paths["STRATA_HOME"] = str(settings.home())

    with progress_bar() as progress, environment(paths | dict(variables)):
        task = progress.add_task("Starting dbt", total=None)
        with lazy_parsers():
            from dbt.adapters.duckdb.connections import DuckDBConnectionManager
            from dbt.cli.main import dbtRunner

            from strata.quicken_dbt import quickened

        def follow(event: Any) -> None:
            outcome.invocation_id = event.info.invocation_id
            if event.info.name == "LogStartLine":
                progress.update(task, description=event.data.node_info.node_name[:40], total=event.data.total)
            elif event.info.name == "NodeFinished":
                progress.advance(task)
            elif event.info.name == "JinjaLogDebug":
                outcome.logged.append(event.data.msg)
            elif event.info.name in SHOWN_WARNINGS:
                outcome.warnings.append(tidy(event.info.msg))

        # dbt saves sys.argv in its log and its results, and strata's own arguments may be a person's key.
        own_arguments, sys.argv = sys.argv, ["dbt", *command, *arguments]
        try:
            with quickened(project.target, is_build=command[0] == "build"):
                returned = dbtRunner(callbacks=[follow]).invoke([*command, *QUIET, *arguments])
        finally:
            sys.argv = own_arguments
        # dbt would hold the warehouse file until this process ends.
        DuckDBConnectionManager.close_all_connections()

    outcome.results = list(getattr(returned.result, "results", []))
    outcome.warnings += [explain_result(result) for result in outcome.results if result.status == "warn"]
    outcome.failures = [explain_result(result) for result in outcome.results if result.status in ("error", "fail")]
    if not returned.success and not outcome.failures:
        outcome.failures = [explain_error(str(returned.exception or "dbt failed."))]
    return outcome


@contextmanager
def lazy_parsers() -> Iterator[None]:
    """dbt's import would write a parser for each of many classes that a build never reads. Their stubs repeat."""
    compile_once = cache(compile)

    def run(source: str, *scopes: Any) -> None:
        exec(compile_once(source, "<string>", "exec"), *scopes)

    with (
        patch("mashumaro.config.BaseConfig.lazy_compilation", True),
        patch("mashumaro.core.meta.code.builder.exec", run, create=True),
    ):
        yield


def progress_bar() -> Progress:
    console = Console(stderr=True)
    columns = TextColumn("{task.description:<40}", markup=False), BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
    return Progress(*columns, console=console, transient=True, disable=not console.is_terminal, refresh_per_second=4)


@contextmanager
def environment(variables: Mapping[str, str]) -> Iterator[None]:
    before = dict(os.environ)
    os.environ.update(variables)
    try:
        yield
    finally:
        os.environ.clear()
        os.environ.update(before)
