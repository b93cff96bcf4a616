models:
  - name: mart_daily_zone
    description: |
      The kept trips, summed. With `STRATA_LAKE` set it is stored in DuckLake, partitioned by year and month.

      **Grain:** one row for each pickup date, borough and zone name, within each month's files.

      Try: which boroughs earn the most?

      ```sql
      select borough, sum(trips) as trips, sum(revenue) as revenue
      from dm.mart_daily_zone
      group by borough
      order by revenue desc
      ```
    columns:
      - {name: trip_date, description: '{{ doc("taxi_trip_date") }}'}
      - {name: borough, description: "The borough of the pickup, or `Unknown` if the zone list lacks it."}
      - {name: zone_name, description: "The zone of the pickup, or `Unknown` if the zone list lacks it."}
      - {name: trips, description: The number of kept trips.}
      - {name: revenue, description: "The sum of their totals, in dollars. Reversals are rejected, and not subtracted."}
      - {name: avg_distance_mi, description: "Their mean distance in miles, not rounded."}
      - {name: avg_duration_min, description: "Their mean duration in minutes, not rounded."}
      - {name: year, description: '{{ doc("taxi_year") }}'}
      - {name: month, description: '{{ doc("taxi_month") }}'}
