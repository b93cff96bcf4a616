{# The load's rows, typed and hashed. Of a key that an API sent twice, the last record counts. #}
{% macro hashed_rows(ods, scope, columns) %}
    select
        {{ strata.column_list(columns) }},
        {%- if ods.is_payload %}
        {{ strata.content_hash(ods, ods.columns, 'is_delete') }} as content_hash,
        is_delete,
        cast(null as bigint) as _window,
        _position,
        {{ strata.is_repeated(ods, scope) }} as _is_repeated,
        {%- else %}
        {{ strata.content_hash(ods, ods.columns, '0') }} as content_hash,
        0 as is_delete,
        _window,
        false as _is_repeated,
        {%- endif %}
        _load_ts
    from (select * from ({{ ods.typed }}
    ) as typed where {{ scope.rows }} {{ strata.computed_once() }}) as typed
{% endmacro %}

{% macro compare_with_nothing(ods, scope) %}
    select
        *,
        1 as _version,
        case when _is_repeated then 'skipped' else 'inserted' end as _outcome,
        _window as _latest_window
    from ({{ strata.hashed_rows(ods, scope, ods.columns) }}) as landed
{% endmacro %}

{# All versions of the keys that landed: the only part of the ODS that the comparison reads. #}
{% macro known_versions(ods, landed, columns) %}
    {%- set key = strata.column_list(ods.key) %}
    {%- set has_landed = '(' ~ key ~ ') in (select ' ~ key ~ ' from ' ~ landed ~ ')' %}
    select {{ strata.column_list(columns) }}, content_hash, is_delete, fetched_at, _version, _window
    from {{ this.render() }}
    where {{ has_landed }} and {{ 'true' if ods.is_payload else strata.in_blocks_where(this, '_window', has_landed) }}
{% endmacro %}

{# Each landed row beside its key's latest version, and what becomes of it. #}
{% macro compare_with_latest(ods, landed, known) %}
    select
        landed.*,
        coalesce(latest._version, 0) + 1 as _version,
        case
            when landed._is_repeated then 'skipped'
            when latest._version is null then 'inserted'
            {%- if ods.skip_unchanged %}
            when landed.content_hash = latest.content_hash
                {{- ' and not ' ~ strata.fills_new_column(ods) if ods.is_payload }} then 'skipped'
            when landed.is_delete = 1 and latest.is_delete = 1 then 'skipped'
            {%- endif %}
            else 'updated'
        end as _outcome,
        latest.is_delete = 0 as _was_live,
        latest.fetched_at as _latest_fetched_at,
        latest._window as _first_window,
        coalesce(moves.window_id, latest._window) as _latest_window
    from {{ landed }} as landed
    left join ({{ strata.latest_versions(known, ods.key) }}) as latest on {{ strata.same_key(ods.key, 'landed', 'latest') }}
    left join ({{ strata.latest_moves() }}) as moves
        on latest.content_hash = moves.content_hash and latest.fetched_at = moves.fetched_at
{% endmacro %}

{# The live rows that the load speaks for and does not hold. #}
{% macro missing_rows(ods, scope, compared) %}
    {% set window_ids = strata.fetch(scope.window_ids) | map(attribute='window_id') | unique | list if scope.kind == 'windows' %}
    select live.*
    from (select * from ({{ strata.latest_versions(this, ods.key) }}) as latest where is_delete = 0 and {{ scope.in_period }}) as live
    {%- if window_ids %}
    left join ({{ strata.latest_moves() }}) as moves
        on live.content_hash = moves.content_hash and live.fetched_at = moves.fetched_at
    {%- endif %}
    where
        {{ 'false' if ods.snapshot_mode == 'none' else 'true' }}
        {%- if window_ids %}
        and {{ strata.was_first_in(window_ids, 'live._window') }}
        and coalesce(moves.window_id, live._window) in ({{ window_ids | join(', ') }})
        {%- endif %}
        and not exists (select 1 from {{ compared }} as landed where {{ strata.same_key(ods.key, 'landed', 'live') }})
{% endmacro %}
