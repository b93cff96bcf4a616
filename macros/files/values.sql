{# Each gives null for a value that does not fit, so that one bad row cannot fail a file. #}
{% macro whole_number(value) -%}
    case when try_cast({{ value }} as integer) = try_cast({{ value }} as double) then try_cast({{ value }} as integer) end
{%- endmacro %}

{% macro calendar_time(value) -%}
    case when {{ value }} between '0001-01-01' and '9999-12-31' then {{ value }} end
{%- endmacro %}

{# `trim` leaves tabs. #}
{% macro trimmed(text) -%}
    nullif(regexp_replace({{ text }}, '^[\s\pZ]+|[\s\pZ]+$', '', 'g'), '')
{%- endmacro %}
