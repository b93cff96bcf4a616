{{ strata.windows() }}

select
    flight_id,
    route_no,
    status,
    scheduled_departure,
    scheduled_arrival,
    actual_departure,
    actual_arrival,
    scheduled_departure as event_ts
from {{ source('bookings', 'flights') }}
