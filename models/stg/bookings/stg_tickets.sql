{{ strata.windows() }}

select
    tickets.ticket_no,
    tickets.book_ref,
    tickets.passenger_id,
    tickets.passenger_name,
    tickets.outbound,
    bookings.book_date as event_ts
from {{ source('bookings', 'tickets') }} as tickets
-- A left join, so that a ticket whose booking is missing is still loaded.
left join {{ source('bookings', 'bookings') }} as bookings on tickets.book_ref = bookings.book_ref
