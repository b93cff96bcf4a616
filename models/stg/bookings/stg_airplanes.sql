-- Ten rows and no time column, so the whole table is one window.
{{ strata.windows() }}

select
    airplane_code,
    model,
    "range",
    speed
from {{ source('bookings', 'airplanes') }}
