{# Returns none when the changes cannot be told, and the model is then rebuilt. #}
{% macro recompute_touched(sql, by, inputs) %}
    {% set query = namespace(head=sql.rpartition('/* result */')[0]) %}
    {% for input in inputs %}
        {% set marker = strata.changes(input.relation) %}
        {% if input.has_moved and not (input.is_known and marker in query.head) %}
            {{ return(none) }}
        {% endif %}
        {% set query.head = query.head.replace(marker, '(' ~ strata.changed_rows(input) ~ ')') %}
    {% endfor %}

    {% set column = strata.quoted(by) %}
    {% set touched = strata.scratch('touched_values', query.head ~ 'select distinct ' ~ column ~ ' from touched') %}
    {% set among_touched = ' in (select ' ~ column ~ ' from ' ~ touched ~ ')' %}
    {% set counts = strata.fetch('select count(*) as total, count(' ~ column ~ ') as not_null from ' ~ touched)[0] %}
    {% if not counts.total %}
        {% set build = {'mode': 'incremental', 'recomputed': 0, 'is_changed': false} %}
    {% elif counts.total > counts.not_null %}
        {# `in` never matches a null. #}
        {% set build = none %}
    {% else %}
        {% set narrowed = modules.re.sub('true /\\* touched: (.*?) \\*/', '\\1' ~ among_touched.replace('\\', '\\\\'), sql) %}
        {% set build = strata.replace_rows(narrowed, column ~ among_touched) %}
    {% endif %}
    {% do strata.drop_scratch(touched) %}
    {{ return(build) }}
{% endmacro %}

{% macro changed_rows(input) %}
    {% if not input.has_moved %}
        select * from {{ input.relation }} where false
    {% elif input.kind == 'recomputed' %}
        select * from {{ strata.change_log(input.relation) }}
    {% else %}
        {% set is_new = 'fetched_at > ' ~ strata.instant(input.before) %}
        {% set key = strata.column_list(input.key) %}
        select * from {{ input.relation }} where {{ is_new }}
        union all
        select * from {{ input.relation }}
        where not {{ is_new }} and ({{ key }}) in (select {{ key }} from {{ input.relation }} where {{ is_new }} and _version > 1)
    {% endif %}
{% endmacro %}
