{# Where two statements cannot share a snapshot of the source, one brings both the fingerprints and the changed rows.
   It carries a digest of each window as it last landed, so that the source can tell which have changed. #}
{% macro read_source_once(query, since, is_whole) %}
    {% set digests = [] %}
    {% for window in ([] if is_whole else strata.fetch(strata.landed_windows(this, strata.audit('windows')))) %}
        {% do digests.append(local_md5([window.window_id, window.row_count, window.fingerprint] | join(' '))[:16]) %}
    {% endfor %}
    {% set has_changed %}
        {{ query.window or '0' }} in (
            select window_id from fingerprints
            left join string_to_table('{{ digests | join(' ') }}', ' ') as landed (digest)
                on left(md5(concat_ws(' ', window_id, row_count, fingerprint)), 16) = landed.digest
            where landed.digest is null
        )
    {% endset %}
    {% set columns = strata.column_list(query.columns) %}
    {% set both %}
        with fingerprints as materialized ({{ strata.fingerprints(query, since) }})
        select {{ columns }}, cast(event_ts as text) as event_ts, _window, cast(null as bigint) as _rows, cast(null as text) as _fingerprint
        from ({{ strata.rows_as_text(query, since if is_whole else since ~ ' and ' ~ has_changed) }}) as changed
        union all
        select {{ 'null, ' * query.columns | length }}null, window_id, row_count, fingerprint from fingerprints
    {% endset %}
    {% set read = strata.scratch_from_source('read', both) %}
    {{ return({
        'table': read,
        'windows': '(select _window as window_id, _rows as row_count, _fingerprint as fingerprint from ' ~ read ~ ' where _rows is not null)',
        'rows': '(select ' ~ columns ~ ', try(' ~ strata.to_timestamptz('event_ts') ~ ') as event_ts, _window from ' ~ read ~ ' where _rows is null)',
    }) }}
{% endmacro %}
