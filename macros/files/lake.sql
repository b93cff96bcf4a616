{# A DuckDB transaction writes to one catalog. So the lake takes its snapshot first, and the warehouse's view follows.
   If the build dies in between, the view shows the snapshot before, until the next build. #}
{% macro write_to_lake(store, fresh, columns) %}
    {% do strata.check_store('STRATA_LAKE', store.lake) %}
    {% set table = api.Relation.create('lake', this.schema, this.identifier) %}
    {% set present = strata.fetch('from glob(' ~ strata.pattern_in(store.lake, this.schema ~ '/' ~ this.identifier ~ '/**') ~ ')') %}
    {% call statement() %}
        {# Rows that were inlined in the catalog would be in no file. #}
        attach if not exists {{ strata.literal('ducklake:' ~ store.catalog) }} as lake
        (data_path {{ strata.literal(store.lake ~ '/') }}, data_inlining_row_limit 0)
    {% endcall %}
    {% do adapter.commit() %}

    {% if should_full_refresh() or not strata.has_columns(table, columns) or not strata.is_lake_intact(table, present) %}
        {% call statement() %}create schema if not exists {{ table.without_identifier() }}{% endcall %}
        {% do strata.replace_table(table, columns) %}
        {% call statement() %}alter table {{ table }} set partitioned by (year, month){% endcall %}
    {% endif %}
    {% set changed = strata.write_changed_months(table, fresh) %}
    {% do adapter.commit() %}

    {# A view on the snapshot's files can be read by any DuckDB client, with no lake attached. #}
    {% set files = strata.lake_files(table) | map(attribute='data_file') | list %}
    {% set query = 'select ' ~ strata.column_list(columns) ~ ' from read_parquet(' ~ strata.file_list(files) ~ ', hive_partitioning = false)' %}
    {% do strata.replace_view(this, query if files else strata.no_rows(columns), 'Stored in the DuckLake whose catalog is ' ~ store.catalog) %}
    {{ return(changed) }}
{% endmacro %}

{% macro lake_files(table) %}
    {{ return(strata.fetch(
        "select data_file, delete_file from ducklake_list_files('lake', " ~ strata.literal(table.identifier)
        ~ ', schema => ' ~ strata.literal(table.schema) ~ ') order by data_file'
    )) }}
{% endmacro %}

{# A table that lost a file, or some rows of one, is written afresh. #}
{% macro is_lake_intact(table, present) %}
    {% set files, names = strata.lake_files(table), present | map(attribute='file') | list %}
    {{ return(not files | selectattr('delete_file') | list and not files | rejectattr('data_file', 'in', names) | list) }}
{% endmacro %}
