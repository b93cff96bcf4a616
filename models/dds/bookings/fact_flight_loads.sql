with touched as (

    select flight_id from {{ strata.changes(ref('fact_flight_sales')) }} as sales
    union
    select flight_id from {{ ref('fact_flight_sales') }}
    where airplane_sk in (select airplanes.airplane_sk from {{ strata.changes(ref('dim_airplanes')) }} as airplanes)

),

sold as (

    select
        flight_id,
        route_sk,
        departure_airport_sk,
        arrival_airport_sk,
        airplane_sk,
        flight_date,
        arrival_date,
        count(*) as tickets,
        count(case when is_boarded then 1 end) as boarded,
        cast(sum(price) as decimal(18, 2)) as revenue
    from {{ ref('fact_flight_sales') }}
    where {{ strata.is_touched('flight_id') }}
    group by flight_id, route_sk, departure_airport_sk, arrival_airport_sk, airplane_sk, flight_date, arrival_date

),

loads as (

    select
        sold.*,
        airplanes.total_seats
    from sold
    left join {{ ref('dim_airplanes') }} as airplanes on sold.airplane_sk = airplanes.airplane_sk

)

{{ strata.recompute('loads', by='flight_id', lookups=['flight_date', 'arrival_date', 'route_sk']) }}
