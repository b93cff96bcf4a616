models:
  - name: dim_calendar
    description: |
      One row for each day from 2000 to 2099. It reads no source, so it is built once.
    columns:
      - {name: date_sk, description: "The date as a number, such as 20251029."}
      - {name: date_actual, description: "The day itself, as a date."}
      - {name: year_actual, description: "The year, such as 2025."}
      - {name: quarter_actual, description: "The quarter of the year, from 1 to 4."}
      - {name: month_actual, description: "The month of the year, from 1 to 12."}
      - {name: day_of_month, description: "The day of the month, from 1 to 31."}
      - {name: day_of_week, description: The day of the week. Monday is 1 and Sunday is 7.}
      - {name: is_weekend, description: True on Saturday and Sunday.}

  - name: dim_airports
    description: |
      One row for each airport that the source holds now, with its names in English.
    data_tests:
      - strata.unique_key:
          name: dim_airports_has_a_unique_key
          arguments: {columns: [airport_sk]}
    columns:
      - {name: airport_sk, description: '{{ doc("airport_sk") }}'}
      - {name: airport_bk, description: '{{ doc("airport_code") }}'}
      - {name: airport_name, description: "The airport's name, in English."}
      - {name: city, description: '{{ doc("city_in_english") }}'}
      - {name: country, description: "The airport's country, in English."}
      - {name: longitude, description: Degrees east of Greenwich.}
      - {name: latitude, description: Degrees north of the equator.}
      - {name: timezone, description: '{{ doc("timezone") }}'}

  - name: dim_airplanes
    description: |
      One row for each airplane model, with the size of its cabin. A code that only a seat or a route mentions
      also has a row, with nulls for what is unknown, so that its sales are not lost.
    data_tests:
      - strata.unique_key:
          name: dim_airplanes_has_a_unique_key
          arguments: {columns: [airplane_sk]}
    columns:
      - {name: airplane_sk, description: '{{ doc("airplane_sk") }}'}
      - {name: airplane_bk, description: '{{ doc("airplane_code") }}'}
      - {name: model, description: "The model's name, in English."}
      - {name: range_km, description: '{{ doc("range") }}'}
      - {name: speed_kmh, description: '{{ doc("speed") }}'}
      - {name: total_seats, description: '{{ doc("total_seats") }}'}

  - name: dim_tariffs
    description: |
      One row for each fare class: those of the `tariffs` seed, and any other that a live segment has.
    data_tests:
      - strata.unique_key:
          name: dim_tariffs_has_a_unique_key
          arguments: {columns: [tariff_sk]}
    columns:
      - {name: tariff_sk, description: '{{ doc("tariff_sk") }}'}
      - {name: fare_conditions, description: '{{ doc("fare_conditions") }}'}
      - name: comfort_rank
        description: >
          The class's place from the plainest, which is 1. Null if the seed lacks the class.

  - name: dim_passengers
    description: |
      One row for each identity document on a live ticket. The source has no passenger table, so this one is drawn
      from the tickets.
    data_tests:
      - strata.unique_key:
          name: dim_passengers_has_a_unique_key
          arguments: {columns: [passenger_sk]}
    columns:
      - {name: passenger_sk, description: '{{ doc("passenger_sk") }}'}
      - {name: passenger_bk, description: '{{ doc("passenger_id") }}'}
      - {name: passenger_name, description: The name on the ticket of the passenger's latest booking.}

  - name: dim_routes
    description: |
      One row for each version of a route. The airline gives a route a new version when its timetable or airplane
      changes, and a sale points to the version that is valid at its flight's scheduled departure.
    data_tests:
      - strata.unique_key:
          name: dim_routes_has_a_unique_key
          arguments: {columns: [route_sk]}
    columns:
      - {name: route_sk, description: '{{ doc("route_sk") }}'}
      - {name: route_bk, description: '{{ doc("route_no") }}'}
      - {name: valid_from, description: The first instant at which this version holds. Null if it has no start.}
      - {name: valid_to, description: The first instant at which it no longer holds. Null if it has no end.}
      - {name: departure_airport_sk, description: '{{ doc("departure_airport_sk") }}'}
      - {name: arrival_airport_sk, description: '{{ doc("arrival_airport_sk") }}'}
      - {name: airplane_sk, description: '{{ doc("airplane_sk") }}'}
      - {name: days_of_week, description: '{{ doc("days_of_week") }}'}
      - {name: scheduled_time, description: '{{ doc("scheduled_time") }}'}
      - {name: duration, description: '{{ doc("duration") }}'}

  - name: fact_flight_sales
    description: |
      The centre of the star. **Grain:** one row for each `ticket_no` and `flight_id`, which is one passenger on
      one flight.

      A segment whose ticket, booking, flight or route has not arrived waits in the ODS, and appears here when it
      has. A build recomputes only the tickets that a change touches.
    data_tests:
      - strata.unique_key:
          name: fact_flight_sales_has_a_unique_key
          arguments: {columns: [ticket_no, flight_id]}
    columns:
      - {name: ticket_no, description: '{{ doc("ticket_no") }}'}
      - {name: flight_id, description: '{{ doc("flight_id") }}'}
      - {name: flight_date_sk, description: The key of `flight_date` in `dim_calendar`. Null for `infinity`.}
      - {name: route_sk, description: '{{ doc("route_sk") }}'}
      - {name: departure_airport_sk, description: '{{ doc("departure_airport_sk") }}'}
      - {name: arrival_airport_sk, description: '{{ doc("arrival_airport_sk") }}'}
      - {name: airplane_sk, description: '{{ doc("airplane_sk") }}'}
      - {name: tariff_sk, description: '{{ doc("tariff_sk") }}'}
      - {name: passenger_sk, description: '{{ doc("passenger_sk") }}'}
      - {name: passenger_name, description: '{{ doc("passenger_name") }}'}
      - {name: book_ref, description: '{{ doc("book_ref") }}'}
      - {name: book_date, description: '{{ doc("book_date") }}'}
      - {name: flight_date, description: '{{ doc("flight_date") }}'}
      - {name: arrival_date, description: '{{ doc("arrival_date") }}'}
      - {name: price, description: '{{ doc("price") }}'}
      - name: is_boarded
        description: >
          True once the boarding pass has a boarding time. A pass alone is only a check-in.

  - name: fact_flight_loads
    description: |
      `fact_flight_sales` summed by flight, so that the marts about flights need not read every sale.
      **Grain:** one row for each flight with a sale.
    data_tests:
      - strata.unique_key:
          name: fact_flight_loads_has_a_unique_key
          arguments: {columns: [flight_id]}
    columns:
      - {name: flight_id, description: '{{ doc("flight_id") }}'}
      - {name: route_sk, description: '{{ doc("route_sk") }}'}
      - {name: departure_airport_sk, description: '{{ doc("departure_airport_sk") }}'}
      - {name: arrival_airport_sk, description: '{{ doc("arrival_airport_sk") }}'}
      - {name: airplane_sk, description: '{{ doc("airplane_sk") }}'}
      - {name: flight_date, description: '{{ doc("flight_date") }}'}
      - {name: arrival_date, description: '{{ doc("arrival_date") }}'}
      - {name: tickets, description: '{{ doc("segments_sold") }}'}
      - {name: boarded, description: '{{ doc("segments_boarded") }}'}
      - {name: revenue, description: '{{ doc("segments_revenue") }}'}
      - {name: total_seats, description: '{{ doc("total_seats") }}'}
