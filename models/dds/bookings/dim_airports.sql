with airports as (

    select
        {{ strata.surrogate_key('airport_code') }} as airport_sk,
        airport_code as airport_bk,
        {{ strata.json_text('airport_name', 'en') }} as airport_name,
        {{ strata.json_text('city', 'en') }} as city,
        {{ strata.json_text('country', 'en') }} as country,
        cast(split_part(trim(coordinates, '()'), ',', 1) as double precision) as longitude,
        cast(split_part(trim(coordinates, '()'), ',', 2) as double precision) as latitude,
        timezone
    from {{ ref('ods_airports_current') }}

)

{{ strata.recompute('airports') }}
