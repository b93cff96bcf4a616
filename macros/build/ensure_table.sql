{# Creates a table, or adds the columns that it lacks, and returns the columns that it had before.
   A table is never dropped, so users' views and grants on it survive. #}
{% macro ensure_table(relation, columns, not_null=[], distinct_text=[]) %}
    {% set existing = strata.columns_of_table(relation) %}
    {% if not existing %}
        {% call statement() %}
            create table {{ relation.render() }} (
                {%- for name, type in columns.items() %}
                {{ strata.quoted(name) }} {{ type }}{{ ' not null' if name in not_null }}
                {{- strata.compression_of_distinct_text() if name in distinct_text }}{{ ',' if not loop.last }}
                {%- endfor %}
            )
        {% endcall %}
    {% else %}
        {% for name, type in columns.items() if name not in existing %}
            {% call statement() %}
                alter table {{ relation.render() }} add column {{ strata.quoted(name) }} {{ type }}
            {% endcall %}
        {% endfor %}
    {% endif %}
    {{ return(existing) }}
{% endmacro %}

{% macro change_column_type(relation, name, type, keep_values=true) %}
    {% call statement() %}
        alter table {{ relation.render() }} alter column {{ strata.quoted(name) }} type {{ type }}
        using cast({{ strata.quoted(name) if keep_values else 'null' }} as {{ type }})
    {% endcall %}
{% endmacro %}

{# Not `truncate`, which on Postgres waits for every reader and makes them wait. #}
{% macro empty_table(relation) %}
    {% call statement() %}delete from {{ relation.render() }}{% endcall %}
{% endmacro %}
