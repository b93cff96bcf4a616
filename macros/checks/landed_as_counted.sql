{# stg holds as many rows of each load as the source counted. #}
{% test landed_as_counted(model) %}
with landings as (

    select load_ts, load_id, landed_rows
    from {{ strata.audit('landings') }}
    where table_name = {{ strata.literal(model.identifier) }} and not is_archived
    {%- if not strata.is_testing_everything() %}
    order by load_ts desc
    limit 1
    {%- endif %}

),

stored as (

    select _load_ts as load_ts, count(*) as stored_rows
    from {{ strata.whole(model) }}
    {%- if not strata.is_testing_everything() %}
    where _load_ts = (select max(load_ts) from landings)
    {%- endif %}
    group by _load_ts

)

select landings.load_id, landings.landed_rows, stored.stored_rows
from landings
{#- With no transaction, a killed landing may leave rows that never count. #}
{{ 'full' if strata.has_transactions() else 'left' }} join stored on landings.load_ts = stored.load_ts
where coalesce(landings.landed_rows, 0) <> coalesce(stored.stored_rows, 0)
{% endtest %}
