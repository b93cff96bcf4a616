{# Each gives null for a value that does not fit, so that one bad row cannot fail a file. #}
{% macro whole_number(value) -%}
    case when try_cast({{ value }} as integer) = try_cast({{ value }} as double) then try_cast({{ value }} as integer) end
{%- endmacro %}

{% macro calendar_time(value) -%}
    case when {{ value }} between '0001-01-01' and '9999-12-31' then {{ value }} end
{%- endmacro %}

{# Names that look alike must group together, whichever space or form of an accent they were typed with. #}
{% macro trimmed(text) -%}
    nullif(trim(regexp_replace(nfc_normalize({{ text }}), '[\s\pZ]', ' ', 'g')), '')
{%- endmacro %}
