{% macro land_changed_windows(query, table, last) %}
    {% set source = strata.run_state().source %}
    {% set definition = strata.landing_definition(query) %}
    {% do strata.undo_unfinished_landing(last) %}
    {% set is_first = strata.is_stg_empty(last) %}
    {% set is_whole = is_first or last.definition != definition %}
    {% set load_ts = strata.now_after(last.load_ts if last else none) %}
    {% set start = strata.watermark_start(query) if query.is_watermark and not is_whole else none %}
    {% set since = 'event_ts >= ' ~ strata.source_instant(start, query.time_type) if start else 'true' %}

    {% set stamped = strata.stamped_rows(query, table) %}
    {% set read = strata.read_source_once(query, since, is_whole) if not strata.shares_source_snapshot() %}
    {% set at_source = read.windows if read
        else strata.fingerprints_by_writes(query, stamped) if stamped
        else strata.scratch_from_source('at_source', strata.fingerprints(query, since)) %}
    {% set changed = strata.record_changed_windows(this, at_source, load_ts, is_whole) %}
    {% set to_fetch = changed | selectattr('row_count') | list %}
    {% if to_fetch %}
        {% set ids = to_fetch | map(attribute='window_id') | list %}
        {% if read %}
            {% set fetched = '(' ~ read.rows ~ (' and _window in (' ~ strata.windows_landed_at(this, load_ts) ~ ')' if not is_whole) ~ ')' %}
        {% else %}
            {% set fetched = strata.from_source(strata.rows_as_text(query, since if is_whole else since ~ ' and ' ~ strata.in_windows(query, ids))) %}
        {% endif %}
        {% do strata.land_rows(query, fetched, load_ts) %}
    {% endif %}

    {% set expected = to_fetch | sum(attribute='row_count') %}
    {% if expected %}{% do strata.analyze_if_grown(this, expected) %}{% endif %}
    {% set counts = strata.count_landed(at_source, load_ts) %}
    {% do strata.drop_scratch(read.table if read else at_source) %}
    {% if counts.landed_rows != expected %}
        {% do strata.refuse(this, 'the source counted ' ~ expected ~ ' rows in the changed windows but ' ~ counts.landed_rows
            ~ ' arrived, so nothing was landed.\nCheck that the model and the source give the same rows on each read, then build again.') %}
    {% endif %}

    {% set mode = 'full' if is_first else 'delta' %}
    {% set is_idle_retry = last and not changed and last.load_id == strata.load_id() and last.source == source.name %}
    {% if not is_idle_retry %}
        {% do strata.record('landings', {
            'load_id': strata.load_id(),
            'table_name': this.identifier,
            'load_ts': load_ts,
            'fetched_at': load_ts,
            'mode': mode,
            'scope': 'table' if is_whole else strata.delta_scope(query, changed, start),
            'window_start': start,
            'windows': changed | length,
            'source_rows': counts.source_rows,
            'landed_rows': counts.landed_rows,
            'watermark': counts.watermark,
            'source': source.name if counts.source_rows or (last and last.source) else none,
            'column_types': tojson(query.columns),
            'definition': definition,
            'is_archived': false,
        }) %}
    {% endif %}
    {{ return(mode ~ ': ' ~ changed | length ~ ' windows, ' ~ counts.landed_rows ~ ' rows') }}
{% endmacro %}

{% macro count_landed(at_source, load_ts) %}
    {% set query %}
        select
            (select coalesce(sum(row_count), 0) from {{ at_source }} as at_source) as source_rows,
            count(*) as landed_rows,
            {#- A row from the future must not carry the watermark past the rows that are still to come. #}
            max(case when event_ts between {{ strata.instant('1000-01-01 00:00:00+00:00') }} and _load_ts then event_ts end) as watermark
        from {{ this.render() }}
        where _load_ts = {{ strata.instant(load_ts) }}
    {% endset %}
    {{ return(strata.fetch(query)[0]) }}
{% endmacro %}

{# What a load speaks for, and so where the ODS takes a missing key for deleted. #}
{% macro delta_scope(query, changed, watermark_start) %}
    {% if not query.is_watermark or not changed %}{{ return('windows') }}{% endif %}
    {# A watermark that has nowhere to start from has read every row. #}
    {{ return('period' if watermark_start else 'table') }}
{% endmacro %}

{# After a change to this model or to its ODS model, every row must be compared again. #}
{% macro landing_definition(query) %}
    {% set checksums = strata.children_of(model, 'history') | map(attribute='checksum.checksum') | sort %}
    {{ return(local_md5(tojson([query.columns | dictsort, query.window, query.is_watermark, checksums]))) }}
{% endmacro %}

{# Rows that went to an archive still count as landed. #}
{% macro is_stg_empty(last) %}
    {% if not last %}{{ return(true) }}{% endif %}
    {% set query %}
        select
            not exists (select 1 from {{ this.render() }})
            and not exists (
                select 1 from {{ strata.audit('landings') }}
                where table_name = {{ strata.literal(this.identifier) }} and is_archived
            ) as is_empty
    {% endset %}
    {{ return(strata.fetch(query)[0].is_empty) }}
{% endmacro %}

{% macro rows_as_text(query, filter) %}
    select
        {%- for name in query.columns %}
        {{ strata.source_text(strata.quoted(name), query.columns[name]) }} as {{ strata.quoted(name) }},
        {%- endfor %}
        cast({{ 'event_ts' if query.time_type else 'null' }} as timestamptz) as event_ts,
        {{ query.window or 'cast(0 as bigint)' }} as _window
    from ({{ query.rows }}) as source_rows
    where {{ filter }}
{% endmacro %}

{% macro land_rows(query, fetched, load_ts) %}
    {% set columns = query.columns | list + ['event_ts', '_window'] %}
    {% set insert = strata.insert_statement(this, columns + ['_load_ts', '_load_id'],
        'select ' ~ strata.column_list(columns) ~ ', ' ~ strata.instant(load_ts) ~ ', ' ~ strata.literal(strata.load_id()) ~ ' from ' ~ fetched ~ ' as fetched'
    ) %}
    {% do write(insert) %}
    {% do strata.run_against_source(insert) %}
{% endmacro %}
