{# dm: a small table with `year` and `month`, in the warehouse or in DuckLake. Only the months that differ are written. #}
{% materialization monthly_mart, adapter='duckdb' %}
    {% do strata.begin_model() %}
    {% if strata.is_dry_run() %}{{ return(strata.commit_dry_run(sql)) }}{% endif %}
    {% if strata.is_files_as_views() %}{{ return(strata.commit_view(sql)) }}{% endif %}

    {% do strata.open_inputs(model) %}
    {% set fresh = strata.scratch('fresh', sql) %}
    {% set columns = strata.columns_of_query('from ' ~ fresh) %}
    {% set store = strata.stores() %}
    {% if store.lake %}
        {% set changed = strata.write_to_lake(store, fresh, columns) %}
    {% else %}
        {% if should_full_refresh() or not strata.has_columns(this, columns) %}{% do strata.replace_table(this, columns) %}{% endif %}
        {% set changed = strata.write_changed_months(this, fresh) %}
    {% endif %}
    {% do strata.drop_scratch(fresh) %}
    {{ return(strata.commit_model('wrote ' ~ changed | length ~ ' months', type='view' if store.lake else 'table')) }}
{% endmaterialization %}

{# The stored rows are their own ledger, so no record of them has to commit with them, in either catalog. #}
{% macro write_changed_months(relation, fresh) %}
    {% set ledger = strata.scratch('ledger',
        'select ' ~ strata.literal(relation.identifier) ~ " as table_name, timestamptz '-infinity' as load_ts, * from "
        ~ strata.month_fingerprints(relation.render())
    ) %}
    {% set changed = strata.record_changed_windows(relation, strata.month_fingerprints(fresh), strata.now_after(), false, ledger) %}
    {% do strata.drop_scratch(ledger) %}
    {% do strata.replace_months(relation, fresh, changed) %}
    {{ return(changed) }}
{% endmacro %}

{% macro month_fingerprints(rows) %}
    {% set query -%}
        (
            select year * 100 + month as window_id, count(*) as row_count, cast(sum(hash(hash(entry))) as varchar) as fingerprint
            from {{ rows }} as entry
            group by window_id
        )
    {%- endset %}
    {{ return(query) }}
{% endmacro %}
