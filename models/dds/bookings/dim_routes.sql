with ranges as (

    select
        *,
        -- Postgres prints a range as ["from","to"), and leaves out a bound that is open.
        nullif(trim(split_part(validity, ',', 1), '[("'), '') as lower_text,
        nullif(trim(split_part(validity, ',', 2), '")]'), '') as upper_text
    from {{ ref('ods_routes_current') }}
    where validity <> 'empty'

),

routes as (

    select
        *,
        {{ strata.to_timestamptz('lower_text') }} as lower_bound,
        {{ strata.to_timestamptz('upper_text') }} as upper_bound
    from ranges

),

route_versions as (

    select
        {{ strata.surrogate_key("route_no || ' ' || validity") }} as route_sk,
        route_no as route_bk,
        -- Every range becomes [valid_from, valid_to), whichever brackets it had.
        case
            when validity like '(%' then {{ strata.just_after('lower_bound') }} else lower_bound
        end as valid_from,
        case
            when validity like '%]' then {{ strata.just_after('upper_bound') }} else upper_bound
        end as valid_to,
        {{ strata.surrogate_key('departure_airport') }} as departure_airport_sk,
        {{ strata.surrogate_key('arrival_airport') }} as arrival_airport_sk,
        {{ strata.surrogate_key('airplane_code') }} as airplane_sk,
        days_of_week,
        scheduled_time,
        duration
    from routes

)

{{ strata.recompute('route_versions') }}
