with typed as (

    select
        airport_code,
        airport_name,
        city,
        country,
        coordinates,
        timezone,
        {{ strata.load_columns() }}
    from {{ ref('stg_airports') }}

)

{{ strata.versions('typed', key=['airport_code']) }}
