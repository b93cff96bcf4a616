with changed_airports as (

    select airport_sk from {{ strata.changes(ref('dim_airports')) }} as airports

),

touched as (

    select flight_date as traffic_date from {{ strata.changes(ref('fact_flight_loads')) }} as flights
    union
    select arrival_date from {{ strata.changes(ref('fact_flight_loads')) }} as flights
    union
    select flight_date from {{ ref('fact_flight_loads') }}
    where departure_airport_sk in (select changed_airports.airport_sk from changed_airports)
    union
    select arrival_date from {{ ref('fact_flight_loads') }}
    where arrival_airport_sk in (select changed_airports.airport_sk from changed_airports)

),

-- A flight counts at both ends, and a night flight arrives on the day after it left.
ends as (

    select
        flight_date as traffic_date,
        departure_airport_sk as airport_sk,
        1 as leaving,
        0 as arriving,
        boarded,
        revenue
    from {{ ref('fact_flight_loads') }}
    where {{ strata.is_touched('flight_date') }}
    union all
    select
        arrival_date as traffic_date,
        arrival_airport_sk as airport_sk,
        0 as leaving,
        1 as arriving,
        boarded,
        revenue
    from {{ ref('fact_flight_loads') }}
    where {{ strata.is_touched('arrival_date') }}

),

traffic as (

    select
        ends.traffic_date,
        airports.airport_bk,
        airports.city,
        cast(sum(ends.leaving) as bigint) as departures_flights,
        cast(sum(ends.leaving * ends.boarded) as bigint) as departures_passengers,
        cast(sum(ends.leaving * ends.revenue) as decimal(18, 2)) as departures_revenue,
        cast(sum(ends.arriving) as bigint) as arrivals_flights,
        cast(sum(ends.arriving * ends.boarded) as bigint) as arrivals_passengers,
        cast(sum(ends.arriving * ends.revenue) as decimal(18, 2)) as arrivals_revenue
    from ends
    inner join {{ ref('dim_airports') }} as airports on ends.airport_sk = airports.airport_sk
    group by ends.traffic_date, airports.airport_bk, airports.city

)

{{ strata.recompute('traffic', by='traffic_date') }}
