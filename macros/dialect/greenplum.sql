{# dbt-postgres serves Greenplum and Cloudberry, so only the target's name tells them from Postgres. #}
{% macro is_greenplum() %}
    {{ return(target.type == 'postgres' and target.name == 'greenplum') }}
{% endmacro %}

{# Ends a `create table`. History only grows, and the audit tables are small and joined to it. #}
{% macro greenplum_layout(relation, columns) %}
    {% if strata.is_audit_table(relation) %}{{ return(' distributed replicated') }}{% endif %}
    {% set is_history = model.config.materialized in ['landing', 'batches', 'history'] %}
    {% set storage = ' with (appendoptimized = true, orientation = column, compresstype = zstd, compresslevel = 1)' %}
    {{ return((storage if is_history else '') ~ ' ' ~ strata.distribution(columns)) }}
{% endmacro %}

{# All versions of a key, and the stg rows that they came from, lie on one segment. #}
{% macro distribution(columns) %}
    {% set meta = ((strata.children_of(model, 'history') | first if model.config.materialized in ['landing', 'batches']) or model).config.meta %}
    {% if meta.get('is_small') %}{{ return('distributed replicated') }}{% endif %}
    {% set key = meta.versions.key if 'versions' in meta else [meta.get('recompute_by')] %}
    {{ return('distributed randomly' if key | reject('in', columns) | list else 'distributed by (' ~ strata.column_list(key) ~ ')') }}
{% endmacro %}

{# Each step of a load lies beside the versions that it is joined to. #}
{% macro scratch_distribution() %}
    {% set key = model.config.meta.versions.key if model.config and model.config.materialized == 'history' %}
    {{ return(strata.distribution(key) if key else 'distributed randomly') }}
{% endmacro %}
