{# Makes `rows` fail if a version that held at or after `instant` is in an archive. The check is part of the query,
   so it also holds in a view. `strata archive` looks for the comment, and leaves alone what a model needs. #}
{% macro complete_since(rows, ods, instant) %}
    {% set name = ods.schema ~ '.' ~ ods.identifier %}
    {% set problems %}
        select
            {{ strata.literal(name ~ ': versions that ended by ') }} || cast(max(horizon) as {{ strata.type_text() }})
            || {{ strata.literal(' are archived. Ask for a later time, or run: strata archive --restore ' ~ ods.identifier) }} as message
        from {{ strata.audit('archives') }}
        where table_name = {{ strata.literal(name) }} and is_live and horizon > {{ instant }}
        having count(*) > 0
    {% endset %}
    {{ return('/* needs the history of ' ~ ods.render() ~ ' */\n' ~ strata.failing_on(rows, problems)) }}
{% endmacro %}
