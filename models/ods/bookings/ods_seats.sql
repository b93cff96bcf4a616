with typed as (

    select
        airplane_code,
        seat_no,
        fare_conditions,
        {{ strata.load_columns() }}
    from {{ ref('stg_seats') }}

)

{{ strata.versions('typed', key=['airplane_code', 'seat_no']) }}
