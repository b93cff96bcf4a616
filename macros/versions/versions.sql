{# Makes a CTE of typed stg rows an ODS model. Database rows and API payloads both end with this call. #}
{% macro versions(typed, key, snapshot_mode='full_table', snapshot_time_column=none, skip_unchanged=true, ignore_columns=[], lookups=[]) %}
    {% set key = [key] if key is string else key %}
    {% set ignore_columns = [ignore_columns] if ignore_columns is string else ignore_columns %}
    {% set snapshot_mode = snapshot_mode or 'none' %}
    {% set problem %}
        {% if not key %}
            key must name one column or more.
        {% elif snapshot_mode not in ['none', 'full_table', 'window'] %}
            snapshot_mode is '{{ snapshot_mode }}'. Use one of: none, full_table, window.
        {% elif snapshot_mode == 'window' and not snapshot_time_column %}
            snapshot_mode 'window' needs snapshot_time_column. Name the column that places a row in a window.
        {% elif snapshot_mode != 'window' and snapshot_time_column %}
            snapshot_time_column is only for snapshot_mode 'window', not for '{{ snapshot_mode }}'. Remove it.
        {% elif skip_unchanged is not boolean %}
            skip_unchanged must be true or false.
        {% elif (key + [snapshot_time_column]) | select('in', ignore_columns) | list %}
            ignore_columns cannot hold a key column or the snapshot_time_column. Remove it from the list.
        {% endif %}
    {% endset %}
    {% if problem | trim %}
        {% do exceptions.raise_compiler_error(model.name ~ ': ' ~ problem | trim) %}
    {% endif %}
    {% do config(materialized='history', meta={'lookups': lookups, 'versions': {
        'key': key,
        'snapshot_mode': snapshot_mode,
        'snapshot_time_column': snapshot_time_column,
        'skip_unchanged': skip_unchanged,
        'ignore_columns': ignore_columns,
    } }) %}
    {{ return('select * from ' ~ typed) }}
{% endmacro %}

{# The stg columns that tell versions() which load and window a row came in. #}
{% macro load_columns() %}
    {{ return('_load_ts, _window') }}
{% endmacro %}
