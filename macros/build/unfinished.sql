{# With no transactions, a model's audit row is its last write, and work counts only once that row is there.
   These clear away what a killed build wrote before it. #}
{% macro undo_unfinished_landing(last) %}
    {% if strata.has_transactions() %}{{ return('') }}{% endif %}
    {% set since = ' > ' ~ strata.instant(last.load_ts if last else '-infinity') %}
    {% if last or strata.fetch('select 1 from ' ~ strata.audit('windows') ~ ' where table_name = ' ~ strata.literal(this.identifier) ~ ' limit 1') %}
        {% do strata.change_rows(this, '_load_ts' ~ since) %}
        {% do strata.change_rows(strata.audit('windows'), 'table_name = ' ~ strata.literal(this.identifier) ~ ' and load_ts' ~ since) %}
    {% endif %}
{% endmacro %}

{# Also when nothing waits, since the user may have set the unfinished batch aside. #}
{% macro undo_unfinished_loads(stg, pending) %}
    {% if strata.has_transactions() or strata.is_dry_run() %}{{ return('') }}{% endif %}
    {% set landed = 'select fetched_at from ' ~ strata.audit('landings') ~ ' where table_name = ' ~ strata.literal(stg.identifier) %}
    {% do strata.change_rows(this, 'fetched_at > ' ~ strata.last_applied() ~ ' and fetched_at in (' ~ landed ~ ')') %}
    {% set times = [] %}
    {% for landing in pending if landing.windows is not none %}{% do times.append(strata.instant(landing.load_ts)) %}{% endfor %}
    {% if times %}
        {% do strata.change_rows(
            strata.audit('moves'), 'table_name = ' ~ strata.literal(this.identifier) ~ ' and load_ts in (' ~ times | join(', ') ~ ')'
        ) %}
    {% endif %}
{% endmacro %}

{# A dds or dm table cannot be put back. Until its build is recorded, this row has it and its readers rebuilt. #}
{% macro mark_unfinished_build(last) %}
    {% if strata.has_transactions() or not last %}{{ return(last) }}{% endif %}
    {% do strata.record_build({'mode': 'started', 'recomputed': 0, 'is_changed': true, 'has_changes': false}, last, [], none) %}
    {{ return(dict(last, build_no=last.build_no + 1)) }}
{% endmacro %}
