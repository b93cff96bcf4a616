{% macro to_timestamptz(text) %}
    {{ return('cast(' ~ text ~ ' as timestamptz)') }}
{% endmacro %}

{% macro utc_date(instant) %}
    {{ return("cast(timezone('UTC', " ~ instant ~ ') as date)') }}
{% endmacro %}

{% macro matches(text, pattern) %}
    {% if target.type == 'postgres' %}
        {{ return('(' ~ text ~ ' ~ ' ~ strata.literal('^(?:' ~ pattern ~ ')$') ~ ')') }}
    {% endif %}
    {{ return('regexp_full_match(' ~ text ~ ', ' ~ strata.literal(pattern) ~ ')') }}
{% endmacro %}

{% macro json_text(document, field) %}
    {{ return('(cast(' ~ document ~ ' as json) ->> ' ~ strata.literal(field) ~ ')') }}
{% endmacro %}

{# Postgres takes at most 100 arguments. #}
{% macro concat_skipping_nulls(parts) %}
    {% set groups = [] %}
    {% for group in parts | batch(100) %}{% do groups.append('concat(' ~ group | join(', ') ~ ')') %}{% endfor %}
    {{ return(groups | join(' || ')) }}
{% endmacro %}

{% macro sha256_hex(text) %}
    {% if target.type == 'postgres' %}
        {{ return("encode(sha256(convert_to(" ~ text ~ ", 'UTF8')), 'hex')") }}
    {% endif %}
    {{ return('sha256(' ~ text ~ ')') }}
{% endmacro %}

{# Ends a subquery. Postgres would otherwise compute each of its columns again wherever the column is used. #}
{% macro computed_once() %}
    {{ return('offset 0' if target.type == 'postgres' else '') }}
{% endmacro %}

{# DuckDB skips whole blocks by `in`, but only tests a function before it reads a row's other columns. #}
{% macro is_among(column, integers) %}
    {% set listed = integers | join(', ') %}
    {% set early = ' and list_contains([' ~ listed ~ '], ' ~ column ~ ')' if target.type == 'duckdb' and integers | length <= 200 %}
    {{ return('(' ~ column ~ ' in (' ~ listed ~ ')' ~ early ~ ')') }}
{% endmacro %}
