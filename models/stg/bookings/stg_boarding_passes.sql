{{ strata.windows() }}

select
    passes.ticket_no,
    passes.flight_id,
    passes.seat_no,
    passes.boarding_no,
    passes.boarding_time,
    -- A pass is issued just before its flight, and long after its booking.
    flights.scheduled_departure as event_ts
from {{ source('bookings', 'boarding_passes') }} as passes
left join {{ source('bookings', 'flights') }} as flights on passes.flight_id = flights.flight_id
