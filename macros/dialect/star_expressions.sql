{# 60 bits of the MD5 of a business key: the same after a rebuild, and on every engine. #}
{% macro surrogate_key(text) %}
    {% if target.type == 'postgres' %}
        {{ return("cast(cast('x' || left(md5(" ~ text ~ '), 15) as bit(60)) as bigint)') }}
    {% endif %}
    {{ return("cast('0x' || left(md5(" ~ text ~ '), 15) as bigint)') }}
{% endmacro %}

{# 2025-10-29 as 20251029. `infinity` has no key. #}
{% macro date_key(date) %}
    {{ return(
        'case when isfinite(' ~ date ~ ') then cast(extract(year from ' ~ date ~ ') as bigint) * 10000'
        ~ ' + cast(extract(month from ' ~ date ~ ') * 100 + extract(day from ' ~ date ~ ') as bigint) end'
    ) }}
{% endmacro %}

{% macro month_of(date) %}
    {{ return("cast(date_trunc('month', cast(" ~ date ~ ' as timestamp)) as date)') }}
{% endmacro %}

{# DuckDB divides decimals as floats, which would round a half differently from Postgres. #}
{% macro ratio(dividend, divisor, digits) %}
    {% set divisor = 'nullif(' ~ divisor ~ ', 0)' %}
    {% set scaled = 'round(cast(' ~ dividend ~ ' as numeric(24, 2)) * ' ~ 10 ** digits ~ ' / ' ~ divisor ~ ')' %}
    {{ return('cast(' ~ scaled ~ ' / ' ~ 10 ** digits ~ ' as numeric(18, ' ~ digits ~ '))') }}
{% endmacro %}

{# Whether an instant lies in a row's [valid_from, valid_to). A null bound is open. #}
{% macro is_valid_at(table, instant) %}
    {{ return(
        'coalesce(' ~ instant ~ ' >= ' ~ table ~ '.valid_from, true) and coalesce(' ~ instant ~ ' < ' ~ table ~ '.valid_to, true)'
    ) }}
{% endmacro %}
