with touched as (

    select route_bk from {{ strata.changes(ref('dim_routes')) }} as routes
    union
    select route_bk from {{ ref('dim_routes') }}
    where route_sk in (select flights.route_sk from {{ strata.changes(ref('fact_flight_loads')) }} as flights)

),

performance as (

    select
        routes.route_bk,
        count(*) as total_flights,
        cast(sum(flights.tickets) as bigint) as total_tickets,
        cast(sum(flights.boarded) as bigint) as total_boarded,
        cast(sum(flights.revenue) as decimal(18, 2)) as total_revenue,
        {{ strata.ratio('sum(flights.boarded)', 'sum(flights.total_seats)', 4) }} as load_factor,
        min(flights.flight_date) as first_flight_date,
        max(flights.flight_date) as last_flight_date
    from {{ ref('fact_flight_loads') }} as flights
    inner join {{ ref('dim_routes') }} as routes on flights.route_sk = routes.route_sk
    where {{ strata.is_touched('routes.route_bk') }}
    group by routes.route_bk

)

{{ strata.recompute('performance', by='route_bk') }}
