with typed as (

    select
        route_no,
        validity,
        departure_airport,
        arrival_airport,
        airplane_code,
        days_of_week,
        cast(scheduled_time as time) as scheduled_time,
        duration,
        {{ strata.load_columns() }}
    from {{ ref('stg_routes') }}

)

{{ strata.versions('typed', key=['route_no', 'validity']) }}
