with changed_airports as (

    select airport_sk from {{ strata.changes(ref('dim_airports')) }} as airports

),

touched as (

    select flight_date from {{ strata.changes(ref('fact_flight_sales')) }} as sales
    union
    select flight_date from {{ ref('fact_flight_sales') }}
    where departure_airport_sk in (select changed_airports.airport_sk from changed_airports)
    union
    select flight_date from {{ ref('fact_flight_sales') }}
    where arrival_airport_sk in (select changed_airports.airport_sk from changed_airports)
    union
    select flight_date from {{ ref('fact_flight_sales') }}
    where tariff_sk in (select tariffs.tariff_sk from {{ strata.changes(ref('dim_tariffs')) }} as tariffs)

),

totals as (

    select
        flight_date,
        departure_airport_sk,
        arrival_airport_sk,
        tariff_sk,
        count(*) as tickets_sold,
        count(case when is_boarded then 1 end) as passengers_boarded,
        cast(sum(price) as decimal(18, 2)) as total_revenue,
        min(price) as min_price,
        max(price) as max_price
    from {{ ref('fact_flight_sales') }}
    where {{ strata.is_touched('flight_date') }}
    group by flight_date, departure_airport_sk, arrival_airport_sk, tariff_sk

),

report as (

    select
        totals.flight_date,
        departures.airport_bk as departure_airport_bk,
        arrivals.airport_bk as arrival_airport_bk,
        tariffs.fare_conditions,
        departures.city as departure_city,
        arrivals.city as arrival_city,
        totals.tickets_sold,
        totals.passengers_boarded,
        totals.total_revenue,
        totals.min_price,
        totals.max_price,
        {{ strata.ratio('totals.total_revenue', 'totals.tickets_sold', 2) }} as avg_price,
        {{ strata.ratio('totals.passengers_boarded', 'totals.tickets_sold', 4) }} as boarding_rate
    from totals
    inner join {{ ref('dim_airports') }} as departures on totals.departure_airport_sk = departures.airport_sk
    inner join {{ ref('dim_airports') }} as arrivals on totals.arrival_airport_sk = arrivals.airport_sk
    inner join {{ ref('dim_tariffs') }} as tariffs on totals.tariff_sk = tariffs.tariff_sk

)

{{ strata.recompute('report', by='flight_date') }}
