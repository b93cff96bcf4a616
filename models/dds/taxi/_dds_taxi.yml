models:
  - name: fact_daily_trips
    description: >
      Sums of trips, kept and rejected, for each month's files, date, pickup zone and reason. A month is read again only
      when its files change. Zones are still ids here, so a new zone list reads no trips.
    columns:
      - {name: year, description: '{{ doc("taxi_year") }}'}
      - {name: month, description: '{{ doc("taxi_month") }}'}
      - {name: trip_date, description: '{{ doc("taxi_trip_date") }}'}
      - {name: pickup_zone_id, description: '{{ doc("taxi_pickup_zone_id") }}'}
      - {name: reason, description: '{{ doc("taxi_reason") }}'}
      - {name: trips, description: The number of trips.}
      - {name: amount, description: "The sum of their totals, in dollars."}
      - {name: distance_mi, description: "The sum of their distances, in miles."}
      - {name: duration_us, description: "The sum of their durations, in microseconds."}
