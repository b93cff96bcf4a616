{# 60 bits of the MD5 of a business key: the same after a rebuild, and on every engine. #}
{% macro surrogate_key(text) %}
    {% if target.type == 'postgres' %}
        {{ return("cast(cast('x' || left(md5(" ~ text ~ '), 15) as bit(60)) as bigint)') }}
    {% elif target.type == 'trino' %}
        {{ return('from_base(substr(to_hex(md5(to_utf8(' ~ text ~ '))), 1, 15), 16)') }}
    {% endif %}
    {{ return("cast('0x' || left(md5(" ~ text ~ '), 15) as bigint)') }}
{% endmacro %}

{# 2025-10-29 as 20251029. `infinity` has no key. #}
{% macro date_key(date) %}
    {{ return(
        'case when ' ~ strata.is_finite(date) ~ ' then cast(extract(year from ' ~ date ~ ') as bigint) * 10000'
        ~ ' + cast(extract(month from ' ~ date ~ ') * 100 + extract(day from ' ~ date ~ ') as bigint) end'
    ) }}
{% endmacro %}

{% macro month_of(date) %}
    {{ return("cast(date_trunc('month', cast(" ~ date ~ ' as timestamp)) as date)') }}
{% endmacro %}

{# DuckDB divides decimals as floats, which would round a half differently from Postgres. Trino keeps the dividend's scale. #}
{% macro ratio(dividend, divisor, digits) %}
    {% set divisor = 'nullif(' ~ divisor ~ ', 0)' %}
    {% if target.type == 'trino' %}
        {{ return('cast(cast(' ~ dividend ~ ' as decimal(38, 16)) / ' ~ divisor ~ ' as decimal(18, ' ~ digits ~ '))') }}
    {% endif %}
    {% set scaled = 'round(cast(' ~ dividend ~ ' as numeric(24, 2)) * ' ~ 10 ** digits ~ ' / ' ~ divisor ~ ')' %}
    {{ return('cast(' ~ scaled ~ ' / ' ~ 10 ** digits ~ ' as numeric(18, ' ~ digits ~ '))') }}
{% endmacro %}

{# Whether an instant lies in a row's [valid_from, valid_to). A null bound is open. #}
{% macro is_valid_at(table, instant) %}
    {{ return(
        'coalesce(' ~ instant ~ ' >= ' ~ table ~ '.valid_from, true) and coalesce(' ~ instant ~ ' < ' ~ table ~ '.valid_to, true)'
    ) }}
{% endmacro %}

{# A query for each day from one date to another, as `date_actual`. Trino's sequences are short, hence the years. #}
{% macro each_day(first, last) %}
    {% set first, last = 'date ' ~ strata.literal(first), 'date ' ~ strata.literal(last) %}
    {% if target.type == 'trino' %}
        {{ return('select date_actual from unnest(sequence(' ~ first ~ ', ' ~ last ~ ", interval '1' year)) as years (start)"
            ~ " cross join unnest(sequence(start, least(start + interval '1' year - interval '1' day, " ~ last ~ '))) as days (date_actual)') }}
    {% endif %}
    {{ return('select ' ~ first ~ ' + cast(day_no as integer) as date_actual from generate_series(0, ' ~ last ~ ' - ' ~ first ~ ') as series (day_no)') }}
{% endmacro %}

{# Monday is 1. #}
{% macro day_of_week(date) %}
    {{ return('cast(extract(' ~ ('dow' if target.type == 'trino' else 'isodow') ~ ' from ' ~ date ~ ') as integer)') }}
{% endmacro %}

{# The next microsecond. Trino's intervals count no finer than a thousand of them. #}
{% macro just_after(instant) %}
    {% if target.type != 'trino' %}{{ return(instant ~ " + interval '1 microsecond'") }}{% endif %}
    {% set next = 'from_unixtime_nanos(cast(' ~ strata.trino_microseconds(instant) ~ ' + 1 as decimal(30)) * 1000)' %}
    {{ return('if(' ~ strata.is_finite(instant) ~ ', cast(' ~ next ~ ' as ' ~ strata.type_timestamptz() ~ '), ' ~ instant ~ ')') }}
{% endmacro %}
