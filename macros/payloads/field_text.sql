{# A field of a canonical payload, as text. #}
{% macro field_text(payload, path) %}
    {# Postgres refuses a document that holds a NUL. Escaped backslashes are respelled first, so that none hides one. #}
    {% set readable = 'replace(replace(' ~ payload ~ ", '\\\\', '\\u005c'), '\\u0000', '\\ufffd')" %}
    {% if target.type == 'trino' %}{{ return(strata.json_path_text(readable, path)) }}{% endif %}

    {# DuckDB would round a long number, so numbers become strings. Each match leaves a pair of marks, empty after a
       string, and the pairs that hold a number turn into quotes. #}
    {% set marked = 'regexp_replace(' ~ readable ~ ", '(\"(?:[^\"\\\\]|\\\\.)*\")|(-?[0-9][-+.e0-9]*)', "
        ~ "'\\1' || chr(1) || '\\2' || chr(1), 'g')" %}
    {% set exact = 'replace(replace(' ~ marked ~ ", chr(1) || chr(1), ''), chr(1), '\"')" %}

    {% set value = strata.json_path_text(readable, path) %}
    {{ return(
        'case when ' ~ strata.matches(value, '-?[0-9][-+.eE0-9]*') ~ ' then ' ~ strata.json_path_text(exact, path) ~ ' else ' ~ value ~ ' end'
    ) }}
{% endmacro %}
