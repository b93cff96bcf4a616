sources:
  - name: bookings
    description: >
      The airline's operational database. Each table here is `stg.X_ext`, a read-only view of the source table
      in its own types: a view on an attached database on DuckDB, and a foreign table on Postgres.
    schema: stg
    config:
      tags: [bookings]
      meta: {source_schema: bookings}
      loaded_at_query: "{{ strata.last_landed() }}"
      freshness:
        warn_after: {count: 26, period: hour}
        error_after: {count: 3, period: day}
    tables:
      - name: airplanes
        identifier: airplanes_ext
        description: One row for each airplane model.
        config:
          meta: {source_table: airplanes_data}
        columns:
          - {name: airplane_code, description: '{{ doc("airplane_code") }}'}
          - {name: model, description: '{{ doc("model") }}'}
          - {name: range, description: '{{ doc("range") }}'}
          - {name: speed, description: '{{ doc("speed") }}'}

      - name: airports
        identifier: airports_ext
        description: One row for each airport.
        config:
          meta: {source_table: airports_data}
        columns:
          - {name: airport_code, description: '{{ doc("airport_code") }}'}
          - {name: airport_name, description: '{{ doc("airport_name") }}'}
          - {name: city, description: '{{ doc("city") }}'}
          - {name: country, description: '{{ doc("country") }}'}
          - {name: coordinates, description: '{{ doc("coordinates") }}'}
          - {name: timezone, description: '{{ doc("timezone") }}'}

      - name: seats
        identifier: seats_ext
        description: One row for each seat in an airplane model's cabin.
        columns:
          - {name: airplane_code, description: '{{ doc("airplane_code") }}'}
          - {name: seat_no, description: '{{ doc("seat_no") }}'}
          - {name: fare_conditions, description: '{{ doc("fare_conditions") }}'}

      - name: routes
        identifier: routes_ext
        description: One row for each route and each period in which one timetable holds for it.
        columns:
          - {name: route_no, description: '{{ doc("route_no") }}'}
          - {name: validity, description: '{{ doc("validity") }}'}
          - {name: departure_airport, description: '{{ doc("departure_airport") }}'}
          - {name: arrival_airport, description: '{{ doc("arrival_airport") }}'}
          - {name: airplane_code, description: '{{ doc("airplane_code") }}'}
          - {name: days_of_week, description: '{{ doc("days_of_week") }}'}
          - {name: scheduled_time, description: '{{ doc("scheduled_time") }}'}
          - {name: duration, description: '{{ doc("duration") }}'}

      - name: flights
        identifier: flights_ext
        description: One row for each flight. Its status and actual times change in place.
        columns:
          - {name: flight_id, description: '{{ doc("flight_id") }}'}
          - {name: route_no, description: '{{ doc("route_no") }}'}
          - {name: status, description: '{{ doc("status") }}'}
          - {name: scheduled_departure, description: '{{ doc("scheduled_departure") }}'}
          - {name: scheduled_arrival, description: '{{ doc("scheduled_arrival") }}'}
          - {name: actual_departure, description: '{{ doc("actual_departure") }}'}
          - {name: actual_arrival, description: '{{ doc("actual_arrival") }}'}

      - name: bookings
        identifier: bookings_ext
        description: One row for each booking. A cancelled booking is deleted, and some are committed late.
        columns:
          - {name: book_ref, description: '{{ doc("book_ref") }}'}
          - {name: book_date, description: '{{ doc("book_date") }}'}
          - {name: total_amount, description: '{{ doc("total_amount") }}'}

      - name: tickets
        identifier: tickets_ext
        description: One row for each passenger and direction of a booking.
        columns:
          - {name: ticket_no, description: '{{ doc("ticket_no") }}'}
          - {name: book_ref, description: '{{ doc("book_ref") }}'}
          - {name: passenger_id, description: '{{ doc("passenger_id") }}'}
          - {name: passenger_name, description: '{{ doc("passenger_name") }}'}
          - {name: outbound, description: '{{ doc("outbound") }}'}

      - name: segments
        identifier: segments_ext
        description: One row for each flight on a ticket.
        columns:
          - {name: ticket_no, description: '{{ doc("ticket_no") }}'}
          - {name: flight_id, description: '{{ doc("flight_id") }}'}
          - {name: fare_conditions, description: '{{ doc("fare_conditions") }}'}
          - {name: price, description: '{{ doc("price") }}'}

      - name: boarding_passes
        identifier: boarding_passes_ext
        description: One row for each segment that was checked in. Boarding fills in its number and time.
        columns:
          - {name: ticket_no, description: '{{ doc("ticket_no") }}'}
          - {name: flight_id, description: '{{ doc("flight_id") }}'}
          - {name: seat_no, description: '{{ doc("seat_no") }}'}
          - {name: boarding_no, description: '{{ doc("boarding_no") }}'}
          - {name: boarding_time, description: '{{ doc("boarding_time") }}'}
