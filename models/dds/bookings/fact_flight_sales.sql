with touched_flights as (

    select flight_id from {{ strata.changes(ref('ods_flights')) }} as flights
    union
    select flights.flight_id
    from {{ ref('ods_flights_current') }} as flights
    inner join {{ strata.changes(ref('dim_routes')) }} as routes
        on flights.route_no = routes.route_bk and {{ strata.is_valid_at('routes', 'flights.scheduled_departure') }}

),

touched as (

    select ticket_no from {{ strata.changes(ref('ods_segments')) }} as segments
    union
    select ticket_no from {{ strata.changes(ref('ods_tickets')) }} as tickets
    union
    select ticket_no from {{ strata.changes(ref('ods_boarding_passes')) }} as passes
    union
    select ticket_no from {{ ref('ods_tickets') }}
    where book_ref in (select bookings.book_ref from {{ strata.changes(ref('ods_bookings')) }} as bookings)
    union
    select ticket_no from {{ ref('ods_segments') }}
    where flight_id in (select touched_flights.flight_id from touched_flights)

),

segments as (

    select * from {{ ref('ods_segments_current') }}
    where {{ strata.is_touched('ticket_no') }}

),

tickets as (

    select * from {{ ref('ods_tickets_current') }}
    where {{ strata.is_touched('ticket_no') }}

),

passes as (

    select * from {{ ref('ods_boarding_passes_current') }}
    where {{ strata.is_touched('ticket_no') }}

),

-- Should two versions of a route overlap, the later one counts, so that no sale is counted twice.
flights as (

    select
        flights.flight_id,
        routes.route_sk,
        routes.departure_airport_sk,
        routes.arrival_airport_sk,
        routes.airplane_sk,
        {{ strata.utc_date('flights.scheduled_departure') }} as flight_date,
        {{ strata.utc_date('flights.scheduled_arrival') }} as arrival_date,
        row_number() over (
            partition by flights.flight_id order by routes.valid_from desc nulls last, routes.route_sk asc
        ) as recency
    from {{ ref('ods_flights_current') }} as flights
    inner join {{ ref('dim_routes') }} as routes
        on flights.route_no = routes.route_bk and {{ strata.is_valid_at('routes', 'flights.scheduled_departure') }}
    where
        flights.scheduled_departure is not null
        and flights.flight_id in (select segments.flight_id from segments)

),

-- A segment whose ticket, booking, flight or route has not arrived waits for it in the ODS.
sales as (

    select
        segments.ticket_no,
        segments.flight_id,
        {{ strata.date_key('flights.flight_date') }} as flight_date_sk,
        flights.route_sk,
        flights.departure_airport_sk,
        flights.arrival_airport_sk,
        flights.airplane_sk,
        {{ strata.surrogate_key('segments.fare_conditions') }} as tariff_sk,
        {{ strata.surrogate_key('tickets.passenger_id') }} as passenger_sk,
        tickets.passenger_name,
        bookings.book_ref,
        bookings.book_date,
        flights.flight_date,
        flights.arrival_date,
        segments.price,
        passes.boarding_time is not null as is_boarded
    from segments
    inner join tickets on segments.ticket_no = tickets.ticket_no
    inner join {{ ref('ods_bookings_current') }} as bookings on tickets.book_ref = bookings.book_ref
    inner join flights on segments.flight_id = flights.flight_id and flights.recency = 1
    left join passes on segments.ticket_no = passes.ticket_no and segments.flight_id = passes.flight_id

)

{{ strata.recompute('sales', by='ticket_no', lookups=['flight_id', 'flight_date', 'passenger_sk']) }}
