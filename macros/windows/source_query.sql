{# The model's query, with its columns, their types at the source, and each row's window. #}
{% macro source_query(sql) %}
    {% set rows = sql ~ '\n' %}
    {% set columns = strata.source_column_types(rows) %}
    {% set time_type = columns.pop('event_ts', none) %}
    {% set settings = model.config.meta.get('windows', {}) %}

    {% for name in columns if name | lower in ['_load_ts', '_load_id', '_window'] %}
        {% do strata.refuse(this, name ~ ' is the name of one of strata\'s own columns. Select it under another name.') %}
    {% endfor %}
    {% if time_type not in [none, 'timestamp with time zone', 'timestamp without time zone', 'timestamp', 'date'] %}
        {% do strata.refuse(this, 'event_ts is of type ' ~ time_type ~ '. Select a timestamp or a date as event_ts.') %}
    {% endif %}
    {% for name in (settings.bucket_by or []) + ([settings.range_of] if settings.range_of else []) if name not in columns %}
        {% do strata.refuse(this, 'windows() names the column ' ~ name ~ '. Select it, or name one of: ' ~ columns | join(', ')) %}
    {% endfor %}

    {% set is_watermark = settings.get('watermark_lookback_hours') is not none %}
    {% if is_watermark and not time_type %}
        {% do strata.refuse(this, 'a watermark needs a time. Select one as event_ts.') %}
    {% endif %}
    {% set day = strata.source_day('event_ts', time_type) if time_type and not settings.range_of and not is_watermark else none %}
    {{ return({
        'rows': rows,
        'columns': columns,
        'time_type': time_type,
        'day': day,
        'window': strata.window_id(day, settings, columns),
        'settings': settings,
        'is_watermark': is_watermark,
    }) }}
{% endmacro %}
