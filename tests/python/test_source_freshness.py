"""`dbt source freshness` on the reference sources."""


def test_the_bookings_are_fresh_when_just_read_however_old_their_rows_are(make_airline):
    output = make_airline("duckdb").dbt("source", "freshness", "--select", "source:bookings").output
    assert output.count("PASS freshness of bookings.") == 9
