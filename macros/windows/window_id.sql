{# A window's id is `day * 10000 + bucket`, with days counted from 1970, or else the number of a key range.
   Rows with no finite time share one day. #}
{% macro window_numbering() %}
    {{ return({'ids_per_day': 10000, 'no_day': -9999999}) }}
{% endmacro %}

{% macro window_id(day, settings, columns) %}
    {% set numbering = strata.window_numbering() %}
    {% if day and (settings.buckets or 1) > numbering.ids_per_day %}
        {% do strata.refuse(this, 'a day holds at most ' ~ numbering.ids_per_day ~ ' buckets. Use fewer, or select no event_ts.') %}
    {% endif %}
    {% set parts = [] %}
    {% if settings.range_of %}
        {% set key = strata.quoted(settings.range_of) %}
        {% do parts.append('case when ' ~ key ~ ' is null then 0 else ' ~ strata.source_quotient(key, settings.range_size) ~ ' end') %}
    {% endif %}
    {% if day %}
        {% do parts.append(
            'cast(case when isfinite(event_ts) then ' ~ day ~ " - date '1970-01-01' else " ~ numbering.no_day ~ ' end as bigint)'
            ~ ' * ' ~ numbering.ids_per_day
        ) %}
    {% endif %}
    {% if settings.buckets %}
        {% set key = {} %}
        {% for name in settings.bucket_by %}{% do key.update({name: columns[name]}) %}{% endfor %}
        {% do parts.append('(' ~ strata.source_hash(key) ~ ' & 2147483647) % ' ~ settings.buckets) %}
    {% endif %}
    {{ return('cast(' ~ parts | join(' + ') ~ ' as bigint)' if parts else none) }}
{% endmacro %}

{# Picks the rows of some windows. The test on the day comes first: it is cheaper than a bucket's hash,
   and lets the source filter a parent table before it joins the children. #}
{% macro in_windows(query, window_ids) %}
    {% if not query.window %}{{ return('true') }}{% endif %}
    {% set tests = [] %}
    {% if query.day %}
        {% set numbering = strata.window_numbering() %}
        {% set days = [] %}
        {% for id in window_ids %}{% do days.append(id // numbering.ids_per_day) %}{% endfor %}
        {% if numbering.no_day not in days %}
            {% do tests.append(query.day ~ " in (date '1970-01-01' + " ~ days | unique | join(", date '1970-01-01' + ") ~ ')') %}
        {% endif %}
    {% endif %}
    {% do tests.append(query.window ~ ' in (' ~ window_ids | join(', ') ~ ')') %}
    {% if query.settings.range_of %}{% do tests.append(strata.in_key_ranges(query.settings, window_ids)) %}{% endif %}
    {{ return(tests | join(' and ')) }}
{% endmacro %}

{# Says again, in a form that the key's index can serve, which ranges the rows are in. Many are quicker to scan for. #}
{% macro in_key_ranges(settings, window_ids) %}
    {% set runs = [] %}
    {% for id in window_ids | sort %}
        {% do runs.append([runs.pop()[0] if runs and runs[-1][1] == id - 1 else id, id]) %}
    {% endfor %}
    {% if runs | length > 200 %}{{ return('true') }}{% endif %}
    {% set key, size = strata.quoted(settings.range_of), settings.range_size %}
    {% set tests = [key ~ ' is null'] if 0 in window_ids else [] %}
    {# Division rounds towards zero, so a range below zero lies to the left of its number.
       A key with a fraction is first rounded, which may carry it into the next range. #}
    {% for first, last in runs %}
        {% do tests.append(key ~ ' between ' ~ ((first - (first <= 0)) * size - 1) ~ ' and ' ~ ((last + (last >= 0)) * size + 1)) %}
    {% endfor %}
    {{ return('(' ~ tests | join(' or ') ~ ')') }}
{% endmacro %}
