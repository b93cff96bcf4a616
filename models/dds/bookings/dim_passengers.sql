with touched as (

    select passenger_id as passenger_bk from {{ strata.changes(ref('ods_tickets')) }} as tickets
    union
    select passenger_id from {{ ref('ods_tickets_current') }}
    where book_ref in (select bookings.book_ref from {{ strata.changes(ref('ods_bookings')) }} as bookings)

),

tickets as (

    select * from {{ ref('ods_tickets_current') }}
    where {{ strata.is_touched('passenger_id') }}

),

-- The source has no passenger table, and one passenger's tickets may spell the name differently.
ranked as (

    select
        tickets.passenger_id,
        tickets.passenger_name,
        row_number() over (
            partition by tickets.passenger_id
            order by bookings.book_date desc nulls last, tickets.ticket_no desc
        ) as recency
    from tickets
    left join {{ ref('ods_bookings_current') }} as bookings on tickets.book_ref = bookings.book_ref

),

passengers as (

    select
        {{ strata.surrogate_key('passenger_id') }} as passenger_sk,
        passenger_id as passenger_bk,
        passenger_name
    from ranked
    where recency = 1

)

{{ strata.recompute('passengers', by='passenger_bk', lookups=['passenger_sk']) }}
