{% macro check_keys(ods, scope) %}
    {% set key = strata.column_list(ods.key) %}
    {% set offenders %}
        select {{ key }}
        from ({{ ods.typed }}
        ) as typed
        where {{ scope.rows }}
        group by {{ key }}
        having
            {{ 'false' if ods.is_payload else 'count(*) > 1' }}
            {%- for name in ods.key %} or {{ strata.quoted(name) }} is null{% endfor %}
    {% endset %}
    {% do strata.group_by_sorting() %}
    {% set refusal = strata.refusal_for_keys(ods, offenders) %}
    {% do strata.group_by_sorting(false) %}
    {{ return(refusal) }}
{% endmacro %}

{# A landed key that is also live in a window that did not change is in the source twice. #}
{% macro check_keys_in_other_windows(ods, scope, compared) %}
    {% if scope.kind != 'windows' or ods.snapshot_mode == 'none' %}{{ return(none) }}{% endif %}
    {% set offenders %}
        select {{ strata.column_list(ods.key) }} from {{ compared }}
        where _was_live and _latest_window <> _window and _latest_window not in ({{ scope.window_ids }})
    {% endset %}
    {{ return(strata.refusal_for_keys(ods, offenders)) }}
{% endmacro %}

{% macro refusal_for_keys(ods, offenders) %}
    {% set query %}
        select
            {%- for name in ods.key %}
            coalesce(cast({{ strata.quoted(name) }} as {{ strata.type_text() }}), 'null') as {{ strata.quoted(name) }}{{ ',' if not loop.last }}
            {%- endfor %}
        from ({{ offenders }}) as offenders
        order by 1
        limit 5
    {% endset %}
    {% set examples = [] %}
    {% for row in strata.fetch(query) %}
        {% do examples.append('(' ~ row.values() | join(', ') ~ ')') %}
    {% endfor %}
    {{ return({
        'cause': 'this load has rows whose key (' ~ ods.key | join(', ') ~ ') is repeated or null',
        'cure': 'Among them: ' ~ examples | join(', ') ~ '. Correct the source, or the key in ' ~ model.original_file_path
            ~ ', then build again.',
    } if examples else none) }}
{% endmacro %}
