with typed as (

    select
        cast(flight_id as integer) as flight_id,
        route_no,
        status,
        cast(scheduled_departure as timestamptz) as scheduled_departure,
        cast(scheduled_arrival as timestamptz) as scheduled_arrival,
        cast(actual_departure as timestamptz) as actual_departure,
        cast(actual_arrival as timestamptz) as actual_arrival,
        {{ strata.load_columns() }}
    from {{ ref('stg_flights') }}

)

{{ strata.versions('typed', key=['flight_id'], lookups=['route_no']) }}
