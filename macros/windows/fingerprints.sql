{# One row for each window, computed by the source. These are all that cross the wire when nothing changed. #}
{% macro fingerprints(query, filter, row_hash=none) %}
    {% set hashed %}
        select {{ query.window or '0' }} as window_id, {{ row_hash or strata.summable_hash(strata.source_hash(query.columns)) }} as row_hash
        from ({{ query.rows }}) as source_rows
        where {{ filter }}
    {% endset %}
    {% set fingerprints %}
        select
            {{ 'window_id' if query.window else '0 as window_id' }},
            count(*) as row_count,
            cast(sum(row_hash) as text) as fingerprint
        from ({{ strata.for_grouping_at_source(hashed) }}) as hashed
        {{ 'group by window_id' if query.window else 'having count(*) > 0' }}
    {% endset %}
    {{ return(fingerprints) }}
{% endmacro %}

{# Adds the windows that are new, different or gone to audit.windows, and returns them.
   `at_source` has window_id, row_count and fingerprint. A window that is gone is recorded with no rows. #}
{% macro record_changed_windows(relation, at_source, load_ts, is_whole, ledger=none) %}
    {% set ledger = ledger or strata.audit('windows') %}
    {% set table_name = strata.literal(relation.identifier) %}
    {% set changed %}
        select
            {{ table_name }},
            {{ strata.instant(load_ts) }},
            coalesce(at_source.window_id, landed.window_id),
            coalesce(at_source.row_count, 0),
            at_source.fingerprint
        -- A window that lost all its rows has no fingerprint at the source, hence the full join.
        from {{ at_source }} as at_source
        full join ({{ strata.landed_windows(relation, ledger) }}) as landed on at_source.window_id = landed.window_id
        {%- if not is_whole %}
        where
            at_source.row_count is distinct from landed.row_count
            or at_source.fingerprint is distinct from landed.fingerprint
        {%- endif %}
    {% endset %}
    {% do strata.insert_rows(ledger, ['table_name', 'load_ts', 'window_id', 'row_count', 'fingerprint'], changed) %}
    {{ return(strata.fetch(strata.windows_landed_at(relation, load_ts, 'window_id, row_count', ledger) ~ ' order by window_id')) }}
{% endmacro %}

{% macro windows_landed_at(relation, load_ts, columns='window_id', ledger=none) %}
    select {{ columns }} from {{ ledger or strata.audit('windows') }}
    where table_name = {{ strata.literal(relation.identifier) }} and load_ts = {{ strata.instant(load_ts) }}
{% endmacro %}

{# Each window that has rows, as it last landed. #}
{% macro landed_windows(relation, ledger) %}
    select window_id, row_count, fingerprint
    from (
        select *, row_number() over (partition by window_id order by load_ts desc) as recency
        from {{ ledger }}
        where table_name = {{ strata.literal(relation.identifier) }}
    ) as ranked
    where recency = 1 and row_count > 0
{% endmacro %}
