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

    {# Spelled out and not joined, so that the rows left behind are dropped before the model casts them. #}
    {% set rows = ['_load_ts = ' ~ strata.instant(landing.load_ts)] %}
    {% if landings | length > 1 %}
        {% set last_landed = strata.fetch('select window_id, max(load_ts) as load_ts ' ~ windows ~ ' group by window_id') %}
        {% for load_ts, kept in last_landed | groupby('load_ts') if load_ts != landing.load_ts %}
            {% set ids = kept | map(attribute='window_id') | join(', ') %}
            {% do rows.append('_load_ts = ' ~ strata.instant(load_ts) ~ ' and _window in (' ~ ids ~ ')') %}
        {% endfor %}
    {% endif %}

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
        'rows': '(' ~ rows | join(' or ') ~ ')',
        'window_ids': 'select window_id ' ~ windows,
        'in_period': in_period,
        'is_idle': kind == 'windows' and not landings | sum(attribute='windows'),
    }) }}
{% endmacro %}
