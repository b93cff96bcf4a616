sources:
  - name: taxi
    description: >
      The files in `STRATA_RAW`, a folder or an S3 prefix. Each table here is `stg.X_ext`, a view that reads them where
      they lie and gives each column one name. A spelling matches whatever its letter case, spaces and underscores.
    schema: stg
    tables:
      - name: trips
        identifier: trips_ext
        description: One row for each trip, in monthly Parquet files. A trip has no id, and two may be equal.
        config:
          meta:
            path: trips/year=*/month=*/*.parquet
            spellings:
              pickup_at: [tpep_pickup_datetime, pickup_datetime, lpep_pickup_datetime, pickup_at]
              dropoff_at: [tpep_dropoff_datetime, dropoff_datetime, lpep_dropoff_datetime, dropoff_at]
              pickup_zone_id: [PULocationID, pu_location_id, pickup_location_id, pickup_zone_id]
              dropoff_zone_id: [DOLocationID, do_location_id, dropoff_location_id, dropoff_zone_id]
              distance_mi: [trip_distance, distance_mi]
              total_amount: [total_amount]
              payment_type_id: [payment_type, payment_type_id]
        columns:
          - {name: pickup_at, data_type: timestamp, description: '{{ doc("taxi_pickup_at") }}'}
          - {name: dropoff_at, data_type: timestamp, description: '{{ doc("taxi_dropoff_at") }}'}
          - {name: pickup_zone_id, data_type: double, description: '{{ doc("taxi_pickup_zone_id") }}'}
          - {name: dropoff_zone_id, data_type: double, description: '{{ doc("taxi_dropoff_zone_id") }}'}
          - {name: distance_mi, data_type: double, description: '{{ doc("taxi_distance_mi") }}'}
          - {name: total_amount, data_type: double, description: '{{ doc("taxi_total_amount") }}'}
          - {name: payment_type_id, data_type: double, description: '{{ doc("taxi_payment_type_id") }}'}
          - {name: file, data_type: varchar, description: '{{ doc("taxi_file") }}'}
          - {name: year, data_type: integer, description: '{{ doc("taxi_year") }}'}
          - {name: month, data_type: integer, description: '{{ doc("taxi_month") }}'}

      - name: zones
        identifier: zones_ext
        description: One row for each line of the zone list below its header, as text.
        config:
          meta:
            path: zones/zones.csv
            spellings:
              zone_id: [LocationID, zone_id]
              borough: [Borough]
              zone_name: [Zone, zone_name]
              service_zone: [service_zone]
        columns:
          - {name: zone_id, data_type: varchar, description: '{{ doc("taxi_zone_id") }}'}
          - {name: borough, data_type: varchar, description: '{{ doc("taxi_borough") }}'}
          - {name: zone_name, data_type: varchar, description: '{{ doc("taxi_zone_name") }}'}
          - {name: service_zone, data_type: varchar, description: '{{ doc("taxi_service_zone") }}'}
          - {name: file, data_type: varchar, description: '{{ doc("taxi_file") }}'}
