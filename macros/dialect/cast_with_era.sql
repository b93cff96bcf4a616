{# Postgres ends a year before 1 with ` BC`, and DuckDB reads it only as ` (BC)` before the time of day. Trino counts down from 0.
   check_casts sees the plain cast, so every other value is still checked. #}
{% macro cast_with_era(column, type) %}
    {% set text = strata.quoted(column) %}
    {% set readable = {
        'duckdb': 'regexp_replace(' ~ text ~ ", '^([^ ]+)(.*) BC$', '\\1 (BC)\\2')",
        'postgres': text ~ " || ''",
        'trino': 'regexp_replace(' ~ text ~ ", '^([0-9]+)(.*) BC$', parts -> format('%05d', 1 - cast(parts[1] as integer)) || parts[2])",
    }[target.type] %}
    {{ return('case when ' ~ strata.is_bc(text) ~ ' then cast(' ~ readable ~ ' as ' ~ type ~ ') else cast(' ~ text ~ ' as ' ~ type ~ ') end') }}
{% endmacro %}

{% macro is_bc(text) %}
    {{ return(text ~ " like '% BC'") }}
{% endmacro %}
