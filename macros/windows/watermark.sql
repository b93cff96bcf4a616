{# The first instant that a plain watermark reads: just after the newest event_ts, less the lookback.
   Only applied loads move it, so the rows of a refused load are read again. #}
{% macro watermark_start(query) %}
    {% set newest_query %}
        select max(watermark) as newest
        from {{ strata.audit('landings') }}
        where
            table_name = {{ strata.literal(this.identifier) }}
            {%- for ods in strata.children_of(model, 'history') %}
            and load_ts in (
                select load_ts from {{ strata.audit('loads') }}
                where table_name = {{ strata.literal(ods.alias) }} and note is null
            )
            {%- endfor %}
    {% endset %}
    {% set newest = strata.fetch(newest_query)[0].newest %}
    {% if not newest %}{{ return(none) }}{% endif %}
    {% set lookback = modules.datetime.timedelta(hours=query.settings.watermark_lookback_hours, microseconds=-1) %}
    {{ return((newest - lookback).astimezone(modules.pytz.utc)) }}
{% endmacro %}
