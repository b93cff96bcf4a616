"""Runs the `strata` command for a task. strata has an environment of its own, so dbt's pins never meet Airflow's."""

import os
import subprocess

from airflow.sdk import Connection, Variable
from airflow.sdk.log import mask_secret

SOURCE = "strata_source"
WAREHOUSE = "strata_warehouse"


def strata(*arguments: str) -> None:
    """Passwords go from the connections straight into the environment, so no template or argument holds one."""
    variables = {
        "DBT_TARGET": "postgres",
        **variables_for(SOURCE, "STRATA_SOURCE", "DBT_ENV_SECRET_SOURCE_PASSWORD"),
        **variables_for(WAREHOUSE, "STRATA_PG", "DBT_ENV_SECRET_PG_PASSWORD"),
    }
    command = [Variable.get("strata_command", default="strata"), *arguments]
    with subprocess.Popen(
        command,
        cwd=Variable.get("strata_project"),
        env=os.environ | variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as process:
        try:
            for line in process.stdout:
                print(line, end="")
        except BaseException:
            # A task that times out must not leave its build running beside the retry.
            process.kill()
            raise
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)


def variables_for(connection_id: str, prefix: str, password_variable: str) -> dict[str, str]:
    connection = Connection.get(connection_id)
    if not connection.host:
        raise ValueError(f"The connection {connection_id} has no host. Set one, such as localhost.")
    if connection.password:
        mask_secret(connection.password)
    return {
        f"{prefix}_HOST": connection.host,
        f"{prefix}_PORT": str(connection.port or ""),
        f"{prefix}_USER": connection.login or "",
        f"{prefix}_DB": connection.schema or "",
        password_variable: connection.password or "",
    }
