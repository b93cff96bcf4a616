{# What follows `create external table` for the model's rows and fingerprints. #}
{% macro pxf_read_table(query) %}
    {% if query.is_watermark %}
        {% do strata.refuse(this, "PXF's queries take no parameter, so it cannot follow a watermark. Remove watermark_lookback_hours.") %}
    {% endif %}
    {% set both = strata.rows_and_fingerprints(query, 'true', '(' ~ strata.fingerprints(query, 'true') ~ ')') %}
    {% set columns = {} %}
    {% for name in query.columns %}{% do columns.update({'column_' ~ loop.index: 'text'}) %}{% endfor %}
    {% do columns.update({'event_ts': 'text', '_window': 'bigint', '_rows': 'bigint', '_fingerprint': 'text'}) %}
    {{ return(strata.pxf_table('_pxf', columns, this.identifier, strata.with_source_settings(strata.without_external_tables(both)))) }}
{% endmacro %}

{# PXF passes on a filter and nothing else. So the first read brings only fingerprints, and each later one also the
   windows that differed. A read counts if it holds every window that differs in its own fingerprints. A source
   that keeps changing in other windows is in the end read whole. #}
{% macro read_through_pxf(query, landed, is_whole) %}
    {% call statement() %}create external temporary table {{ strata.pxf_read_table(query) }}{% endcall %}
    {% set wanted = [] %}
    {% for is_last in ([true] if is_whole else [false] * 5 + [true]) %}
        {% set filter = 'true' if is_last else (['_rows is not null'] + strata.window_ranges(wanted)) | join(' or ') %}
        {% set read = strata.scratch('read', 'select * from _pxf where ' ~ filter) %}
        {% set missed = [] if is_last else strata.fetch(
            'select * from ' ~ strata.windows_of_read(read) ~ ' as at_source where window_id <> all(array[' ~ wanted | join(', ')
            ~ ']::bigint[]) except ' ~ landed
        ) %}
        {% if not missed %}
            {% call statement() %}drop foreign table _pxf{% endcall %}
            {{ return(read) }}
        {% endif %}
        {% do wanted.extend(missed | map(attribute='window_id')) %}
        {% do strata.drop_scratch(read) %}
    {% endfor %}
{% endmacro %}

{# PXF passes on no `in`, and nests each `or` a level deeper. So the ids are cut at their widest gaps, into 500 ranges at most. #}
{% macro window_ranges(window_ids) %}
    {% set ids, gaps, ranges = window_ids | sort, [], [] %}
    {% for id in ids[1:] %}
        {% if id - ids[loop.index0] > 1 %}{% do gaps.append([id - ids[loop.index0], loop.index]) %}{% endif %}
    {% endfor %}
    {% set cuts = (gaps | sort(reverse=true))[:499] | map('last') | sort %}
    {% for start, end in zip([0] + cuts, cuts + [ids | length]) if ids %}
        {% do ranges.append('_window between ' ~ ids[start] ~ ' and ' ~ ids[end - 1]) %}
    {% endfor %}
    {{ return(ranges) }}
{% endmacro %}
