"""Sequences a build: make sure of the warehouse, run dbt, report."""

import os
from collections.abc import Mapping, Sequence

import click

from strata import settings
from strata.errors import Refused
from strata.invoke_dbt import invoke_dbt
from strata.pxf import write_pxf_files
from strata.summary import print_summary
from strata.warehouse import sole_writer


def build_warehouse(arguments: Sequence[str], options: Mapping[str, str | tuple[str, ...] | bool | None]) -> None:
    """The macros read each option from a variable: see macros/build/options.sql."""
    check_target(arguments)
    variables = {
        f"STRATA_{name.upper()}": "\n".join(value) if isinstance(value, tuple) else str(value)
        for name, value in options.items()
        if value
    }
    # Unit tests check the models and not the data, so they belong to `dbt test`, and not to each day's load.
    variables["DBT_EXCLUDE_RESOURCE_TYPES"] = os.environ.get("DBT_EXCLUDE_RESOURCE_TYPES", "unit_test")
    with sole_writer():
        outcome = invoke_dbt(["build"], arguments, variables)
        print_summary(outcome)
    for warning in outcome.warnings:
        click.echo(f"Warning: {warning}", err=True)
    outcome.raise_failures()


def create_objects(arguments: Sequence[str]) -> None:
    check_target(arguments)
    with sole_writer():
        outcome = invoke_dbt(["build", "--empty", "--resource-type", "seed", "--resource-type", "model"], arguments)
    if settings.target() == "greenplum":
        click.echo(write_pxf_files(outcome.logged))
    outcome.raise_failures()


def check_target(arguments: Sequence[str]) -> None:
    """The lock and the summary must be about the warehouse that dbt builds."""
    if any(argument.partition("=")[0] in ("--target", "-t") for argument in arguments):
        raise Refused("Choose the target with DBT_TARGET, not with --target: DBT_TARGET=postgres strata build")
    settings.require_known_target()
