with touched as (

    select id as member_id from {{ strata.changes(ref('ods_members')) }} as members
    union
    select member_id from {{ strata.changes(ref('ods_recharges')) }} as recharges
    where member_id is not null
    union
    select member_id from {{ strata.changes(ref('ods_payments')) }} as payments
    where member_id is not null

),

recharged as (

    select
        member_id,
        sum(amount) as amount
    from {{ ref('ods_recharges_current') }}
    where {{ strata.is_touched('member_id') }}
    group by member_id

),

paid as (

    select
        member_id,
        sum(amount) as amount
    from {{ ref('ods_payments_current') }}
    where {{ strata.is_touched('member_id') }}
    group by member_id

),

balances as (

    select
        members.id as member_id,
        members.name,
        members.tier,
        cast(coalesce(recharged.amount, 0) as decimal(38, 2)) as recharged,
        cast(coalesce(paid.amount, 0) as decimal(38, 2)) as paid,
        cast(coalesce(recharged.amount, 0) - coalesce(paid.amount, 0) as decimal(38, 2)) as balance
    from {{ ref('ods_members_current') }} as members
    left join recharged on members.id = recharged.member_id
    left join paid on members.id = paid.member_id
    where {{ strata.is_touched('members.id') }}

)

{{ strata.recompute('balances', by='member_id') }}
