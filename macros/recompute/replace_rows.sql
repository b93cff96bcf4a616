{% macro replace_rows(sql, condition) %}
    {% set columns = strata.columns_of_table(this) %}
    {% set names = strata.column_list(columns) %}
    {% set query = 'select ' ~ names ~ ' from (' ~ sql ~ '\n) as result where ' ~ condition %}
    {% do write(query) %}
    {% set fresh = strata.scratch('fresh', query) %}
    {% set differences %}
        select {{ names }}
        from (
            select {{ names }}, 1 as _sign from {{ fresh }}
            union all
            select {{ names }}, -1 as _sign from {{ this.render() }} where {{ condition }}
        ) as both_sides
        group by {{ names }}
        having sum(_sign) <> 0
    {% endset %}
    {% set has_readers = strata.children_of(model, 'recomputed') | length > 0 %}
    {% set changed = strata.scratch('changed', differences) if has_readers else none %}
    {% set is_changed = not has_readers or strata.fetch('select 1 from ' ~ changed ~ ' limit 1') | length > 0 %}
    {% set recomputed = strata.fetch('select count(*) as n from ' ~ fresh)[0].n %}

    {% if is_changed %}
        {% do strata.change_rows(this, condition) %}
        {% do strata.insert_rows(this, columns, 'select ' ~ names ~ ' from ' ~ fresh) %}
        {% do strata.analyze_if_grown(this, recomputed) %}
    {% endif %}
    {% if is_changed and has_readers %}
        {% set log = strata.change_log(this) %}
        {% do strata.reset_change_log(columns) %}
        {% do strata.insert_rows(log, columns, 'select ' ~ names ~ ' from ' ~ changed) %}
        {% do strata.analyze_if_grown(log, none) %}
    {% endif %}
    {% do strata.drop_scratch([fresh, changed] | select | list) %}
    {{ return({'mode': 'incremental', 'recomputed': recomputed, 'is_changed': is_changed, 'has_changes': has_readers}) }}
{% endmacro %}
