with tested as (

    select ticket_no from {{ strata.whole(ref('ods_segments')) }}
    where {{ strata.tested_versions(ref('ods_segments')) }}
    union all
    select ticket_no from {{ strata.whole(ref('fact_flight_sales')) }}
    where {{ strata.tested_rows('ticket_no', ref('fact_flight_sales')) }}

),

segments as (

    select * from {{ strata.whole(ref('ods_segments_current')) }}
    where ticket_no in (select tested.ticket_no from tested)

),

sales as (

    select * from {{ strata.whole(ref('fact_flight_sales')) }}
    where ticket_no in (select tested.ticket_no from tested)

),

differences as (

    select
        coalesce(segments.ticket_no, sales.ticket_no) as ticket_no,
        coalesce(segments.flight_id, sales.flight_id) as flight_id,
        segments.price as price_in_ods,
        sales.price as price_in_fact,
        sales.ticket_no is not null as is_in_fact
    from segments
    full join sales on segments.ticket_no = sales.ticket_no and segments.flight_id = sales.flight_id
    where segments.ticket_no is null or sales.ticket_no is null or segments.price is distinct from sales.price

)

-- A segment may be missing from the fact only while it waits for its ticket, booking, flight or route.
select differences.*
from differences
where
    {{ strata.literal(strata.is_compared('fact_flight_sales')) }}
    and (differences.is_in_fact or exists (
        select 1
        from {{ strata.whole(ref('ods_tickets_current')) }} as tickets
        inner join {{ strata.whole(ref('ods_bookings_current')) }} as bookings on tickets.book_ref = bookings.book_ref
        where tickets.ticket_no = differences.ticket_no
    ) and exists (
        select 1
        from {{ strata.whole(ref('ods_flights_current')) }} as flights
        inner join {{ strata.whole(ref('dim_routes')) }} as routes
            on flights.route_no = routes.route_bk and {{ strata.is_valid_at('routes', 'flights.scheduled_departure') }}
        where flights.flight_id = differences.flight_id and flights.scheduled_departure is not null
    ))
