with typed as (

    select
        airplane_code,
        model,
        cast("range" as integer) as "range",
        cast(speed as integer) as speed,
        {{ strata.load_columns() }}
    from {{ ref('stg_airplanes') }}

)

{{ strata.versions('typed', key=['airplane_code']) }}
