"""Loads a day into the warehouse, one layer at a time.

Every rule about data is in the dbt project, and this DAG only sets the order. Airflow's `run_id` marks the rows as
`_load_id`. Any task can be retried: a build applies only what is still to do.
"""

from datetime import UTC, datetime

from airflow.providers.postgres.hooks.postgres import PostgresHook
from airflow.sdk import Variable, chain, dag, get_current_context, task
from airflow.sdk.exceptions import AirflowSkipException
from strata_command import SOURCE, strata


def build(*dbt_arguments: str) -> None:
    strata("build", "--load-id", get_current_context()["run_id"], *dbt_arguments)


def demo_days() -> str:
    """The generator lists its days in this comment, which it commits with their rows."""
    return PostgresHook(SOURCE).get_first(
        "select coalesce(obj_description(to_regnamespace('bookings'), 'pg_namespace'), 'no days')"
    )[0]


# A build reads the source as it is now, so a missed day cannot be caught up, and needs no catching up.
@dag(
    schedule="@daily",
    start_date=datetime(2025, 1, 1, tzinfo=UTC),
    catchup=False,
    max_active_runs=1,
    default_args={"retries": 2},
    doc_md=__doc__,
    tags=["strata"],
)
def strata_daily():
    @task
    def note_demo_days() -> str:
        """Note which days the demo source has. A real source skips this task and the next."""
        if Variable.get("strata_demo", default="false").lower() != "true":
            raise AirflowSkipException("The variable strata_demo is not true, so nothing is generated.")
        return demo_days()

    @task
    def generate_demo_day(days_before: str):
        """Add the next day, unless an earlier try of this task already has."""
        if demo_days() == days_before:
            strata("generate")

    @task(trigger_rule="none_failed")
    def load_stg():
        """Land the windows whose fingerprint changed."""
        build("--select", "path:models/stg", "path:seeds", "--resource-type", "model", "--resource-type", "seed")

    @task
    def check_row_counts():
        """Stop here unless stg holds as many rows as the source counted."""
        build("--select", "path:models/stg", "--resource-type", "test")

    @task
    def load_ods():
        """Turn the landed rows into versions and delete versions, and test them."""
        build("--select", "path:models/ods")

    @task
    def build_dds():
        """Recompute the dimensions and facts that the new versions touch, and test them."""
        build("--select", "path:models/dds")

    @task
    def build_dm():
        """Recompute the marts, and check their revenue."""
        build("--select", "path:models/dm")

    @task
    def show_summary():
        """Log each table's last load."""
        strata("status")

    chain(
        generate_demo_day(note_demo_days()),
        load_stg(),
        check_row_counts(),
        load_ods(),
        build_dds(),
        build_dm(),
        show_summary(),
    )


strata_daily()
