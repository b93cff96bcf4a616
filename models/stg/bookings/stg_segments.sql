{{ strata.windows() }}

select
    segments.ticket_no,
    segments.flight_id,
    segments.fare_conditions,
    segments.price,
    -- A day's sales share a booking date, but are spread over weeks of flights.
    bookings.book_date as event_ts
from {{ source('bookings', 'segments') }} as segments
left join {{ source('bookings', 'tickets') }} as tickets on segments.ticket_no = tickets.ticket_no
left join {{ source('bookings', 'bookings') }} as bookings on tickets.book_ref = bookings.book_ref
