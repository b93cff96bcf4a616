-- A cabin is refitted as a whole, so an airplane's seats share a window.
{{ strata.windows(buckets=16, bucket_by='airplane_code') }}

select
    airplane_code,
    seat_no,
    fare_conditions
from {{ source('bookings', 'seats') }}
