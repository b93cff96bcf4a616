"""Creates the warehouse's objects, and loads nothing.

Trigger it by hand: once on a new warehouse, so that you can grant access before there is data. It is safe to repeat.
"""

from airflow.sdk import dag, task
from strata_command import strata


@dag(schedule=None, max_active_runs=1, default_args={"retries": 2}, doc_md=__doc__, tags=["strata"])
def strata_ddl():
    @task
    def create_objects():
        """Create every schema, external table and empty table that is missing."""
        strata("ddl")

    create_objects()


strata_ddl()
