{# The rows that the table held at a time, as far as strata had seen by then. #}
{% macro as_of(ods, at) %}
    {% if not execute %}{{ return('select * from ' ~ ods) }}{% endif %}
    {% set instant = strata.instant_or_expression(at) %}
    {% set rows %}
        select versions.*
        {{ strata.versions_and_successors(ods) }}
            -- As a `case`, because DuckDB would skip the whole query if statistics showed that nothing is this old.
            and case
                when later.fetched_at <= {{ instant }} then false
                else versions.fetched_at <= {{ instant }}
            end
    {% endset %}
    {{ return(strata.complete_since(rows, ods, instant)) }}
{% endmacro %}

{# A time with no zone is in UTC, whatever the zone of the session that reads it. #}
{% macro instant_or_expression(at) %}
    {% set text = at | string | trim %}
    {% set parts = modules.re.fullmatch(
        '(\\d{4}-\\d\\d-\\d\\d)(?:[T ](\\d\\d:\\d\\d)(:\\d\\d(?:\\.\\d+)?)? ?(Z|[-+]\\d\\d(?::?\\d\\d)?)?)?', text
    ) %}
    {% if parts %}
        {% set date, minute, second, zone = parts.groups() %}
        {{ return(strata.instant(date ~ ' ' ~ (minute or '00:00') ~ (second or ':00') ~ (zone or '+00'))) }}
    {% elif not at or modules.re.match('[\\d/.-]+( |T|$)', text) %}
        {% do exceptions.raise_compiler_error(model.name ~ ': as_of() cannot read ' ~ tojson(text) ~ ' as a time. '
            ~ "Write it as 2025-10-29 or 2025-10-29 14:30:00+02, or give SQL such as now() - interval '1 day'.") %}
    {% endif %}
    {{ return(strata.to_timestamptz(text)) }}
{% endmacro %}
