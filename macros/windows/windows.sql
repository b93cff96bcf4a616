{# Makes a `select` on a source a stg model. Each UTC day of its `event_ts` is one window. #}
{% macro windows(buckets=none, bucket_by=none, range_of=none, range_size=none, watermark_lookback_hours=none) %}
    {% set problem %}
        {% if (buckets is none) != (bucket_by is none) %}
            buckets and bucket_by go together: how many buckets, and the key columns that choose one.
        {% elif buckets is not none and (buckets is not integer or not 1 <= buckets <= 100000) %}
            buckets must be a whole number from 1 to 100000.
        {% elif (range_of is none) != (range_size is none) %}
            range_of and range_size go together: an integer column, and how many of its values make a window.
        {% elif range_size is not none and (range_size is not integer or range_size < 1) %}
            range_size must be a whole number above 0.
        {% elif watermark_lookback_hours is not none and (watermark_lookback_hours is not number or watermark_lookback_hours < 0) %}
            watermark_lookback_hours must be a number, 0 or more.
        {% elif [buckets, range_of, watermark_lookback_hours] | reject('none') | list | length > 1 %}
            Choose one of buckets, range_of and watermark_lookback_hours.
        {% endif %}
    {% endset %}
    {% if problem | trim %}
        {% do exceptions.raise_compiler_error(model.name ~ ': ' ~ problem | trim) %}
    {% endif %}
    {% do config(materialized='landing', meta={'windows': {
        'buckets': buckets,
        'bucket_by': [bucket_by] if bucket_by is string else bucket_by,
        'range_of': range_of,
        'range_size': range_size,
        'watermark_lookback_hours': watermark_lookback_hours,
    } }) %}
    {{ return('') }}
{% endmacro %}
