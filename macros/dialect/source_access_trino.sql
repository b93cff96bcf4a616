{# Trino has the source as a catalog of its PostgreSQL connector, and sends it whole queries with system.query. #}
{% macro trino__connect_source(address) %}
    {% set catalog = strata.source_catalog_name() %}
    {% if not strata.fetch('select 1 from system.metadata.catalogs where catalog_name = ' ~ strata.literal(catalog)) %}
        {{ return('Trino has no catalog named ' ~ catalog ~ '. Add one for the source, or name it in STRATA_TRINO_SOURCE.') }}
    {% endif %}
    {% set found = strata.fetch('select * from ' ~ strata.passed_through('select cast(current_database() as text) as name'))[0].name %}
    {{ return("Trino's catalog " ~ catalog ~ ' leads to the database ' ~ found ~ '.' if found != address.dbname else none) }}
{% endmacro %}

{% macro source_catalog_name() %}
    {{ return(env_var('STRATA_TRINO_SOURCE', '') or 'source') }}
{% endmacro %}

{% macro passed_through(sql) %}
    {% set query = strata.with_source_settings(sql) %}
    {{ return('table(' ~ strata.quoted(strata.source_catalog_name()) ~ '.system.query(query => ' ~ strata.literal(query) ~ '))') }}
{% endmacro %}

{% macro trino__source_columns(schemas) %}
    {{ return('select * from ' ~ strata.passed_through(strata.portable_source_columns('table_schema in (' ~ schemas ~ ')'))) }}
{% endmacro %}

{# The connector lacks many types, and no model reads this view: it is there to be looked at. #}
{% macro trino__external_table(table) %}
    {% set rows = strata.source_projection(table, ['smallint', 'integer', 'bigint', 'boolean', 'real', 'double precision', 'uuid']) %}
    {{ return({'kind': 'view', 'create': 'create view ' ~ strata.as_view(table.ext) ~ ' as select * from ' ~ strata.passed_through(rows)}) }}
{% endmacro %}

{% macro trino__from_source(sql) %}
    {{ return(strata.passed_through(strata.without_external_tables('select * from (' ~ sql ~ '\n) as result'))) }}
{% endmacro %}

{% macro trino__run_against_source(sql) %}
    {% do adapter.add_query(sql) %}
{% endmacro %}
