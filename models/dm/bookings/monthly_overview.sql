with touched as (

    select {{ strata.month_of('flight_date') }} as flight_month
    from {{ strata.changes(ref('fact_flight_sales')) }} as sales
    union
    select {{ strata.month_of('flight_date') }} from {{ strata.changes(ref('fact_flight_loads')) }} as flights
    union
    select {{ strata.month_of('flight_date') }} from {{ ref('fact_flight_loads') }}
    where route_sk in (select routes.route_sk from {{ strata.changes(ref('dim_routes')) }} as routes)
    union
    select {{ strata.month_of('flight_date') }} from {{ ref('fact_flight_loads') }}
    where airplane_sk in (select airplanes.airplane_sk from {{ strata.changes(ref('dim_airplanes')) }} as airplanes)

),

flights as (

    select
        flights.*,
        routes.route_bk,
        {{ strata.month_of('flights.flight_date') }} as flight_month
    from {{ ref('fact_flight_loads') }} as flights
    inner join {{ ref('dim_routes') }} as routes on flights.route_sk = routes.route_sk
    -- A flight at `infinity` is in no month.
    where
        {{ strata.is_finite('flights.flight_date') }}
        and {{ strata.is_touched(strata.month_of('flights.flight_date')) }}

),

-- Passengers do not add up from flights, because one person may take several.
passengers as (

    select
        flights.flight_month,
        flights.airplane_sk,
        count(distinct sales.passenger_sk) as unique_passengers
    from flights
    inner join {{ ref('fact_flight_sales') }} as sales on flights.flight_id = sales.flight_id
    group by flights.flight_month, flights.airplane_sk

),

overview as (

    select
        flights.flight_month,
        cast(extract(year from flights.flight_month) as integer) as year_actual,
        cast(extract(month from flights.flight_month) as integer) as month_actual,
        airplanes.airplane_bk,
        count(*) as total_flights,
        cast(sum(flights.tickets) as bigint) as total_tickets,
        cast(sum(flights.boarded) as bigint) as total_boarded,
        cast(sum(flights.revenue) as decimal(18, 2)) as total_revenue,
        {{ strata.ratio('sum(flights.boarded)', 'sum(flights.total_seats)', 4) }} as load_factor,
        count(distinct flights.route_bk) as unique_routes,
        passengers.unique_passengers
    from flights
    inner join passengers
        on flights.flight_month = passengers.flight_month and flights.airplane_sk = passengers.airplane_sk
    inner join {{ ref('dim_airplanes') }} as airplanes on flights.airplane_sk = airplanes.airplane_sk
    group by flights.flight_month, airplanes.airplane_bk, passengers.unique_passengers

)

{{ strata.recompute('overview', by='flight_month') }}
