with typed as (

    select
        cast(id as bigint) as id,
        cast(member_id as bigint) as member_id,
        cast(amount as numeric(18, 2)) as amount,
        cast(paid_at as timestamptz) as paid_at,
        {{ strata.payload_columns() }}
    from {{ ref('stg_recharges') }}

)

{{ strata.versions(
    'typed', key=['id'], snapshot_mode='window', snapshot_time_column='paid_at', lookups=['member_id']
) }}
