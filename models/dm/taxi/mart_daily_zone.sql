{{ config(materialized='monthly_mart') }}

select
    daily.trip_date,
    coalesce(zones.borough, 'Unknown') as borough,
    coalesce(zones.zone_name, 'Unknown') as zone_name,
    cast(sum(daily.trips) as bigint) as trips,
    cast(sum(daily.amount) as decimal(18, 2)) as revenue,
    sum(daily.distance_mi) / sum(daily.trips) as avg_distance_mi,
    sum(daily.duration_us) / sum(daily.trips) / 60000000 as avg_duration_min,
    daily.year,
    daily.month
from {{ ref('fact_daily_trips').render() }} as daily
left join {{ ref('stg_zones').render() }} as zones on daily.pickup_zone_id = zones.zone_id
where daily.reason is null
group by all
