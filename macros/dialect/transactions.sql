{# Opens a transaction in which nobody else writes `relation` or its inputs, and text does not depend on settings. #}
{% macro begin_transaction(relation, inputs) %}
    {{ return(adapter.dispatch('begin_transaction', 'strata')(relation, inputs)) }}
{% endmacro %}

{# Trino commits each statement by itself: see turns.sql and build/unfinished.sql. #}
{% macro has_transactions() %}
    {{ return(target.type != 'trino') }}
{% endmacro %}

{% macro trino__begin_transaction(relation, inputs) %}
    {% if adapter.config.credentials.timezone != 'UTC' %}
        {% do exceptions.raise_compiler_error("Times must not depend on this machine's zone. Add this line to the profile: timezone: UTC") %}
    {% endif %}
{% endmacro %}

{# DuckDB lets one process at a time open the file. #}
{% macro duckdb__begin_transaction(relation, inputs) %}
    {% do adapter.add_query("set timezone = 'UTC'") %}
{% endmacro %}

{# dbt-postgres leaves `begin` to its driver, which sends none once a hook or dbt itself has sent a `commit`. #}
{% macro postgres__begin_transaction(relation, inputs) %}
    {% call statement() %}
        begin isolation level read committed;
        {%- for name, value in dict(strata.postgres_text_settings(), jit='off', work_mem='64MB', random_page_cost='1.1').items() %}
        set local {{ name }} = '{{ value }}';
        {%- endfor %}
        {#- Greenplum's own optimiser is known to repeat rows in some joins with a replicated table. #}
        {{ 'set local optimizer = off;' if strata.is_greenplum() }}
        select pg_advisory_xact_lock(hashtextextended({{ strata.literal(relation.render()) }}, 0));
        {%- for input in inputs %}
        select pg_advisory_xact_lock_shared(hashtextextended({{ strata.literal(input.render()) }}, 0));
        {%- endfor %}
    {% endcall %}
{% endmacro %}

{# Everything that changes how Postgres prints or reads a value. #}
{% macro postgres_text_settings() %}
    {{ return({
        'timezone': 'UTC', 'datestyle': 'ISO', 'intervalstyle': 'postgres', 'extra_float_digits': '3',
        'bytea_output': 'hex', 'standard_conforming_strings': 'on', 'lc_monetary': 'C',
    }) }}
{% endmacro %}
