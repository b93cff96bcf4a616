{# A payload's hash does not change when the model gains a column, but its current row should show the value. #}
{% macro fills_new_column(ods) %}
    {% set tests = [] %}
    {% for name in strata.without_payloads(ods.columns) if name not in ods.key + ods.ignore_columns %}
        {% do tests.append('latest.' ~ strata.quoted(name) ~ ' is null and landed.' ~ strata.quoted(name) ~ ' is not null') %}
    {% endfor %}
    {{ return('(' ~ (tests | join(' or ') or 'false') ~ ')') }}
{% endmacro %}
