models:
  - name: stg_airplanes
    description: What the source said of its airplanes, as text. The whole table is one window.
    data_tests: [strata.landed_as_counted]
    columns:
      - {name: airplane_code, description: '{{ doc("airplane_code") }}'}
      - {name: model, description: '{{ doc("model") }}'}
      - {name: range, description: '{{ doc("range") }}'}
      - {name: speed, description: '{{ doc("speed") }}'}
      - &event_ts {name: event_ts, description: '{{ doc("strata_event_ts") }}'}
      - &load_ts {name: _load_ts, description: '{{ doc("strata_load_ts") }}'}
      - &load_id {name: _load_id, description: '{{ doc("strata_load_id") }}'}
      - &window {name: _window, description: '{{ doc("strata_window") }}'}

  - name: stg_airports
    description: What the source said of its airports, as text. The key splits it into windows.
    data_tests: [strata.landed_as_counted]
    columns:
      - {name: airport_code, description: '{{ doc("airport_code") }}'}
      - {name: airport_name, description: '{{ doc("airport_name") }}'}
      - {name: city, description: '{{ doc("city") }}'}
      - {name: country, description: '{{ doc("country") }}'}
      - {name: coordinates, description: '{{ doc("coordinates") }}'}
      - {name: timezone, description: '{{ doc("timezone") }}'}
      - *event_ts
      - *load_ts
      - *load_id
      - *window

  - name: stg_seats
    description: What the source said of its seats, as text. An airplane's seats share a window.
    data_tests: [strata.landed_as_counted]
    columns:
      - {name: airplane_code, description: '{{ doc("airplane_code") }}'}
      - {name: seat_no, description: '{{ doc("seat_no") }}'}
      - {name: fare_conditions, description: '{{ doc("fare_conditions") }}'}
      - *event_ts
      - *load_ts
      - *load_id
      - *window

  - name: stg_routes
    description: What the source said of its routes, as text. Routes with one validity share a window.
    data_tests: [strata.landed_as_counted]
    columns:
      - {name: route_no, description: '{{ doc("route_no") }}'}
      - {name: validity, description: '{{ doc("validity") }}'}
      - {name: departure_airport, description: '{{ doc("departure_airport") }}'}
      - {name: arrival_airport, description: '{{ doc("arrival_airport") }}'}
      - {name: airplane_code, description: '{{ doc("airplane_code") }}'}
      - {name: days_of_week, description: '{{ doc("days_of_week") }}'}
      - {name: scheduled_time, description: '{{ doc("scheduled_time") }}'}
      - {name: duration, description: '{{ doc("duration") }}'}
      - *event_ts
      - *load_ts
      - *load_id
      - *window

  - name: stg_flights
    description: What the source said of its flights, as text. A window is a day of scheduled departures.
    data_tests: [strata.landed_as_counted]
    columns:
      - {name: flight_id, description: '{{ doc("flight_id") }}'}
      - {name: route_no, description: '{{ doc("route_no") }}'}
      - {name: status, description: '{{ doc("status") }}'}
      - {name: scheduled_departure, description: '{{ doc("scheduled_departure") }}'}
      - {name: scheduled_arrival, description: '{{ doc("scheduled_arrival") }}'}
      - {name: actual_departure, description: '{{ doc("actual_departure") }}'}
      - {name: actual_arrival, description: '{{ doc("actual_arrival") }}'}
      - *event_ts
      - *load_ts
      - *load_id
      - *window

  - name: stg_bookings
    description: What the source said of its bookings, as text. A window is a day of bookings.
    data_tests: [strata.landed_as_counted]
    columns:
      - {name: book_ref, description: '{{ doc("book_ref") }}'}
      - {name: book_date, description: '{{ doc("book_date") }}'}
      - {name: total_amount, description: '{{ doc("total_amount") }}'}
      - *event_ts
      - *load_ts
      - *load_id
      - *window

  - name: stg_tickets
    description: What the source said of its tickets, as text. A ticket lies in the window of its booking's day.
    data_tests: [strata.landed_as_counted]
    columns:
      - {name: ticket_no, description: '{{ doc("ticket_no") }}'}
      - {name: book_ref, description: '{{ doc("book_ref") }}'}
      - {name: passenger_id, description: '{{ doc("passenger_id") }}'}
      - {name: passenger_name, description: '{{ doc("passenger_name") }}'}
      - {name: outbound, description: '{{ doc("outbound") }}'}
      - *event_ts
      - *load_ts
      - *load_id
      - *window

  - name: stg_segments
    description: What the source said of its segments, as text. A segment lies in the window of its booking's day.
    data_tests: [strata.landed_as_counted]
    columns:
      - {name: ticket_no, description: '{{ doc("ticket_no") }}'}
      - {name: flight_id, description: '{{ doc("flight_id") }}'}
      - {name: fare_conditions, description: '{{ doc("fare_conditions") }}'}
      - {name: price, description: '{{ doc("price") }}'}
      - *event_ts
      - *load_ts
      - *load_id
      - *window

  - name: stg_boarding_passes
    description: What the source said of its boarding passes, as text. A pass lies in the window of its flight's day.
    data_tests: [strata.landed_as_counted]
    columns:
      - {name: ticket_no, description: '{{ doc("ticket_no") }}'}
      - {name: flight_id, description: '{{ doc("flight_id") }}'}
      - {name: seat_no, description: '{{ doc("seat_no") }}'}
      - {name: boarding_no, description: '{{ doc("boarding_no") }}'}
      - {name: boarding_time, description: '{{ doc("boarding_time") }}'}
      - *event_ts
      - *load_ts
      - *load_id
      - *window
