{# Creates a table, or adds the columns that it lacks, and returns the columns that it had before.
   A table is never dropped, so users' views and grants on it survive. #}
{% macro ensure_table(relation, columns, not_null=[], distinct_text=[], existing=none) %}
    {% set existing = strata.columns_spelled_as(relation, columns) if existing is none else existing %}
    {% if not existing %}
        {% call statement() %}
            create table {{ relation.render() }} (
                {%- for name, type in columns.items() %}
                {{ strata.quoted(name) }} {{ type }}{{ ' not null' if name in not_null }}
                {{- strata.compression_of_distinct_text() if name in distinct_text }}{{ ',' if not loop.last }}
                {%- endfor %}
            ){{ strata.table_layout(relation, columns) }}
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

{# A table's columns, in the letter case that `names` has them in. #}
{% macro columns_spelled_as(relation, names) %}
    {% set spellings, columns = {}, {} %}
    {% for name in names if name != name | lower %}{% do spellings.update({strata.stored_name(name): name}) %}{% endfor %}
    {% for name, type in strata.columns_of_table(relation).items() %}{% do columns.update({spellings.get(name, name): type}) %}{% endfor %}
    {{ return(columns) }}
{% endmacro %}

{# Not `truncate`, which on Postgres waits for every reader and makes them wait. #}
{% macro empty_table(relation) %}
    {% do strata.change_rows(relation, 'true') %}
{% endmacro %}
