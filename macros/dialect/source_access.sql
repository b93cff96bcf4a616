{# How a warehouse reaches the source. Each engine's answers are in source_access_<engine>.sql. #}

{# dbt's own dispatch cannot tell Greenplum from Postgres, whose macro it takes where it has none. #}
{% macro for_engine(name) %}
    {{ return((strata.is_greenplum() and strata.get('greenplum__' ~ name)) or strata[target.type ~ '__' ~ name]) }}
{% endmacro %}

{# Returns why the source cannot be read, or none. #}
{% macro connect_source(address) %}
    {% if not address and (target.type == 'trino' or strata.is_greenplum()) %}
        {{ return(('Trino' if target.type == 'trino' else 'Greenplum') ~ ' holds no demo. STRATA_SOURCE_HOST must name a Postgres database.') }}
    {% endif %}
    {{ return(strata.for_engine('connect_source')(address)) }}
{% endmacro %}

{# A query for the source's information_schema.columns, in some schemas. #}
{% macro source_columns(schemas) %}
    {{ return(strata.for_engine('source_columns')(schemas)) }}
{% endmacro %}

{# The kind of object that `X_ext` is, and the statement that creates it. #}
{% macro external_table(table) %}
    {{ return(strata.for_engine('external_table')(table)) }}
{% endmacro %}

{# A `from` item, for use inside from_source(), that reads any columns of a source table, its system columns too. #}
{% macro source_table(schema, name, columns) %}
    {{ return(strata.for_engine('source_table')(schema, name, columns)) }}
{% endmacro %}

{# As text, or none if the role may not see it. #}
{% macro source_start_time() %}
    {{ return(strata.for_engine('source_start_time')()) }}
{% endmacro %}

{# A `from` item that the source computes. #}
{% macro from_source(sql) %}
    {{ return(strata.for_engine('from_source')(sql)) }}
{% endmacro %}

{# Whether all that one transaction reads from the source is of one moment. #}
{% macro shares_source_snapshot() %}
    {{ return(target.type != 'trino' and not strata.is_greenplum()) }}
{% endmacro %}

{# Runs a statement that holds a from_source(). #}
{% macro run_against_source(sql) %}
    {{ return(strata.for_engine('run_against_source')(sql)) }}
{% endmacro %}

{% macro scratch_from_source(name, sql) %}
    {% do strata.run_against_source(strata.create_scratch(name, 'select * from ' ~ strata.from_source(sql) ~ ' as result')) %}
    {{ return(strata.scratch_name(name)) }}
{% endmacro %}

{% macro fetch_from_source(sql) %}
    {% if target.type == 'postgres' %}
        {# The warehouse joins the source's catalogs itself, and a nested loop would fetch one for each row of another. #}
        {% set rows = strata.fetch('set local enable_nestloop = off; ' ~ sql) %}
        {% do adapter.add_query('set local enable_nestloop to default') %}
        {{ return(rows) }}
    {% endif %}
    {% set answer = strata.scratch_from_source('answer', sql) %}
    {% set rows = strata.fetch('select * from ' ~ answer) %}
    {% do strata.drop_scratch(answer) %}
    {{ return(rows) }}
{% endmacro %}

{% macro source_catalog_columns() %}
    {{ return('table_schema, table_name, column_name, ordinal_position, data_type, collation_name') }}
{% endmacro %}

{# In types that a JDBC connector can carry. #}
{% macro portable_source_columns(condition) %}
    {% set items = [] %}
    {% for name in strata.source_catalog_columns().split(', ') %}
        {% do items.append('cast(' ~ name ~ ' as ' ~ ('integer' if name == 'ordinal_position' else 'text') ~ ') as ' ~ name) %}
    {% endfor %}
    {{ return('select ' ~ items | join(', ') ~ ' from information_schema.columns where ' ~ condition) }}
{% endmacro %}

{# The source's query for a table. Only Postgres tells names apart by letter case, so a later twin gets a number.
   A column whose type is not among `kept_types` is read as text. #}
{% macro source_projection(table, kept_types=none) %}
    {% set distinct, items = table.columns | unique | list, [] %}
    {% for name, column in table.columns.items() %}
        {% set value = 'cast(' ~ strata.quoted(name) ~ ' as text)' if kept_types and column.data_type not in kept_types else strata.quoted(name) %}
        {% do items.append(value ~ ' as ' ~ strata.quoted(name if name in distinct else loop.index ~ '_' ~ name)) %}
    {% endfor %}
    {{ return('select ' ~ items | join(', ') ~ ' from ' ~ strata.quoted(table.schema) ~ '.' ~ strata.quoted(table.name)) }}
{% endmacro %}

{# The source has no `X_ext`, so each is spelled out for it. Any lower in the query, a `with` would stop a parallel scan. #}
{% macro without_external_tables(sql) %}
    {% set opened = strata.run_state().source.tables %}
    {% set query = namespace(sql=sql, ctes=[]) %}
    {% for id in model.depends_on.nodes if id in opened and opened[id].ext.render() in sql %}
        {% set table = opened[id] %}
        {% set name = strata.quoted(table.ext.identifier) %}
        {% set query.sql = query.sql.replace(table.ext.render(), name) %}
        {% set rows = strata.pxf_rows(table) if strata.is_greenplum()
            else 'select ' ~ strata.column_list(table.columns) ~ ' from ' ~ strata.quoted(table.schema) ~ '.' ~ strata.quoted(table.name) %}
        {% do query.ctes.append(name ~ ' as not materialized (' ~ rows ~ ')') %}
    {% endfor %}
    {% set prefix = 'with ' ~ query.ctes | join(', ') ~ ' ' if query.ctes else '' %}
    {{ return(prefix ~ query.sql) }}
{% endmacro %}

{% macro set_source_settings() %}
    {% set calls = [] %}
    {% for name, value in dict(strata.postgres_text_settings(), **strata.postgres_scan_settings()).items() %}
        {% do calls.append("set_config('" ~ name ~ "', '" ~ value ~ "', true)") %}
    {% endfor %}
    {{ return('select ' ~ calls | join(' || ')) }}
{% endmacro %}

{# A JDBC connector has no session to set up, so the query makes its own settings before it reads a row. #}
{% macro with_source_settings(sql) %}
    {{ return('select * from (' ~ sql ~ '\n) as result where (' ~ strata.set_source_settings() ~ ') is not null') }}
{% endmacro %}
