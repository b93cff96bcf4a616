{% macro to_timestamptz(text) %}
    {{ return(strata.trino_cast(text, 'timestamptz') if target.type == 'trino' else 'cast(' ~ text ~ ' as timestamptz)') }}
{% endmacro %}

{% macro utc_date(instant) %}
    {% set in_utc = 'at_timezone(' ~ instant ~ ", 'UTC')" if target.type == 'trino' else "timezone('UTC', " ~ instant ~ ')' %}
    {{ return('cast(' ~ in_utc ~ ' as date)') }}
{% endmacro %}

{% macro is_finite(time) %}
    {{ return('(abs(year(' ~ time ~ ')) <> ' ~ strata.year_of_infinity() ~ ')' if target.type == 'trino' else 'isfinite(' ~ time ~ ')') }}
{% endmacro %}

{% macro matches(text, pattern) %}
    {% if target.type == 'postgres' %}
        {{ return('(' ~ text ~ ' ~ ' ~ strata.literal('^(?:' ~ pattern ~ ')$') ~ ')') }}
    {% elif target.type == 'trino' %}
        {{ return('regexp_like(' ~ text ~ ', ' ~ strata.literal('\\A(?:' ~ pattern ~ ')\\z') ~ ')') }}
    {% endif %}
    {{ return('regexp_full_match(' ~ text ~ ', ' ~ strata.literal(pattern) ~ ')') }}
{% endmacro %}

{% macro json_text(document, field) %}
    {% if target.type == 'trino' %}{{ return(strata.json_path_text(document, [field])) }}{% endif %}
    {{ return('(cast(' ~ document ~ ' as json) ->> ' ~ strata.literal(field) ~ ')') }}
{% endmacro %}

{# Postgres takes at most 100 arguments. #}
{% macro concat_skipping_nulls(parts) %}
    {% set groups = [] %}
    {% set opening = "concat_ws('', " if target.type == 'trino' else 'concat(' %}
    {% for group in parts | batch(100) %}{% do groups.append(opening ~ group | join(', ') ~ ')') %}{% endfor %}
    {{ return(groups | join(' || ')) }}
{% endmacro %}

{% macro sha256_hex(text) %}
    {% if target.type == 'postgres' %}
        {{ return("encode(sha256(convert_to(" ~ text ~ ", 'UTF8')), 'hex')") }}
    {% elif target.type == 'trino' %}
        {{ return('lower(to_hex(sha256(to_utf8(' ~ text ~ '))))') }}
    {% endif %}
    {{ return('sha256(' ~ text ~ ')') }}
{% endmacro %}

{# Ends a subquery. Postgres would otherwise compute each of its columns again wherever the column is used.
   Greenplum would gather every row in one process. #}
{% macro computed_once() %}
    {{ return('offset 0' if target.type == 'postgres' and not strata.is_greenplum() else '') }}
{% endmacro %}

{# DuckDB skips whole blocks by `in`, but only tests a function before it reads a row's other columns. #}
{% macro is_among(column, integers) %}
    {% set listed = integers | join(', ') %}
    {% set early = ' and list_contains([' ~ listed ~ '], ' ~ column ~ ')' if target.type == 'duckdb' and integers | length <= 2000 %}
    {{ return('(' ~ column ~ ' in (' ~ listed ~ ')' ~ early ~ ')') }}
{% endmacro %}

{# DuckDB expects each filter to keep a fifth of the rows. After two, it takes a large table for the small side of a join. #}
{% macro as_one_filter(conditions) %}
    {{ return('(' ~ conditions ~ ') is true' if target.type == 'duckdb' else conditions) }}
{% endmacro %}
