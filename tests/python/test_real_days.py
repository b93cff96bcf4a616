"""Three days of a real airline's database."""

from support import demodb


def stored_rows(workspace):
    counts = [f"(select count(*) from {layer}.{table})" for layer in ("stg", "ods") for table in demodb.TABLES]
    return workspace.query(f"select {', '.join(counts)}")


def hashes(workspace):
    return {table: sorted(workspace.column(f"select content_hash from ods.{table}")) for table in demodb.TABLES}


def test_each_day_is_exact_and_both_engines_store_the_same_versions(make_workspace):
    duckdb, postgres = make_workspace("duckdb"), make_workspace("postgres")
    for workspace in duckdb, postgres:
        for day in demodb.DAYS:
            demodb.load(workspace, day)
            workspace.build("--select", "tag:bookings")
            assert demodb.differences(workspace) == []

        before = stored_rows(workspace)
        workspace.build("--select", "tag:bookings")
        assert stored_rows(workspace) == before

        modes = "select mode from audit.builds where table_name = 'dds.fact_flight_sales' order by build_no"
        assert workspace.column(modes) == ["rebuild", "incremental", "incremental"]
    assert hashes(duckdb) == hashes(postgres)
