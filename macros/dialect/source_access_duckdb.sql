{# DuckDB has the source attached as `source`, and sends Postgres its queries with postgres_query(). #}
{% macro duckdb__connect_source(address) %}
    {% set found = strata.fetch(
        "select getvariable('source_failure') as failure, (select type from duckdb_databases() where database_name = 'source') as engine"
    )[0] %}
    {% if found.failure %}
        {{ return(found.failure) }}
    {% elif found.engine != ('postgres' if address else 'duckdb') %}
        {{ return('the profile must attach it read-only as `source`, and STRATA_SOURCE_HOST must name it.') }}
    {% endif %}
    {{ return(none) }}
{% endmacro %}

{% macro duckdb__source_columns(schemas) %}
    {% set query %}
        select {{ strata.source_catalog_columns() }} from information_schema.columns
        where table_schema in ({{ schemas }}) {{ "and table_catalog = 'source'" if not strata.is_source_postgres() }}
    {% endset %}
    {{ return('select * from ' ~ strata.from_source(query)) }}
{% endmacro %}

{% macro duckdb__external_table(table) %}
    {% if table.columns | unique | list | length < table.columns | length %}
        {% set rows = strata.from_source(strata.source_projection(table)) %}
        {{ return({'kind': 'view', 'create': 'create view ' ~ table.ext ~ ' as select * from ' ~ rows}) }}
    {% endif %}
    {{ return({
        'kind': 'view',
        'create': 'create view ' ~ table.ext ~ ' as select ' ~ strata.column_list(table.columns)
            ~ ' from source.' ~ strata.quoted(table.schema) ~ '.' ~ strata.quoted(table.name),
    }) }}
{% endmacro %}

{% macro duckdb__source_table(schema, name, columns) %}
    {% set items = [] %}
    {% for alias, (column, type) in columns.items() %}{% do items.append(strata.quoted(column) ~ ' as ' ~ strata.quoted(alias)) %}{% endfor %}
    {{ return('(select ' ~ items | join(', ') ~ ' from ' ~ strata.quoted(schema) ~ '.' ~ strata.quoted(name) ~ ')') }}
{% endmacro %}

{% macro duckdb__source_start_time() %}
    {{ return(strata.fetch_from_source('select cast(pg_postmaster_start_time() as text) as started')[0].started) }}
{% endmacro %}

{% macro duckdb__from_source(sql) %}
    {% if not strata.is_source_postgres() %}{{ return('(' ~ sql ~ ')') }}{% endif %}
    {{ return("postgres_query('source', " ~ strata.literal(strata.without_external_tables(sql)) ~ ')') }}
{% endmacro %}

{% macro duckdb__run_against_source(sql) %}
    {% if strata.is_source_postgres() %}
        {% do strata.fetch('select * from ' ~ strata.from_source(strata.set_source_settings())) %}
    {% endif %}
    {% call statement() %}{{ sql }}{% endcall %}
{% endmacro %}
