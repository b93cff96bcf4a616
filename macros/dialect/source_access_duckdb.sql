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
    {# DuckDB would take two columns that differ only in letter case for one, so the source numbers the later one. #}
    {% set distinct = table.columns | unique | list %}
    {% if distinct | length < table.columns | length %}
        {% set rows %}
            select {% for name in table.columns -%}
                {{ strata.quoted(name) }} as {{ strata.quoted(name if name in distinct else loop.index ~ '_' ~ name) }}{{ ', ' if not loop.last }}
            {%- endfor %} from {{ strata.quoted(table.schema) }}.{{ strata.quoted(table.name) }}
        {% endset %}
        {{ return({'kind': 'view', 'create': 'create view ' ~ table.ext ~ ' as select * from ' ~ strata.from_source(rows)}) }}
    {% endif %}
    {{ return({
        'kind': 'view',
        'create': 'create view ' ~ table.ext ~ ' as select ' ~ strata.column_list(table.columns)
            ~ ' from source.' ~ strata.quoted(table.schema) ~ '.' ~ strata.quoted(table.name),
    }) }}
{% endmacro %}

{% macro default__source_table(schema, name, columns) %}
    {% set items = [] %}
    {% for alias, (column, type) in columns.items() %}{% do items.append(strata.quoted(column) ~ ' as ' ~ strata.quoted(alias)) %}{% endfor %}
    {{ return('(select ' ~ items | join(', ') ~ ' from ' ~ strata.quoted(schema) ~ '.' ~ strata.quoted(name) ~ ')') }}
{% endmacro %}

{% macro duckdb__source_start_time() %}
    {{ return(strata.fetch_from_source('select cast(pg_postmaster_start_time() as text) as started')[0].started) }}
{% endmacro %}

{# Postgres expects as many windows as there are distinct times, and so would not group in parallel.
   A union hides the statistics, and it then expects few. Its empty branch reads a table, or no worker could run it. #}
{% macro duckdb__for_grouping_at_source(hashed) %}
    {% set nothing = 'select null, null from pg_catalog.pg_am where oid = 0' %}
    {{ return(hashed ~ ' union all ' ~ nothing if strata.is_source_postgres() else hashed) }}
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
