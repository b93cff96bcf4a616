models:
  - name: stg_trips_checked
    description: >
      Every trip, typed, with the first rule that it breaks. A value that does not fit its type is null here.
      The rules for trips are in this model and no other.
    columns: &checked_columns
      - &pickup_at {name: pickup_at, description: '{{ doc("taxi_pickup_at") }}'}
      - &dropoff_at {name: dropoff_at, description: '{{ doc("taxi_dropoff_at") }}'}
      - &pickup_zone_id {name: pickup_zone_id, description: '{{ doc("taxi_pickup_zone_id") }}'}
      - &dropoff_zone_id {name: dropoff_zone_id, description: '{{ doc("taxi_dropoff_zone_id") }}'}
      - &distance_mi {name: distance_mi, description: '{{ doc("taxi_distance_mi") }}'}
      - &total_amount {name: total_amount, description: '{{ doc("taxi_total_amount") }}'}
      - &payment_type_id {name: payment_type_id, description: '{{ doc("taxi_payment_type_id") }}'}
      - &year {name: year, description: '{{ doc("taxi_year") }}'}
      - &month {name: month, description: '{{ doc("taxi_month") }}'}
      - {name: file, description: '{{ doc("taxi_file") }}'}
      - {name: reason, description: '{{ doc("taxi_reason") }}'}

  - name: stg_trips
    description: The trips whose total is at least 0, that end after they begin, and that cover 0 to 1,000 miles.
    columns: [*pickup_at, *dropoff_at, *pickup_zone_id, *dropoff_zone_id, *distance_mi, *total_amount,
              *payment_type_id, *year, *month]

  - name: stg_trips_rejected
    description: Every trip that is not in `stg.trips`, with its file and the reason.
    columns: *checked_columns

  - name: stg_zones
    description: >
      One row for each zone, trimmed, with the service zone in lower case. A list that gives one id two meanings
      is refused.
    columns:
      - {name: zone_id, description: '{{ doc("taxi_zone_id") }}'}
      - {name: borough, description: '{{ doc("taxi_borough") }}'}
      - {name: zone_name, description: '{{ doc("taxi_zone_name") }}'}
      - {name: service_zone, description: '{{ doc("taxi_service_zone") }}'}
