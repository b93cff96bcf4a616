{# Every model changes rows through these macros. On Trino they name the build's turn: see turns.sql. #}
{% macro insert_statement(relation, columns, rows) %}
    {% set insert %}
        insert into {{ strata.whole(relation) }} ({{ strata.column_list(columns) }})
        {% if strata.has_transactions() -%}
            {{ rows }}
        {%- else -%}
            with _turn as (select * from {{ strata.turn() }}) select * from ({{ rows }}
            )
        {%- endif %}
    {% endset %}
    {{ return(insert) }}
{% endmacro %}

{% macro insert_rows(relation, columns, rows) %}
    {% do adapter.add_query(strata.insert_statement(relation, columns, rows)) %}
{% endmacro %}

{# Deletes the rows, or with `assignments` updates them. #}
{% macro change_rows(relation, condition, assignments=none) %}
    {% set table = strata.whole(relation) %}
    {# Even a change of no rows is a commit on Iceberg, and locks the whole table on Greenplum. #}
    {% if strata.has_transactions() and not strata.is_greenplum() or strata.fetch('select 1 from ' ~ table ~ ' where ' ~ condition ~ ' limit 1') %}
        {% do adapter.add_query(
            ('update ' ~ table ~ ' set ' ~ assignments if assignments else 'delete from ' ~ table) ~ ' where (' ~ condition ~ ')'
            ~ (' and (true or exists (select 1 from ' ~ strata.turn() ~ '))' if not strata.has_transactions())
        ) %}
    {% endif %}
{% endmacro %}
