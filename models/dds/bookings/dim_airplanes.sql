with airplanes as (

    select * from {{ ref('ods_airplanes_current') }}

),

cabins as (

    select
        airplane_code,
        count(*) as total_seats
    from {{ ref('ods_seats_current') }}
    group by airplane_code

),

-- A code that only a seat or a route mentions still gets a row, so its sales are not lost.
codes as (

    select airplane_code from airplanes
    union
    select airplane_code from cabins
    union
    select airplane_code from {{ ref('ods_routes_current') }}

),

described as (

    select
        {{ strata.surrogate_key('codes.airplane_code') }} as airplane_sk,
        codes.airplane_code as airplane_bk,
        {{ strata.json_text('airplanes.model', 'en') }} as model,
        airplanes."range" as range_km,
        airplanes.speed as speed_kmh,
        cabins.total_seats
    from codes
    left join airplanes on codes.airplane_code = airplanes.airplane_code
    left join cabins on codes.airplane_code = cabins.airplane_code

)

{{ strata.recompute('described') }}
