-- No time column, so the key splits the table, and one edit rereads a sixteenth of it.
{{ strata.windows(buckets=16, bucket_by='airport_code') }}

select
    airport_code,
    airport_name,
    city,
    country,
    coordinates,
    timezone
from {{ source('bookings', 'airports') }}
