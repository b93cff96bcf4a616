-- A trip depends on the seed, its day and its number alone, so a month that gains a day keeps its earlier trips.
with numbered as (

    select
        days.range as trip_day,
        numbers.range as trip_no,
        hash(days.range, numbers.range, $seed) as trip_key
    from range(cast($first_day as date), cast($last_day as date) + 1, interval 1 day) as days
    cross join range($trips_a_day) as numbers

),

drawn as (

    select
        trip_day + to_seconds(trip_no * 86400 // $trips_a_day) as started_at,
        hash(trip_key) % 1000 as flaw,
        hash(xor(trip_key, 1)) % 10000 / 10000 as place,
        hash(xor(trip_key, 2)) % 10000 / 10000 as destination,
        hash(xor(trip_key, 3)) % 10000 / 10000 as pace,
        round(0.3 - 3 * ln(1 - hash(xor(trip_key, 4)) % 10000 / 10000), 2) as miles
    from numbered

),

-- About 3 trips in 100 are flawed, in each of the ways that real ones are.
trips as (

    select
        started_at - to_days(case when flaw = 0 then 40 else 0 end) as pickup_at,
        cast(case when flaw between 1 and 3 then 0 else 120 + miles * (150 + 200 * pace) end as integer) as seconds,
        case when flaw = 4 then 86000 + miles else miles end as distance,
        case when flaw = 5 then 999 else cast(1 + floor($zones * place * place) as integer) end as pickup_zone,
        cast(1 + floor($zones * destination * destination) as integer) as dropoff_zone,
        case when pace < 0.75 then 1 when pace < 0.97 then 2 else 4 end as payment_type,
        round(4.5 + 3.5 * miles + 6 * pace, 2) * case
            when flaw = 6 then null
            when flaw between 10 and 29 then -1
            else 1
        end as total
    from drawn

)

select
    pickup_at as tpep_pickup_datetime,
    pickup_at + to_seconds(seconds) as tpep_dropoff_datetime,
    distance as trip_distance,
    pickup_zone as "PULocationID",  -- noqa: RF06
    dropoff_zone as "DOLocationID",  -- noqa: RF06
    payment_type,
    total as total_amount
from trips
