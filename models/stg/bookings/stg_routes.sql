-- A new timetable shares one validity, so it lands without the older ones.
{{ strata.windows(buckets=64, bucket_by='validity') }}

select
    route_no,
    validity,
    departure_airport,
    arrival_airport,
    airplane_code,
    days_of_week,
    scheduled_time,
    duration
from {{ source('bookings', 'routes') }}
