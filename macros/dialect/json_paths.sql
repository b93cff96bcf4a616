{# What a JSON document holds under a list of names, as text. #}
{% macro json_path_text(document, path) %}
    {% if target.type == 'trino' %}
        {% set names = [] %}
        {% for name in path %}{% do names.append('["' ~ name.replace('\\', '\\\\').replace('"', '\\"') ~ '"]') %}{% endfor %}
        {% set arguments = '(' ~ document ~ ', ' ~ strata.literal('$' ~ names | join) ~ ')' %}
        {{ return('coalesce(json_extract_scalar' ~ arguments ~ ', nullif(json_format(json_extract' ~ arguments ~ "), 'null'))") }}
    {% endif %}
    {% set steps = [] %}
    {% for name in path %}
        {% do steps.append(strata.literal(name) if target.type == 'postgres' else '/' ~ name.replace('~', '~0').replace('/', '~1')) %}
    {% endfor %}
    {% if target.type == 'postgres' %}
        {{ return('json_extract_path_text(cast(' ~ document ~ ' as json), ' ~ steps | join(', ') ~ ')') }}
    {% endif %}
    {{ return('json_extract_string(' ~ document ~ ', ' ~ strata.literal(steps | join) ~ ')') }}
{% endmacro %}
