{# Trino has no locks, and a statement outlives the build that sent it. So one build at a time has the turn: an empty
   table, which each of its writes names. A new build drops the others' turns, and waits for their running writes. #}
{% macro take_turn() %}
    {% if strata.has_transactions() or flags.WHICH == 'test' %}{{ return('') }}{% endif %}
    {% set turn = strata.turn() %}
    {% do strata.ensure_schema(turn) %}
    {% do strata.ensure_table(turn, {'turn': 'integer'}) %}
    {# `strata ddl` and `strata land` only make tables, and must not stop a build. #}
    {% if strata.is_dry_run() %}{{ return('') }}{% endif %}
    {% set others %}
        select table_name from {{ strata.quoted(turn.database) }}.information_schema.tables
        where table_schema = {{ strata.literal(turn.schema) }} and regexp_like(table_name, '^_(turn|scratch)_[0-9a-f]{32}')
        order by table_name desc
    {% endset %}
    {% for table in strata.fetch(others) if table.table_name != turn.identifier %}
        {% do strata.drop_scratch(strata.audit(table.table_name).render()) %}
    {% endfor %}
    {% set running %}
        select query_id from system.runtime.queries
        where
            state not in ('FINISHED', 'FAILED')
            and strpos(query, {{ strata.literal(strata.audit('_turn').render()[:-1]) }} || '_') > 0
    {% endset %}
    {% for attempt in range(20000) %}
        {% if not strata.fetch(running) %}{{ return('') }}{% endif %}
    {% endfor %}
    {% do strata.refuse(turn, 'a statement of an earlier build is still running. End it in Trino, or wait for it, then build again.') %}
{% endmacro %}

{% macro turn() %}
    {{ return(strata.audit('_turn_' ~ invocation_id.replace('-', ''))) }}
{% endmacro %}
