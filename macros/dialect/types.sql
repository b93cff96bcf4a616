{# Types are spelled as the engine's catalog spells them, so that they can be compared with it. #}
{% macro type_text() %}
    {{ return('text' if target.type == 'postgres' else 'varchar') }}
{% endmacro %}

{% macro type_timestamptz() %}
    {{ return('timestamp(6) with time zone' if target.type == 'trino' else 'timestamp with time zone') }}
{% endmacro %}

{# Iceberg has no type of two bytes. #}
{% macro type_smallint() %}
    {{ return('integer' if target.type == 'trino' else 'smallint') }}
{% endmacro %}

{# The precision and scale of a bare `numeric`. Postgres has no limit, and its patterns count to 255. #}
{% macro plain_numeric_size() %}
    {{ return([510, 255] if target.type == 'postgres' else [18, 3]) }}
{% endmacro %}

{# Trino's day has no 24:00. #}
{% macro holds_every(type_name) %}
    {{ return(target.type != 'trino' or type_name != 'time without time zone') }}
{% endmacro %}
