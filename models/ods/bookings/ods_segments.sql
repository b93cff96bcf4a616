with typed as (

    select
        ticket_no,
        cast(flight_id as integer) as flight_id,
        fare_conditions,
        cast(price as numeric(10, 2)) as price,
        {{ strata.load_columns() }}
    from {{ ref('stg_segments') }}

)

{{ strata.versions('typed', key=['ticket_no', 'flight_id'], lookups=['flight_id']) }}
