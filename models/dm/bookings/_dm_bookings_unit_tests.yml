# The inputs are SQL, because dbt reads the types of other fixtures from tables that may not exist yet.
unit_tests:
  - name: a_half_rounds_up_and_only_boarders_count
    description: Two Economy sales average 100.005, and one of them boarded. Business has a row of its own.
    model: sales_report
    given:
      - input: ref('fact_flight_sales')
        format: sql
        rows: |
          select *, date '2025-10-01' as flight_date, 1 as departure_airport_sk, 2 as arrival_airport_sk
          from (values (1, 100.00, true), (1, 100.01, false), (2, 300.00, false))
              as sales (tariff_sk, price, is_boarded)
      - &airports
        input: ref('dim_airports')
        format: sql
        rows: |
          select * from (values (1, 'CDG', 'Paris'), (2, 'NRT', 'Tokyo')) as airports (airport_sk, airport_bk, city)
      - &tariffs
        input: ref('dim_tariffs')
        format: sql
        rows: |
          select * from (values (1, 'Economy'), (2, 'Business')) as tariffs (tariff_sk, fare_conditions)
    expect:
      rows:
        - {fare_conditions: Economy, arrival_city: Tokyo, tickets_sold: 2, avg_price: 100.01, boarding_rate: 0.5}
        - {fare_conditions: Business, arrival_city: Tokyo, tickets_sold: 1, avg_price: 300, boarding_rate: 0}

  - name: route_versions_add_up_weighed_by_seats
    description: >
      PG1 has two versions, and its load factor is 60 of 300 seats, not the mean of its flights' factors.
      PG2's airplane has no known seats, so it has no load factor.
    model: route_performance
    given:
      - input: ref('fact_flight_loads')
        format: sql
        rows: |
          select *, date '2025-10-01' as flight_date, 60 as tickets, 1000.00 as revenue
          from (values (11, 50, 100), (12, 10, 200), (21, 5, null)) as flights (route_sk, boarded, total_seats)
      - &routes
        input: ref('dim_routes')
        format: sql
        rows: |
          select * from (values (11, 'PG1'), (12, 'PG1'), (21, 'PG2')) as routes (route_sk, route_bk)
    expect:
      rows:
        - {route_bk: PG1, total_flights: 2, total_revenue: 2000, load_factor: 0.2}
        - {route_bk: PG2, total_flights: 1, total_revenue: 1000, load_factor: null}

  - name: the_latest_name_and_commonest_tariff_win
    description: Ann's latest booking has her new name, and her two tariffs tie. Bo flies Economy most.
    model: passenger_loyalty
    given:
      - input: ref('fact_flight_sales')
        format: sql
        rows: |
          select *, book_date as flight_date, 100.00 as price, true as is_boarded
          from (values
              (1, 'T2', 'B1', date '2025-10-01', 'Ann Abel', 1, 11),
              (1, 'T1', 'B2', date '2025-10-02', 'Ann Zorn', 2, 12),
              (2, 'T3', 'B3', date '2025-10-01', 'Bo Berg', 1, 11),
              (2, 'T3', 'B3', date '2025-10-01', 'Bo Berg', 1, 21),
              (2, 'T4', 'B3', date '2025-10-01', 'Bo Berg', 2, 21)
          ) as sales (passenger_sk, ticket_no, book_ref, book_date, passenger_name, tariff_sk, route_sk)
      - input: ref('dim_passengers')
        format: sql
        rows: |
          select * from (values (1, 'P1'), (2, 'P2')) as passengers (passenger_sk, passenger_bk)
      - *routes
      - *tariffs
    expect:
      rows:
        - {passenger_name: Ann Zorn, favorite_tariff: Business, total_bookings: 2, total_flights: 2, unique_routes: 1}
        - {passenger_name: Bo Berg, favorite_tariff: Economy, total_bookings: 1, total_flights: 3, unique_routes: 2}

  - name: a_night_flight_counts_on_two_days
    description: A flight leaves Paris on one day and reaches Tokyo on the next.
    model: airport_traffic
    given:
      - input: ref('fact_flight_loads')
        format: sql
        rows: |
          select
              date '2025-10-01' as flight_date, date '2025-10-02' as arrival_date,
              1 as departure_airport_sk, 2 as arrival_airport_sk, 80 as boarded, 900.00 as revenue
      - *airports
    expect:
      rows:
        - {traffic_date: 2025-10-01, city: Paris, departures_passengers: 80, arrivals_flights: 0, arrivals_revenue: 0}
        - {traffic_date: 2025-10-02, city: Tokyo, departures_passengers: 0, arrivals_flights: 1, arrivals_revenue: 900}

  - name: a_passenger_counts_once_in_a_month
    description: One passenger takes both of October's flights. The flight dated `infinity` is in no month.
    model: monthly_overview
    given:
      - input: ref('fact_flight_loads')
        format: sql
        rows: |
          select *, 1 as airplane_sk, 1 as tickets, 1 as boarded, 100.00 as revenue, 10 as total_seats
          from (values
              (1, 11, date '2025-10-01'), (2, 12, date '2025-10-31'),
              (3, 21, date '2025-11-01'), (4, 21, date 'infinity')
          ) as flights (flight_id, route_sk, flight_date)
      - input: ref('fact_flight_sales')
        format: sql
        rows: |
          select *, 7 as passenger_sk
          from (values (1, date '2025-10-01'), (2, date '2025-10-31'), (3, date '2025-11-01'), (4, date 'infinity'))
              as sales (flight_id, flight_date)
      - input: ref('dim_airplanes')
        format: sql
        rows: select 1 as airplane_sk, '320' as airplane_bk
      - *routes
    expect:
      rows:
        - {month_actual: 10, total_flights: 2, unique_passengers: 1, unique_routes: 1, load_factor: 0.1}
        - {month_actual: 11, total_flights: 1, unique_passengers: 1, unique_routes: 1, load_factor: 0.1}
