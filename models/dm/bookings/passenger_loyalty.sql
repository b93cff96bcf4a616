with touched as (

    select passenger_sk from {{ strata.changes(ref('fact_flight_sales')) }} as sales
    union
    select passenger_sk from {{ strata.changes(ref('dim_passengers')) }} as passengers
    union
    select passenger_sk from {{ ref('fact_flight_sales') }}
    where route_sk in (select routes.route_sk from {{ strata.changes(ref('dim_routes')) }} as routes)
    union
    select passenger_sk from {{ ref('fact_flight_sales') }}
    where tariff_sk in (select tariffs.tariff_sk from {{ strata.changes(ref('dim_tariffs')) }} as tariffs)

),

sales as (

    select
        sales.*,
        routes.route_bk,
        tariffs.fare_conditions,
        count(*) over (partition by sales.passenger_sk, sales.tariff_sk) as flights_in_tariff
    from {{ ref('fact_flight_sales') }} as sales
    inner join {{ ref('dim_routes') }} as routes on sales.route_sk = routes.route_sk
    inner join {{ ref('dim_tariffs') }} as tariffs on sales.tariff_sk = tariffs.tariff_sk
    where {{ strata.is_touched('sales.passenger_sk') }}

),

ranked as (

    select
        *,
        row_number() over (partition by passenger_sk order by book_date desc nulls last, ticket_no desc) as recency,
        -- A tie between tariffs goes to the first name.
        row_number() over (partition by passenger_sk order by flights_in_tariff desc, fare_conditions asc) as preference
    from sales

),

loyalty as (

    select
        ranked.passenger_sk,
        passengers.passenger_bk,
        min(case when ranked.recency = 1 then ranked.passenger_name end) as passenger_name,
        count(distinct ranked.book_ref) as total_bookings,
        count(*) as total_flights,
        count(case when ranked.is_boarded then 1 end) as total_boarded,
        cast(sum(ranked.price) as decimal(18, 2)) as total_spent,
        min(case when ranked.preference = 1 then ranked.fare_conditions end) as favorite_tariff,
        count(distinct ranked.route_bk) as unique_routes,
        min(ranked.flight_date) as first_flight_date,
        max(ranked.flight_date) as last_flight_date
    from ranked
    inner join {{ ref('dim_passengers') }} as passengers on ranked.passenger_sk = passengers.passenger_sk
    group by ranked.passenger_sk, passengers.passenger_bk

)

{{ strata.recompute('loyalty', by='passenger_sk') }}
