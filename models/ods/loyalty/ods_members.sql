with typed as (

    select
        cast(id as bigint) as id,
        name,
        tier,
        {{ strata.payload_columns() }}
    from {{ ref('stg_members') }}

)

{{ strata.versions('typed', key=['id'], snapshot_mode='full_table') }}
