{# Column names and types, in order. A table that does not exist has none. #}
{% macro columns_of_table(relation) %}
    {{ return(adapter.dispatch('columns_of_table', 'strata')(relation)) }}
{% endmacro %}

{% macro duckdb__columns_of_table(relation) %}
    {% set query %}
        select 1 from duckdb_tables()
        where
            database_name = {{ strata.literal(relation.database) }}
            and schema_name = {{ strata.literal(relation.schema) }}
            and table_name = {{ strata.literal(relation.identifier) }}
    {% endset %}
    {# dbt's cache is quicker, but lacks what this run has created. #}
    {% set exists = adapter.get_relation(relation.database, relation.schema, relation.identifier) %}
    {{ return(strata.columns_of_query('select * from ' ~ relation.render()) if exists or strata.fetch(query) else {}) }}
{% endmacro %}

{% macro postgres__columns_of_table(relation) %}
    {% set query %}
        select attname, format_type(atttypid, atttypmod) as type
        from pg_attribute
        where attrelid = to_regclass({{ strata.literal(relation.include(database=false).render()) }}) and attnum > 0 and not attisdropped
        order by attnum
    {% endset %}
    {{ return(dict(adapter.add_query(query)[1].fetchall())) }}
{% endmacro %}

{% macro trino__columns_of_table(relation) %}
    {% set query %}
        select column_name, data_type from {{ strata.quoted(relation.database) }}.information_schema.columns
        where table_schema = {{ strata.literal(relation.schema | lower) }} and table_name = {{ strata.literal(relation.identifier | lower) }}
        order by ordinal_position
    {% endset %}
    {{ return(dict(adapter.add_query(query)[1].fetchall())) }}
{% endmacro %}

{# Trino keeps a column's name in lower case. #}
{% macro stored_name(name) %}
    {{ return(name | lower if target.type == 'trino' else name) }}
{% endmacro %}

{% macro columns_of_query(sql) %}
    {{ return(adapter.dispatch('columns_of_query', 'strata')(sql)) }}
{% endmacro %}

{% macro duckdb__columns_of_query(sql) %}
    {% set columns = {} %}
    {% for row in adapter.add_query('describe ' ~ sql)[1].fetchall() %}
        {% do columns.update({row[0]: row[1] | lower}) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}

{% macro postgres__columns_of_query(sql) %}
    {% call statement() %}create temporary view described as {{ sql }}{% endcall %}
    {% set columns = strata.columns_of_table(api.Relation.create(schema='pg_temp', identifier='described')) %}
    {% call statement() %}drop view pg_temp.described{% endcall %}
    {{ return(columns) }}
{% endmacro %}

{# Each type is the one that Iceberg would store the column as. #}
{% macro trino__columns_of_query(sql) %}
    {% set columns = {} %}
    {% for column in adapter.add_query('select * from (' ~ sql ~ '\n) as described where false')[1].description %}
        {% do columns.update({column[0]: strata.trino_type(column[1]).replace(', ', ',')}) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}

{# Each table and view in the relation's schema, with its comment. #}
{% macro comments_in_schema(relation) %}
    {% set schema = strata.literal(relation.schema) %}
    {% set query %}
        {% if target.type == 'postgres' %}
            select relname, obj_description(pg_class.oid, 'pg_class')
            from pg_class
            inner join pg_namespace on relnamespace = pg_namespace.oid
            where nspname = {{ schema }}
        {% elif target.type == 'trino' %}
            select table_name, comment from system.metadata.table_comments
            where catalog_name = {{ strata.literal(relation.database) }} and schema_name = {{ schema }}
        {% else %}
            select table_name, comment from duckdb_tables() where database_name = current_database() and schema_name = {{ schema }}
            union all
            select view_name, comment from duckdb_views() where database_name = current_database() and schema_name = {{ schema }}
        {% endif %}
    {% endset %}
    {{ return(dict(adapter.add_query(query)[1].fetchall())) }}
{% endmacro %}

{# `create schema if not exists` would ask for a privilege even when there is nothing to create. #}
{% macro ensure_schema(relation) %}
    {% if target.type != 'postgres' or not strata.fetch('select 1 from pg_namespace where nspname = ' ~ strata.literal(relation.schema)) %}
        {% call statement() %}create schema if not exists {{ relation.without_identifier().include(database=target.type == 'trino').render() }}{% endcall %}
    {% endif %}
{% endmacro %}

{# Not every kind of Iceberg catalog can hold a view, so on Trino views may have a catalog of their own. #}
{% macro view_database(database) %}
    {{ return(target.type == 'trino' and env_var('STRATA_TRINO_VIEWS', '') or database) }}
{% endmacro %}

{% macro as_view(relation) %}
    {{ return(relation.replace_path(database=strata.view_database(relation.database))) }}
{% endmacro %}

{# Except on Postgres, replacing a view harms no other view and costs less than asking. #}
{% macro is_view_up_to_date(relation, sql) %}
    {% if target.type != 'postgres' %}{{ return(false) }}{% endif %}
    {% call statement() %}create temporary view proposed as {{ sql }}{% endcall %}
    {% set name = strata.literal(relation.include(database=false).render()) %}
    {% set is_same = strata.fetch(
        "select pg_get_viewdef('pg_temp.proposed'::regclass) = pg_get_viewdef(to_regclass(" ~ name ~ ')) as is_same'
    )[0].is_same %}
    {% call statement() %}drop view pg_temp.proposed{% endcall %}
    {{ return(is_same) }}
{% endmacro %}
