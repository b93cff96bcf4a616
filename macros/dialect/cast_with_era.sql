{# Postgres ends a year before 1 with ` BC`, and DuckDB reads it only as ` (BC)` before the time of day.
   check_casts sees the plain cast, so every other value is still checked. #}
{% macro cast_with_era(column, type) %}
    {% set text = strata.quoted(column) %}
    {% set readable = text ~ " || ''" if target.type == 'postgres'
        else 'regexp_replace(' ~ text ~ ", '^([^ ]+)(.*) BC$', '\\1 (BC)\\2')" %}
    {{ return('case when ' ~ strata.is_bc(text) ~ ' then cast(' ~ readable ~ ' as ' ~ type ~ ') else cast(' ~ text ~ ' as ' ~ type ~ ') end') }}
{% endmacro %}

{% macro is_bc(text) %}
    {{ return(text ~ " like '% BC'") }}
{% endmacro %}
