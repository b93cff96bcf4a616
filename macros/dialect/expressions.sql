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
