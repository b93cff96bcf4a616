{# Where two statements cannot share a snapshot of the source, one brings both the fingerprints and the changed rows.
   Returns its table, and a query for each part. #}
{% macro read_source_once(query, since, is_whole) %}
    {% set landed = strata.landed_windows(this, strata.audit('windows')) %}
    {% set read = strata.read_through_pxf(query, landed, is_whole) if strata.is_greenplum() else strata.read_by_digests(query, since, landed, is_whole) %}
    {% set time = strata.to_timestamptz('event_ts') %}
    {% set columns = [] %}
    {% for name in query.columns %}{% do columns.append('column_' ~ loop.index ~ ' as ' ~ strata.quoted(name)) %}{% endfor %}
    {{ return({
        'table': read,
        'windows': strata.windows_of_read(read),
        'rows': 'select ' ~ columns | join(', ') ~ ', ' ~ ('try(' ~ time ~ ')' if target.type == 'trino' else time)
            ~ ' as event_ts, _window from ' ~ read ~ ' where _rows is null',
    }) }}
{% endmacro %}

{# The columns go by number, since a JDBC connector mistakes some names. #}
{% macro rows_and_fingerprints(query, filter, fingerprints) %}
    select
        {%- for name in query.columns %}
        {{ strata.quoted(name) }} as column_{{ loop.index }},
        {%- endfor %}
        cast(event_ts as text) as event_ts, _window, cast(null as bigint) as _rows, cast(null as text) as _fingerprint
    from ({{ strata.rows_as_text(query, filter) }}) as fetched
    union all
    select {{ 'null, ' * query.columns | length }}null, cast(window_id as bigint), row_count, fingerprint from {{ fingerprints }} as windows
{% endmacro %}

{% macro windows_of_read(read) %}
    {{ return('(select _window as window_id, _rows as row_count, _fingerprint as fingerprint from ' ~ read ~ ' where _rows is not null)') }}
{% endmacro %}

{# Trino sends a digest of each window as it last landed, so that the source can tell which have changed. #}
{% macro read_by_digests(query, since, landed, is_whole) %}
    {% set digests = [] %}
    {% for window in ([] if is_whole else strata.fetch(landed)) %}
        {% do digests.append(local_md5([window.window_id, window.row_count, window.fingerprint] | join(' '))[:12]) %}
    {% endfor %}
    {# Trino's default query.max-length is a million characters. The windows left out are read too, and dropped here. #}
    {% set has_changed %}
        {{ query.window or '0' }} in (
            select window_id from fingerprints
            left join string_to_table('{{ digests[:70000] | join(' ') }}', ' ') as landed (digest)
                on left(md5(concat_ws(' ', window_id, row_count, fingerprint)), 12) = landed.digest
            where landed.digest is null
        )
    {% endset %}
    {{ return(strata.scratch_from_source(
        'read',
        'with fingerprints as materialized (' ~ strata.fingerprints(query, since) ~ ')'
        ~ strata.rows_and_fingerprints(query, since if is_whole else since ~ ' and ' ~ has_changed, 'fingerprints')
    )) }}
{% endmacro %}
