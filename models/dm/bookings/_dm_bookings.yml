models:
  - name: sales_report
    description: |
      What was sold on each day's flights between two airports. A sale whose airport the source lacks is left out.

      **Grain:** one row for each `flight_date`, departure airport, arrival airport and fare class.

      Try: which pairs of cities earn the most?

      ```sql
      select departure_city, arrival_city, sum(total_revenue) as revenue
      from dm.sales_report
      group by departure_city, arrival_city
      order by revenue desc
      limit 10
      ```
    data_tests:
      - strata.unique_key:
          name: sales_report_has_a_unique_key
          arguments: {columns: [flight_date, departure_airport_bk, arrival_airport_bk, fare_conditions]}
    columns:
      - {name: flight_date, description: '{{ doc("flight_date") }}'}
      - {name: departure_airport_bk, description: '{{ doc("departure_airport") }}'}
      - {name: arrival_airport_bk, description: '{{ doc("arrival_airport") }}'}
      - {name: fare_conditions, description: '{{ doc("fare_conditions") }}'}
      - {name: departure_city, description: "The city of the departure airport, in English."}
      - {name: arrival_city, description: "The city of the arrival airport, in English."}
      - {name: tickets_sold, description: '{{ doc("segments_sold") }}'}
      - {name: passengers_boarded, description: '{{ doc("segments_boarded") }}'}
      - {name: total_revenue, description: '{{ doc("segments_revenue") }}'}
      - {name: min_price, description: The price of the cheapest segment.}
      - {name: max_price, description: The price of the dearest segment.}
      - {name: avg_price, description: "Revenue over segments sold, to two places. A half rounds up."}
      - {name: boarding_rate, description: "Segments boarded over segments sold, to four places."}

  - name: route_performance
    description: |
      How well each route sells and fills, over all its versions and all time.

      **Grain:** one row for each route number with a sale.

      Try: which routes fly the fullest?

      ```sql
      select route_bk, total_flights, load_factor
      from dm.route_performance
      order by load_factor desc nulls last
      limit 10
      ```
    data_tests:
      - strata.unique_key:
          name: route_performance_has_a_unique_key
          arguments: {columns: [route_bk]}
    columns:
      - {name: route_bk, description: '{{ doc("route_no") }}'}
      - {name: total_flights, description: '{{ doc("flights_sold") }}'}
      - {name: total_tickets, description: '{{ doc("segments_sold") }}'}
      - {name: total_boarded, description: '{{ doc("segments_boarded") }}'}
      - {name: total_revenue, description: '{{ doc("segments_revenue") }}'}
      - {name: load_factor, description: '{{ doc("load_factor") }}'}
      - {name: first_flight_date, description: '{{ doc("first_flight_date") }}'}
      - {name: last_flight_date, description: '{{ doc("last_flight_date") }}'}

  - name: passenger_loyalty
    description: |
      What each passenger has booked, flown and spent.

      **Grain:** one row for each passenger with a sale.

      Try: who spends the most?

      ```sql
      select passenger_name, total_flights, total_spent, favorite_tariff
      from dm.passenger_loyalty
      order by total_spent desc
      limit 10
      ```
    data_tests:
      - strata.unique_key:
          name: passenger_loyalty_has_a_unique_key
          arguments: {columns: [passenger_sk], changes_of: "ref('fact_flight_sales')"}
    columns:
      - {name: passenger_sk, description: '{{ doc("passenger_sk") }}'}
      - {name: passenger_bk, description: '{{ doc("passenger_id") }}'}
      - {name: passenger_name, description: The name on the ticket of the passenger's latest booking with a sale.}
      - {name: total_bookings, description: How many bookings the passenger is on.}
      - {name: total_flights, description: "How many segments the passenger holds, boarded or not."}
      - {name: total_boarded, description: '{{ doc("segments_boarded") }}'}
      - {name: total_spent, description: '{{ doc("segments_revenue") }}'}
      - name: favorite_tariff
        description: >
          The fare class with the most segments. A tie goes to the first name in the alphabet.
      - {name: unique_routes, description: '{{ doc("unique_routes") }}'}
      - {name: first_flight_date, description: '{{ doc("first_flight_date") }}'}
      - {name: last_flight_date, description: '{{ doc("last_flight_date") }}'}

  - name: airport_traffic
    description: |
      What leaves and reaches each airport on each day. A flight counts at both of its ends, so add up departures
      or arrivals, and never both.

      **Grain:** one row for each `traffic_date` and airport.

      Try: which were the busiest days at any airport?

      ```sql
      select traffic_date, city, departures_passengers + arrivals_passengers as passengers
      from dm.airport_traffic
      order by passengers desc
      limit 10
      ```
    data_tests:
      - strata.unique_key:
          name: airport_traffic_has_a_unique_key
          arguments: {columns: [traffic_date, airport_bk]}
          # A flight with no planned arrival still arrives, on a null date.
          config: {where: traffic_date is not null}
    columns:
      - name: traffic_date
        description: >
          The UTC date of the planned departure or arrival. A night flight counts on two dates.
      - {name: airport_bk, description: '{{ doc("airport_code") }}'}
      - {name: city, description: '{{ doc("city_in_english") }}'}
      - {name: departures_flights, description: How many flights with a sale leave.}
      - {name: departures_passengers, description: How many passengers boarded the flights that leave.}
      - {name: departures_revenue, description: The revenue of the flights that leave.}
      - {name: arrivals_flights, description: How many flights with a sale arrive.}
      - {name: arrivals_passengers, description: How many passengers boarded the flights that arrive.}
      - {name: arrivals_revenue, description: The revenue of the flights that arrive.}

  - name: monthly_overview
    description: |
      Each airplane model's month. A flight dated `infinity` is in no month.

      **Grain:** one row for each month of departure and airplane model.

      Try: how does revenue move from month to month?

      ```sql
      select flight_month, sum(total_flights) as flights, sum(total_revenue) as revenue
      from dm.monthly_overview
      group by flight_month
      order by flight_month
      ```
    data_tests:
      - strata.unique_key:
          name: monthly_overview_has_a_unique_key
          arguments: {columns: [flight_month, airplane_bk]}
    columns:
      - {name: flight_month, description: The first day of the UTC month in which the flights are planned to leave.}
      - {name: year_actual, description: The year of `flight_month`.}
      - {name: month_actual, description: "The month of `flight_month`, from 1 to 12."}
      - {name: airplane_bk, description: '{{ doc("airplane_code") }}'}
      - {name: total_flights, description: '{{ doc("flights_sold") }}'}
      - {name: total_tickets, description: '{{ doc("segments_sold") }}'}
      - {name: total_boarded, description: '{{ doc("segments_boarded") }}'}
      - {name: total_revenue, description: '{{ doc("segments_revenue") }}'}
      - {name: load_factor, description: '{{ doc("load_factor") }}'}
      - {name: unique_routes, description: '{{ doc("unique_routes") }}'}
      - name: unique_passengers
        description: >
          How many different people hold a segment. It does not add up across rows.
