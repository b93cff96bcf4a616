{# What a load speaks for, and which stg rows are its own. `landings` ends with the load itself, after
   any that were set aside: of each window that they landed, the last landing counts. #}
{% macro load_scope(ods, landings) %}
    {% set landing = landings[-1] %}
    {% set landings = [landing] if ods.is_payload else landings %}
    {% set windows %}
        from {{ strata.audit('windows') }}
        where
            table_name = {{ strata.literal(ods.stg.identifier) }}
            and load_ts between {{ strata.instant(landings[0].load_ts) }} and {{ strata.instant(landing.load_ts) }}
    {% endset %}
    {% set rows %}
        {%- if landings | length == 1 -%}
            _load_ts = {{ strata.instant(landing.load_ts) }}
        {%- else -%}
            _load_ts >= {{ strata.instant(landings[0].load_ts) }}
            and (_window, _load_ts) in (select window_id, max(load_ts) {{ windows }} group by window_id)
        {%- endif -%}
    {% endset %}

    {% set kinds = landings | map(attribute='scope') | list %}
    {% set period = landings | selectattr('scope', '==', 'period') | list | last %}
    {% set kind = 'table' if 'table' in kinds else 'period' if period else 'windows' %}
    {% if kind == 'period' and ods.snapshot_mode == 'full_table' %}
        {% do strata.refuse(this, 'this load covers a period, not the whole table. '
            ~ "Use snapshot_mode='window' with a snapshot_time_column, or snapshot_mode='none'.") %}
    {% endif %}
    {% set in_period %}
        {%- if kind == 'period' and ods.snapshot_time_column -%}
            {{ strata.quoted(ods.snapshot_time_column) }} >= {{ strata.instant(period.window_start) }}
            {%- if period.window_end %} and {{ strata.quoted(ods.snapshot_time_column) }} < {{ strata.instant(period.window_end) }}{% endif %}
        {%- else -%}
            true
        {%- endif -%}
    {% endset %}
    {{ return({
        'kind': kind,
        'landings': landings,
        'rows': rows,
        'window_ids': 'select window_id ' ~ windows,
        'in_period': in_period,
        'is_idle': kind == 'windows' and not landings | sum(attribute='windows'),
    }) }}
{% endmacro %}
