models:
  - name: ods_airplanes
    description: Every version of the airplanes, deletes included, keyed by `airplane_code`.
    data_tests: [strata.sound_history]
    columns: &airplanes
      - {name: airplane_code, description: '{{ doc("airplane_code") }}'}
      - {name: model, description: '{{ doc("model") }}'}
      - {name: range, description: '{{ doc("range") }}'}
      - {name: speed, description: '{{ doc("speed") }}'}
      - &content_hash {name: content_hash, description: '{{ doc("strata_content_hash") }}'}
      - &is_delete {name: is_delete, description: '{{ doc("strata_is_delete") }}'}
      - &fetched_at {name: fetched_at, description: '{{ doc("strata_fetched_at") }}'}
      - &load_id {name: _load_id, description: '{{ doc("strata_load_id") }}'}
      - &version {name: _version, description: '{{ doc("strata_version") }}'}
      - &window {name: _window, description: '{{ doc("strata_window") }}'}

  - name: ods_airplanes_current
    description: The airplanes that the source holds now. One row for each airplane model.
    columns: *airplanes

  - name: ods_airports
    description: Every version of the airports, deletes included, keyed by `airport_code`.
    data_tests: [strata.sound_history]
    columns: &airports
      - {name: airport_code, description: '{{ doc("airport_code") }}'}
      - {name: airport_name, description: '{{ doc("airport_name") }}'}
      - {name: city, description: '{{ doc("city") }}'}
      - {name: country, description: '{{ doc("country") }}'}
      - {name: coordinates, description: '{{ doc("coordinates") }}'}
      - {name: timezone, description: '{{ doc("timezone") }}'}
      - *content_hash
      - *is_delete
      - *fetched_at
      - *load_id
      - *version
      - *window

  - name: ods_airports_current
    description: The airports that the source holds now. One row for each airport.
    columns: *airports

  - name: ods_airports_history
    description: Each version of an airport with the time for which it held. A deleted airport's last version is closed.
    columns:
      - {name: airport_code, description: '{{ doc("airport_code") }}'}
      - {name: airport_name, description: '{{ doc("airport_name") }}'}
      - {name: city, description: '{{ doc("city") }}'}
      - {name: country, description: '{{ doc("country") }}'}
      - {name: coordinates, description: '{{ doc("coordinates") }}'}
      - {name: timezone, description: '{{ doc("timezone") }}'}
      - *content_hash
      - *is_delete
      - *fetched_at
      - *load_id
      - *version
      - *window
      - {name: valid_from, description: When strata first saw this version.}
      - {name: valid_to, description: "When it first saw the next one, or the delete. Null while this one holds."}

  - name: ods_seats
    description: Every version of the seats, deletes included, keyed by `airplane_code` and `seat_no`.
    data_tests:
      - strata.sound_history
      - strata.has_parent:
          name: seats_have_their_airplane_code
          arguments: {column: airplane_code, parent: "ref('ods_airplanes_current')", parent_column: airplane_code}
    columns: &seats
      - {name: airplane_code, description: '{{ doc("airplane_code") }}'}
      - {name: seat_no, description: '{{ doc("seat_no") }}'}
      - {name: fare_conditions, description: '{{ doc("fare_conditions") }}'}
      - *content_hash
      - *is_delete
      - *fetched_at
      - *load_id
      - *version
      - *window

  - name: ods_seats_current
    description: The seats that the source holds now. One row for each seat in an airplane model's cabin.
    columns: *seats

  - name: ods_routes
    description: Every version of the routes, deletes included, keyed by `route_no` and `validity`.
    data_tests:
      - strata.sound_history
      - strata.has_parent:
          name: routes_have_their_departure_airport
          arguments: {column: departure_airport, parent: "ref('ods_airports_current')", parent_column: airport_code}
      - strata.has_parent:
          name: routes_have_their_arrival_airport
          arguments: {column: arrival_airport, parent: "ref('ods_airports_current')", parent_column: airport_code}
    columns: &routes
      - {name: route_no, description: '{{ doc("route_no") }}'}
      - {name: validity, description: '{{ doc("validity") }}'}
      - {name: departure_airport, description: '{{ doc("departure_airport") }}'}
      - {name: arrival_airport, description: '{{ doc("arrival_airport") }}'}
      - {name: airplane_code, description: '{{ doc("airplane_code") }}'}
      - {name: days_of_week, description: '{{ doc("days_of_week") }}'}
      - {name: scheduled_time, description: '{{ doc("scheduled_time") }}'}
      - {name: duration, description: '{{ doc("duration") }}'}
      - *content_hash
      - *is_delete
      - *fetched_at
      - *load_id
      - *version
      - *window

  - name: ods_routes_current
    description: The routes that the source holds now. One row for each route and each period in which one timetable holds for it.
    columns: *routes

  - name: ods_flights
    description: Every version of the flights, deletes included, keyed by `flight_id`.
    data_tests: [strata.sound_history]
    columns: &flights
      - {name: flight_id, description: '{{ doc("flight_id") }}'}
      - {name: route_no, description: '{{ doc("route_no") }}'}
      - {name: status, description: '{{ doc("status") }}'}
      - {name: scheduled_departure, description: '{{ doc("scheduled_departure") }}'}
      - {name: scheduled_arrival, description: '{{ doc("scheduled_arrival") }}'}
      - {name: actual_departure, description: '{{ doc("actual_departure") }}'}
      - {name: actual_arrival, description: '{{ doc("actual_arrival") }}'}
      - *content_hash
      - *is_delete
      - *fetched_at
      - *load_id
      - *version
      - *window

  - name: ods_flights_current
    description: The flights that the source holds now. One row for each flight.
    columns: *flights

  - name: ods_bookings
    description: Every version of the bookings, deletes included, keyed by `book_ref`.
    data_tests: [strata.sound_history]
    columns: &bookings
      - {name: book_ref, description: '{{ doc("book_ref") }}'}
      - {name: book_date, description: '{{ doc("book_date") }}'}
      - {name: total_amount, description: '{{ doc("total_amount") }}'}
      - *content_hash
      - *is_delete
      - *fetched_at
      - *load_id
      - *version
      - *window

  - name: ods_bookings_current
    description: The bookings that the source holds now. One row for each booking.
    columns: *bookings

  - name: ods_tickets
    description: Every version of the tickets, deletes included, keyed by `ticket_no`.
    data_tests:
      - strata.sound_history
      - strata.has_parent:
          name: tickets_have_their_book_ref
          arguments: {column: book_ref, parent: "ref('ods_bookings_current')", parent_column: book_ref}
    columns: &tickets
      - {name: ticket_no, description: '{{ doc("ticket_no") }}'}
      - {name: book_ref, description: '{{ doc("book_ref") }}'}
      - {name: passenger_id, description: '{{ doc("passenger_id") }}'}
      - {name: passenger_name, description: '{{ doc("passenger_name") }}'}
      - {name: outbound, description: '{{ doc("outbound") }}'}
      - *content_hash
      - *is_delete
      - *fetched_at
      - *load_id
      - *version
      - *window

  - name: ods_tickets_current
    description: The tickets that the source holds now. One row for each passenger and direction of a booking.
    columns: *tickets

  - name: ods_segments
    description: Every version of the segments, deletes included, keyed by `ticket_no` and `flight_id`.
    data_tests:
      - strata.sound_history
      - strata.has_parent:
          name: segments_have_their_ticket_no
          arguments: {column: ticket_no, parent: "ref('ods_tickets_current')", parent_column: ticket_no}
      - strata.has_parent:
          name: segments_have_their_flight_id
          arguments: {column: flight_id, parent: "ref('ods_flights_current')", parent_column: flight_id}
    columns: &segments
      - {name: ticket_no, description: '{{ doc("ticket_no") }}'}
      - {name: flight_id, description: '{{ doc("flight_id") }}'}
      - {name: fare_conditions, description: '{{ doc("fare_conditions") }}'}
      - {name: price, description: '{{ doc("price") }}'}
      - *content_hash
      - *is_delete
      - *fetched_at
      - *load_id
      - *version
      - *window

  - name: ods_segments_current
    description: The segments that the source holds now. One row for each flight on a ticket.
    columns: *segments

  - name: ods_boarding_passes
    description: Every version of the boarding passes, deletes included, keyed by `ticket_no` and `flight_id`.
    data_tests:
      - strata.sound_history
      - strata.has_parent:
          name: boarding_passes_have_their_flight_id
          arguments: {column: flight_id, parent: "ref('ods_flights_current')", parent_column: flight_id}
    columns: &boarding_passes
      - {name: ticket_no, description: '{{ doc("ticket_no") }}'}
      - {name: flight_id, description: '{{ doc("flight_id") }}'}
      - {name: seat_no, description: '{{ doc("seat_no") }}'}
      - {name: boarding_no, description: '{{ doc("boarding_no") }}'}
      - {name: boarding_time, description: '{{ doc("boarding_time") }}'}
      - *content_hash
      - *is_delete
      - *fetched_at
      - *load_id
      - *version
      - *window

  - name: ods_boarding_passes_current
    description: The boarding passes that the source holds now. One row for each segment that was checked in.
    columns: *boarding_passes
