{# Each version has a whole key and a place of its own in that key's history, and audit.loads accounts for all of them. #}
{% test sound_history(model) %}
{%- set key = strata.ods_node(model).config.meta.versions.key if execute else [] -%}
{%- if execute and flags.WHICH in ['build', 'test'] %}{% do strata.group_by_sorting() %}{% endif -%}
with versions as (

    select * from {{ strata.whole(model) }} where {{ strata.tested_versions(model) }}

),

loads as (

    select * from {{ strata.audit('loads') }}
    where table_name = {{ strata.literal(model.identifier) }} and {{ strata.tested_versions(model) }}

),

-- `removed` counts the versions that were erased or archived.
written as (

    select fetched_at, min(load_id) as load_id, sum(inserted + updated + deleted - coalesce(removed, 0)) as kept_rows
    from loads
    group by fetched_at

),

-- A snapshot is imported as one load, and its versions keep their own, earlier times.
stored as (

    select
        case when imported.fetched_at > counted.fetched_at then imported.fetched_at else counted.fetched_at end as fetched_at,
        sum(counted.stored_rows) as stored_rows
    from (select fetched_at, count(*) as stored_rows from versions group by fetched_at) as counted
    cross join (select max(fetched_at) as fetched_at from loads where mode = 'import') as imported
    group by 1

)

select 'a key is null, or has two versions in one place' as problem, cast(null as {{ strata.type_text() }}) as load_id
from versions
group by {{ strata.column_list(key) }}, _version
having count(*) > 1 {%- for name in key %} or {{ strata.quoted(name) }} is null{% endfor %}

union all

select 'fetched is not inserted + updated + skipped', load_id
from loads
where fetched <> inserted + updated + skipped

union all

select 'the versions stored are not inserted + updated + deleted - removed', written.load_id
from written
full join stored on written.fetched_at = stored.fetched_at
where coalesce(written.kept_rows, 0) <> coalesce(stored.stored_rows, 0)
{% endtest %}
