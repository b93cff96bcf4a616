{# A version records the window that it arrived in. A row can change windows and keep its content, as a
   ticket does when its booking gets another date. That makes no version, so audit.moves records it. #}
{% macro record_moves(landing, compared) %}
    {% set moves %}
        select
            {{ strata.literal(this.identifier) }}, {{ strata.instant(landing.load_ts) }},
            content_hash, _latest_fetched_at, _first_window, _window
        from {{ compared }}
        where _outcome = 'skipped' and _window is distinct from _latest_window
    {% endset %}
    {% do strata.insert_rows(strata.audit('moves'), ['table_name', 'load_ts', 'content_hash', 'fetched_at', 'first_window_id', 'window_id'], moves) %}
{% endmacro %}

{% macro latest_moves() %}
    select * from (
        select *, row_number() over (partition by content_hash, fetched_at order by load_ts desc) as recency
        from {{ strata.audit('moves') }}
        where table_name = {{ strata.literal(this.identifier) }}
    ) as ranked
    where recency = 1
{% endmacro %}

{# Narrows the ODS to the versions that can lie in some windows, by a test that needs no join. #}
{% macro was_first_in(window_ids, column) %}
    {% set query %}
        select distinct first_window_id from {{ strata.audit('moves') }}
        where table_name = {{ strata.literal(this.identifier) }} and window_id in ({{ window_ids | join(', ') }})
    {% endset %}
    {% set origins = strata.fetch(query) | map(attribute='first_window_id') | list %}
    {% set test = strata.is_among(column, window_ids + origins | reject('none') | list) %}
    {{ return('(' ~ test ~ ' or ' ~ column ~ ' is null)' if none in origins else test) }}
{% endmacro %}
