with sales as (

    select * from {{ strata.whole(ref('fact_flight_sales')) }}
    where {{ strata.tested_rows('ticket_no', ref('fact_flight_sales')) }}

),

-- Only the passenger differs from sale to sale, so the other keys are looked up once for each combination.
combinations as (

    select distinct
        flight_date,
        flight_date_sk,
        route_sk,
        departure_airport_sk,
        arrival_airport_sk,
        airplane_sk,
        tariff_sk
    from sales

),

-- An airport that the source itself lacks is no fault of the star. The ODS warns of it.
lost_airports as (

    select {{ strata.surrogate_key('airport_code') }} as airport_sk from {{ strata.whole(ref('ods_airports_current')) }}
    except
    select airport_sk from {{ strata.whole(ref('dim_airports')) }}

),

looked_up as (

    select
        combinations.flight_date,
        case
            when routes.route_sk is null then 'dim_routes'
            when airplanes.airplane_sk is null then 'dim_airplanes'
            when tariffs.tariff_sk is null then 'dim_tariffs'
            when coalesce(departures.airport_sk, arrivals.airport_sk) is not null then 'dim_airports'
            -- The calendar holds one century, and a source may hold any date.
            when calendar.date_sk is null and combinations.flight_date_sk between 20000101 and 20991231
                then 'dim_calendar'
        end as missing_from
    from combinations
    left join {{ strata.whole(ref('dim_routes')) }} as routes on combinations.route_sk = routes.route_sk
    left join {{ strata.whole(ref('dim_airplanes')) }} as airplanes on combinations.airplane_sk = airplanes.airplane_sk
    left join {{ strata.whole(ref('dim_tariffs')) }} as tariffs on combinations.tariff_sk = tariffs.tariff_sk
    left join {{ strata.whole(ref('dim_calendar')) }} as calendar on combinations.flight_date_sk = calendar.date_sk
    left join lost_airports as departures on combinations.departure_airport_sk = departures.airport_sk
    left join lost_airports as arrivals on combinations.arrival_airport_sk = arrivals.airport_sk

)

select
    flight_date,
    missing_from
from looked_up
where missing_from is not null
union all
select
    sales.flight_date,
    'dim_passengers' as missing_from
from sales
left join {{ strata.whole(ref('dim_passengers')) }} as passengers on sales.passenger_sk = passengers.passenger_sk
where passengers.passenger_sk is null
