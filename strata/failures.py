"""Turns what dbt reports into a cause and a next step."""

import os
import re
from typing import Any

from strata.project import find_project

DBT_FRAMING = re.compile(r"^\s*(> (in macro|called by) .*|(Compilation|Runtime|Database) Error( in .*)?)$", re.M)
TRINO_FRAMING = re.compile(r'Trino\w+Error\(type=\w+, name=(\w+, )message="|", query_id=\w+\)')
# strata's own refusals start with the table's name, and already end with the next step.
REFUSAL = re.compile(r"\w+\.[^:\n]+: ")
# A macro cannot catch the engine's own errors, so these get their next step here.
NEXT_STEPS = {
    r"\._turn_\w+' does not exist|\._scratch_\w+' does not exist": "A later build has taken over. Let it end",
    r"Failed to read text of query": "Run `strata ddl` and give PXF the files that it writes",
    r"JDBC_ERROR|not supported for query: select": "Check that the source is up, and Trino's catalog for it",
    r"(HTTP|IO) Error.*\bHTTP\b": (
        "Check that the store is up, and STRATA_RAW, STRATA_LAKE, STRATA_S3_ENDPOINT, STRATA_S3_KEY_ID and "
        "DBT_ENV_SECRET_S3_SECRET"
    ),
    r"No magic bytes|too small to be a Parquet": "The file is cut short or is not Parquet. Replace or remove it",
}


def explain_result(result: Any) -> str:
    node = result.node
    if result.status in ("warn", "fail") and node.resource_type == "test":
        query = find_project().target / "compiled" / node.package_name / node.original_file_path
        where = query if query.is_file() else query / node.path
        return f"The test {node.name} found {result.failures:,} bad rows.\nTo see them, run the query in {where}"
    message = tidy(result.message or "")
    if REFUSAL.match(message):
        return message
    name = f"{node.schema}.{node.alias}" if node.resource_type in ("model", "seed") else node.name
    return explain_error(f"{name}: {message}")


def explain_error(message: str) -> str:
    log = find_project().logs / "dbt.log"
    step = next((step for cause, step in NEXT_STEPS.items() if re.search(cause, message)), "Correct that")
    return f"{tidy(message)}\n{step}, then run the command again. The details are in {log}"


def tidy(message: str) -> str:
    for name, secret in os.environ.items():
        if name.startswith("DBT_ENV_SECRET_") and secret.strip():
            message = message.replace(secret, "*****")
    message = TRINO_FRAMING.sub(r"\1", message)
    lines = DBT_FRAMING.sub("", message.removeprefix("[WARNING]: ")).splitlines()
    return "\n".join(line.strip() for line in lines if line.strip())
