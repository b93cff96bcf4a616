{{ strata.windows() }}

select
    book_ref,
    book_date,
    total_amount,
    book_date as event_ts
from {{ source('bookings', 'bookings') }}
