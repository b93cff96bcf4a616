{% macro last_landing(stg) %}
    {% set query %}
        select * from {{ strata.audit('landings') }}
        where table_name = {{ strata.literal(stg.identifier) }}
        order by load_ts desc
        limit 1
    {% endset %}
    {{ return(strata.fetch(query) | first or none) }}
{% endmacro %}

{# The queue between the two layers: what has landed in stg and is not yet applied to the ODS. #}
{% macro pending_landings(stg, ods) %}
    {% set query %}
        select * from {{ strata.audit('landings') }} as landings
        where
            table_name = {{ strata.literal(stg.identifier) }}
            and not exists (
                select 1 from {{ strata.audit('loads') }} as loads
                where loads.table_name = {{ strata.literal(ods.identifier) }} and loads.load_ts = landings.load_ts
            )
        order by fetched_at, load_ts
    {% endset %}
    {{ return(strata.fetch(query)) }}
{% endmacro %}

{# The clock may step back, but a load must come after the one before it. #}
{% macro now_after(earlier=none) %}
    {% set now = modules.datetime.datetime.now(modules.pytz.utc) %}
    {{ return([now, earlier + modules.datetime.timedelta(microseconds=1)] | max if earlier else now) }}
{% endmacro %}
