{{ config(materialized='monthly_from_files') }}

-- Rejected trips are counted too, so that one read of a file serves the mart, the summary and the test.
select
    year,
    month,
    cast(pickup_at as date) as trip_date,
    pickup_zone_id,
    reason,
    count(*) as trips,
    cast(sum(total_amount) as decimal(18, 2)) as amount,
    cast(sum(distance_mi) as decimal(18, 2)) as distance_mi,
    sum(epoch_us(dropoff_at) - epoch_us(pickup_at)) as duration_us
from {{ ref('stg_trips_checked').render() }}
group by all
