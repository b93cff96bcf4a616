{{ config(materialized='file_view') }}

with typed as (

    select
        {{ strata.calendar_time('pickup_at') }} as pickup_at,
        {{ strata.calendar_time('dropoff_at') }} as dropoff_at,
        {{ strata.whole_number('pickup_zone_id') }} as pickup_zone_id,
        {{ strata.whole_number('dropoff_zone_id') }} as dropoff_zone_id,
        try_cast(distance_mi as decimal(8, 2)) as distance_mi,
        try_cast(total_amount as decimal(10, 2)) as total_amount,
        {{ strata.whole_number('payment_type_id') }} as payment_type_id,
        year,
        month,
        file
    -- Without render(), a build with --empty would leave this view empty.
    from {{ source('taxi', 'trips').render() }}

)

select
    *,
    case
        when total_amount is null then 'total missing or unreadable'
        when total_amount < 0 then 'negative total'
        when pickup_at is null or dropoff_at is null then 'time missing or unreadable'
        when dropoff_at <= pickup_at then 'drop-off not after pickup'
        when distance_mi is null then 'distance missing or unreadable'
        when distance_mi not between 0 and 1000 then 'distance outside 0 to 1,000'
    end as reason
from typed
