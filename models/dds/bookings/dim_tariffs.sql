with listed as (

    select * from {{ ref('tariffs') }}

),

touched as (

    select fare_conditions from {{ strata.changes(ref('ods_segments')) }} as segments
    except
    select fare_conditions from listed

),

-- A fare class that the seed lacks still gets a row, so its sales are not lost.
unlisted as (

    select distinct fare_conditions
    from {{ ref('ods_segments_current') }}
    where
        {{ strata.is_touched('fare_conditions') }}
        and fare_conditions not in (select listed.fare_conditions from listed)

),

fares as (

    select
        fare_conditions,
        comfort_rank
    from listed
    union all
    select
        fare_conditions,
        null as comfort_rank
    from unlisted

),

tariffs as (

    select
        {{ strata.surrogate_key('fare_conditions') }} as tariff_sk,
        fare_conditions,
        comfort_rank
    from fares

)

{{ strata.recompute('tariffs', by='fare_conditions', is_small=true) }}
