{{ config(materialized='file_view') }}

select
    pickup_at,
    dropoff_at,
    pickup_zone_id,
    dropoff_zone_id,
    distance_mi,
    total_amount,
    payment_type_id,
    year,
    month,
    file,
    reason
from {{ ref('stg_trips_checked').render() }}
where reason is not null
