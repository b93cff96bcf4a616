data_tests:
  - name: sales_have_their_dimensions
    description: >
      Every key of `fact_flight_sales` finds its row in its dimension. It returns the flight dates and dimensions
      for which one does not. An airport that the source lacks, and a date outside the calendar, are no failure.

  - name: revenue_reaches_the_fact
    description: >
      Every live segment is in `fact_flight_sales` at its price, and the fact holds no other. It returns the segments
      that differ. A segment that still waits for its ticket, booking, flight or route is no failure.

  - name: revenue_reaches_the_marts
    description: >
      `fact_flight_loads` and each mart hold as much revenue as the fact that they sum. It returns each model that
      does not, with both totals. A build compares only the models that it selects; `dbt test` compares them all,
      so it also reports a mart that was left behind.
